#pragma once

#include <tessera/rasterizer/fragments/runs.hpp>
#include <tessera/rasterizer/geometry/projection.hpp>

namespace tessera::inline TESSERA_ISA {

/// Where in its pixel a fragment is shaded, in subpixels: the mean of its samples, which lies inside its triangle.
/// Shading at the centre would extrapolate, and make sparks along edges.
template <Lanes F>
Vec2<F> shading_offset(Int<F> samples, const SamplePattern& pattern) {
  constexpr float kCentre = kSubpixels / 2.0F;
  if (pattern.count == 1 || all(samples == (1 << pattern.count) - 1)) return {kCentre, kCentre};
  Int<F> sums = 0;  // Of x, y and 1, in 12 bits each.
  for (int s = 0; s < pattern.count; ++s) {
    sums += select(has_sample<F>(samples, s), Int<F>(pattern.at[s].x | pattern.at[s].y << 12 | 1 << 24), Int<F>(0));
  }
  const F per_sample = 1.0F / to_float(max(sums >> 24, 1));
  return {to_float(sums & 4095) * per_sample, to_float((sums >> 12) & 4095) * per_sample};
}

/// A point in a triangle, as the weights of corners 1 and 2. Corner 0 has the rest.
template <Lanes F>
struct Barycentrics {
  Vec2<F> at;
  Vec2<F> ddx, ddy;  ///< Their change per pixel.
  Vec3<F> areas;     ///< The weights on the screen, in proportion.
};

/// A triangle on the screen.
template <Lanes F>
struct ScreenTriangle {
  Vec2<F> at[3];  ///< In subpixels, which a float holds exactly.
  Vec3<F> inverse_w;
  Vec3<F> depth;
  F winding;  ///< -1 if clockwise, else 1.
};

/// The weight of each corner is the area of the triangle that the point makes with the other two. On the screen those
/// areas are foreshortened; dividing each by its corner's w undoes that. Slopes are per `step` subpixels, if not 0.
template <Lanes F, Probe P>
Barycentrics<F> find_barycentrics(const ScreenTriangle<F>& triangle, const Vec2<F>& point, bool perspective_correct,
                                  float step, P probe) {
  const Vec2<F> p0 = triangle.at[0] - point;
  const Vec2<F> p1 = triangle.at[1] - point;
  const Vec2<F> p2 = triangle.at[2] - point;
  // The floor is far below any true area. It catches rounding, and idle lanes outside the triangle.
  const auto area = [&](const Vec2<F>& a, const Vec2<F>& b) { return max(cross(a, b) * triangle.winding, 1e-9F); };
  const Vec3<F> areas = {area(p2, p1), area(p0, p2), area(p1, p0)};
  const F total_area = areas.x + areas.y + areas.z;

  const Vec3<F> correction = perspective_correct ? triangle.inverse_w : splat<F>(1.0F);
  const Vec3<F> corrected = areas * correction;
  const F per_total = 1.0F / (corrected.x + corrected.y + corrected.z);
  const Vec2<F> weights = {corrected.y * per_total, corrected.z * per_total};
  probe.note("affine-weights", areas * (1.0F / total_area));

  Barycentrics<F> result = {weights, {0.0F, 0.0F}, {0.0F, 0.0F}, areas};
  if (step == 0) return result;
  // The quotient rule, with the areas' slopes: a batch has no neighbouring pixels to take differences with.
  const auto slope = [&](const Vec3<F>& area_slopes) {
    const Vec3<F> change = area_slopes * correction;
    return (Vec2<F>{change.y, change.z} - weights * (change.x + change.y + change.z)) *
           (per_total * (triangle.winding * step));
  };
  const auto& [a, b, c] = triangle.at;
  result.ddx = slope({c.y - b.y, a.y - c.y, b.y - a.y});
  result.ddy = slope({b.x - c.x, c.x - a.x, a.x - b.x});
  return result;
}

/// Depth after the divide is linear on the screen.
template <Lanes F>
F depth_at(const ScreenTriangle<F>& triangle, const Barycentrics<F>& point) {
  return dot(point.areas, triangle.depth) / (point.areas.x + point.areas.y + point.areas.z);
}

/// A value at three corners, kept as the first and the two differences. A constant interpolates exactly.
template <class Value>
struct Interpolant {
  Value first, to_second, to_third;

  Interpolant(const Value& a, const Value& b, const Value& c) : first(a), to_second(b - a), to_third(c - a) {}
  template <Lanes F>
  Value change(const Vec2<F>& weights) const {
    return to_second * weights.x + to_third * weights.y;
  }
  template <Lanes F>
  Value at(const Vec2<F>& weights) const {
    return first + change(weights);
  }
};

/// The ClipCorner of a vertex that clipping made, and any one for the others.
template <class Integer>
Integer clip_corner_of(const TileTriangles& tile, Integer vertex) {
  return max(vertex - tile.first_clipped_vertex, Integer(0));
}

/// Turns a place in a piece of a clipped triangle into the place in the whole triangle. Other lanes stay as they are.
template <Lanes F, class Run, class Integer>
void undo_clipping(const TileTriangles& tile, Integer corners, const Integer (&vertices)[3], Barycentrics<F>& point) {
  const Mask<F> clipped = (Int<F>(corners) & kClipped) != 0;
  const auto place_of = [&](int k) {
    const Vec4<Int<F>> record = Run::records_at(tile.clip_corners, clip_corner_of(tile, vertices[k]));
    return Vec2<F>{from_bits(record.y), from_bits(record.z)};
  };
  const Interpolant<Vec2<F>> place(place_of(0), place_of(1), place_of(2));
  point.at = select(clipped, place.at(point.at), point.at);
  point.ddx = select(clipped, place.change(point.ddx), point.ddx);
  point.ddy = select(clipped, place.change(point.ddy), point.ddy);
}

/// Replaces a piece's vertices with those of the whole triangle, which have the attributes.
template <Lanes F, class Run, class Integer>
void use_unclipped_vertices(const TileTriangles& tile, Integer corners, Integer (&vertices)[3]) {
#pragma GCC unroll 3
  for (Integer& vertex : vertices) {
    if constexpr (std::is_same_v<Run, SharedRun<F>>) {
      vertex = tile.clip_corners[clip_corner_of(tile, vertex)].source;
    } else {
      vertex =
          select((corners & kClipped) != 0, Run::records_at(tile.clip_corners, clip_corner_of(tile, vertex)).w, vertex);
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
