#pragma once

#include <array>

// One channel of a block, as bytes in rows, passes through each of the formats that phones use for normal maps.
namespace tessera {

/// EAC R11: 64 bits for 4x4 texels. Each texel is a base value plus one of eight steps, from one of 16 sets, times a
/// scale.
void round_trip_eac(std::array<int, 16>& texels);

/// Half of a 128-bit ASTC block of 6x6 texels, in the layout for two channels: two 8-bit endpoints, and 4x4 weights of
/// five levels, which are stretched over the block. A full encoder would also try ASTC's many other layouts.
void round_trip_astc(std::array<int, 36>& texels);

}  // namespace tessera
