#pragma once

// What a ray sees when it leaves the scene, and how to aim at the bright parts of that.

#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/scatter/sample_points.hpp>

namespace tessera::inline TESSERA_ISA {

/// The ambient light and the hemisphere's two colours, as the radiance that gives a matte surface the same light.
inline Float3 plain_sky(const Lighting& lighting, const Float3& direction) {
  return lighting.ambient + (direction.y > 0 ? lighting.sky : lighting.ground);
}

/// A place in the environment's picture: first a row, and then a cell in that row.
inline Float2 choose_sky_place(const SkyChances& chances, const Float2& u) {
  const ListPlace row = find_share(chances.row_sums, chances.size.y, u.y);
  const ListPlace column = find_share(chances.cell_sums + row.index * (chances.size.x + 1), chances.size.x, u.x);
  return {(to_float(column.index) + column.fraction) / to_float(chances.size.x),
          (to_float(row.index) + row.fraction) / to_float(chances.size.y)};
}

template <Lanes F>
Vec3<F> sky_direction(const EnvironmentMaps& maps, const Vec2<F>& uv) {
  const F azimuth = (uv.x - 0.5F) * (2 * kPi);
  const F radius = sin(uv.y * kPi);
  return turn_about_y<F>({radius * cos(azimuth), cos(uv.y * kPi), radius * sin(azimuth)}, maps.rotation.x,
                         maps.rotation.y);
}

/// The density of the directions that `choose_sky_place` gives. Cells near the poles are small, and so more crowded.
inline float sky_density(const SkyChances& chances, const Float2& uv, const Float3& direction) {
  if (chances.row_sums == nullptr) return 0;
  const auto [width, height] = chances.size;
  const int row = min(to_int(uv.y * to_float(height)), height - 1);
  const float* cell = chances.cell_sums + row * (width + 1) + min(to_int(uv.x * to_float(width)), width - 1);
  const float chance = (chances.row_sums[row + 1] - chances.row_sums[row]) * (cell[1] - cell[0]);
  const float radius = sqrt(max(square(direction.x) + square(direction.z), 1e-12F));
  return chance * to_float(width * height) / (2 * kPi * kPi * radius);
}

}  // namespace tessera::inline TESSERA_ISA
