#pragma once

#include <tessera/core/image.hpp>

namespace tessera::peer {

/// Texture units. Those before these are for a material's maps.
inline constexpr int kPrefilteredUnit = 8;
inline constexpr int kIrradianceUnit = 9;
inline constexpr int kSplitSumUnit = 10;

/// The prefiltered map's level for a roughness of 1.
inline constexpr int kLastPrefilteredLevel = 5;

/// Makes the three textures of split-sum lighting from an equirectangular picture, and binds them to their units.
void bind_environment(const FloatImage& panorama);

}  // namespace tessera::peer
