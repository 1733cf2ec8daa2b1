#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/core/image.hpp>

namespace tessera {

inline constexpr std::array<std::string_view, 3> kBuiltinEnvironments = {"studio", "sky", "white"};

/// Makes "studio", "sky" or "white", or reads an equirectangular file or a folder of six cube faces. The result is
/// equirectangular, finite and never negative: u = 0.5 + atan2(z, x) / 2 pi and v = acos(y) / pi.
/// What the user should know about its files is added to `warnings`.
FloatImage load_environment(const std::string& source, std::vector<std::string>* warnings = nullptr);

/// A program's own equirectangular picture, checked and repaired as a file's is.
FloatImage environment_from(FloatImage image);

}  // namespace tessera
