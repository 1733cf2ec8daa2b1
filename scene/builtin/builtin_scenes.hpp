#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/scene.hpp>

namespace tessera {

inline constexpr std::string_view kBuiltinPrefix = "builtin:";

/// "builtin:showcase" and the rest, for `load_scene`. Parameters may follow, as in "builtin:sphere:segments=8:rings=4".
std::vector<std::string> builtin_scene_names();

/// Internal.
Scene make_builtin_scene(std::string_view source);
/// Internal. How many triangles the parameters ask for, without making any. A scene of a fixed size counts as none.
std::uint64_t builtin_triangle_count(std::string_view source);

}  // namespace tessera
