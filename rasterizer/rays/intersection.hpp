#pragma once

// Where one ray meets several boxes or triangles: a lane holds each.

#include <tessera/core/vector.hpp>
#include <tessera/rasterizer/rays/ray.hpp>

namespace tessera::inline TESSERA_ISA {

/// A ray is inside a box while it is between both sides on all three axes (Kay and Kajiya 1986). `entries` and `exits`
/// are its distances to the sides that it meets first and last.
template <Lanes F>
Mask<F> enters_box(const Vec3<F>& entries, const Vec3<F>& exits, float reach, F& distance) {
  // Rounding must not let a ray miss the box of a triangle that it hits (Ize 2013).
  constexpr float kSlack = 1 + 0x1p-20F;
  distance = max(max_component(entries), 0.0F);
  return distance <= min(min_component(exits), reach) * kSlack;
}

template <Lanes F>
struct TriangleHit {
  Mask<F> is_inside;
  Vec3<F> areas;  ///< In proportion to the corners' weights.
};

/// The corners are given as the ray sees them: it starts at the origin and runs along z. It then covers one point of a
/// picture, and the rasterizer's edge functions tell whether the triangle does too (Woop, Benthin and Wald 2013).
/// Two triangles get exactly opposite values on the edge that they share, so no ray slips between them.
template <Lanes F>
TriangleHit<F> pierce(const Vec2<F>& a, const Vec2<F>& b, const Vec2<F>& c) {
  const Vec3<F> areas = {cross(b, c), cross(c, a), cross(a, b)};
  const F least = min_component(areas);
  const F most = max_component(areas);
  return {(least >= 0.0F && most > 0.0F) || (most <= 0.0F && least < 0.0F), areas};
}

/// `depths` are the corners' distances along the ray.
template <Lanes F>
F distance_to(const TriangleHit<F>& hit, const Vec3<F>& depths) {
  return dot(hit.areas, depths) / (hit.areas.x + hit.areas.y + hit.areas.z);
}

}  // namespace tessera::inline TESSERA_ISA
