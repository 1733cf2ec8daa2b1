#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/scene.hpp>

namespace tessera {

inline constexpr std::string_view kBuiltinPrefix = "builtin:";

/// "builtin:showcase", "builtin:sphere" and so on.
std::vector<std::string> builtin_scene_names();

/// Makes the scene of such a name. Parameters follow it, as in "builtin:sphere:segments=8:rings=4".
Scene make_builtin_scene(std::string_view source);

}  // namespace tessera
