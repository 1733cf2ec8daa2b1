#pragma once

#include <string_view>

namespace tessera {

inline constexpr std::string_view kVersion = "0.2.0";

/// Versions with the same pixel revision draw the same bits from the same scene and settings.
inline constexpr int kPixelRevision = 2;

}  // namespace tessera
