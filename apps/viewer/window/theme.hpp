#pragma once

#include <imgui.h>

#include <tessera/core/image.hpp>

namespace tessera::viewer {

inline constexpr Rgba8 kWell = {17, 19, 23, 255};  ///< Behind pictures and plots.
inline constexpr Rgba8 kPanel = {27, 30, 36, 255};
inline constexpr Rgba8 kField = {42, 46, 55, 255};
inline constexpr Rgba8 kRule = {60, 66, 78, 255};
inline constexpr Rgba8 kDim = {146, 154, 168, 255};
inline constexpr Rgba8 kText = {228, 231, 236, 255};
inline constexpr Rgba8 kSelected = {44, 92, 140, 255};
inline constexpr Rgba8 kBlue = {104, 176, 255, 255};
inline constexpr Rgba8 kAmber = {255, 190, 84, 255};
inline constexpr Rgba8 kGreen = {112, 214, 150, 255};
inline constexpr Rgba8 kRed = {255, 118, 112, 255};
inline constexpr Rgba8 kViolet = {200, 150, 255, 255};

inline constexpr float kTextHeight = 15;
inline constexpr float kHeadingHeight = 20;

inline ImU32 packed(Rgba8 color) { return IM_COL32(color.x, color.y, color.z, color.w); }
inline Rgba8 faded(Rgba8 color, std::uint8_t alpha) { return {color.x, color.y, color.z, alpha}; }

void apply_theme(float scale);

/// A length of the layout, in whole pixels of this screen.
float scaled(float length);

}  // namespace tessera::viewer
