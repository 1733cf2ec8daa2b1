#pragma once

#include <tessera/rasterizer/fragments.hpp>
#include <tessera/rasterizer/projection.hpp>

namespace tessera::inline TESSERA_ISA {

/// Loads records for lanes that all show one triangle: a broadcast does.
template <Lanes F>
struct SharedIndex {
  using Integer = std::int32_t;
  Integer index;

  explicit SharedIndex(Integer value) : index(value) {}
  static BinnedTriangle binned(const TileTriangles& tile, const std::int32_t* places) {
    return tile.triangles[*places];
  }
  template <class T>
  Vec4<Int<F>> load(const T* base) const {
    return broadcast_record<F>(base + index);
  }
};

/// Loads records for lanes that show different triangles.
template <Lanes F>
struct LaneIndex {
  using Integer = Int<F>;
  LaneArray<F> index;

  explicit LaneIndex(Integer value) : index(value) {}
  static Vec4<Integer> binned(const TileTriangles& tile, const std::int32_t* places) {
    return load_records<F>(tile.triangles, places);
  }
  template <class T>
  Vec4<Int<F>> load(const T* base) const {
    return load_records<F>(base, index.lane);
  }
};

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
  F w;               ///< The point's w in clip space.
  F depth;
};

/// The weight of each corner is the area of the triangle that the point makes with the other two. On the screen those
/// areas are foreshortened; dividing each by its corner's w undoes that. `winding` is -1 if clockwise, else 1.
template <Lanes F, Probe P>
Barycentrics<F> find_barycentrics(const Projected<F> (&corners)[3], F winding, const Vec2<Int<F>>& pixel,
                                  const Vec2<F>& offset, bool perspective_correct, bool with_slopes, P probe) {
  const auto from_point = [&](int k) {
    return Vec2<F>{to_float(corners[k].at.x - (pixel.x << kSubpixelBits)) - offset.x,
                   to_float(corners[k].at.y - (pixel.y << kSubpixelBits)) - offset.y};
  };
  const Vec2<F> p0 = from_point(0);
  const Vec2<F> p1 = from_point(1);
  const Vec2<F> p2 = from_point(2);

  // The floor is far below any true area. It catches rounding, and idle lanes outside the triangle.
  const auto area = [&](const Vec2<F>& a, const Vec2<F>& b) { return max(cross(a, b) * winding, 1e-9F); };
  const Vec3<F> areas = {area(p2, p1), area(p0, p2), area(p1, p0)};
  const F total_area = areas.x + areas.y + areas.z;

  const Vec3<F> inverse_w = {corners[0].inverse_w, corners[1].inverse_w, corners[2].inverse_w};
  const Vec3<F> correction = perspective_correct ? inverse_w : splat<F>(1.0F);
  const Vec3<F> corrected = areas * correction;
  const F per_total = 1.0F / (corrected.x + corrected.y + corrected.z);
  const Vec2<F> weights = {corrected.y * per_total, corrected.z * per_total};

  // The quotient rule, with the areas' slopes: a batch has no neighbouring pixels to take differences with.
  const F per_pixel = per_total * winding * float{kSubpixels};
  const auto slope = [&](const Vec3<F>& area_slopes) {
    if (!with_slopes) return Vec2<F>{0.0F, 0.0F};
    const Vec3<F> change = area_slopes * correction;
    return (Vec2<F>{change.y, change.z} - weights * (change.x + change.y + change.z)) * per_pixel;
  };

  probe.note("affine-weights", areas * (1.0F / total_area));
  return {weights, slope({p2.y - p1.y, p0.y - p2.y, p1.y - p0.y}), slope({p1.x - p2.x, p2.x - p0.x, p0.x - p1.x}),
          perspective_correct ? total_area * per_total : total_area / dot(areas, inverse_w),
          corners[0].depth + weights.x * (corners[1].depth - corners[0].depth) +
              weights.y * (corners[2].depth - corners[0].depth)};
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

/// Turns a place in a piece of a clipped triangle into the place in the whole triangle, and the piece's vertices into
/// the whole's. Other lanes stay as they are.
template <Lanes F, class Index>
void undo_clipping(const TileTriangles& tile, typename Index::Integer corners, Barycentrics<F>& point,
                   typename Index::Integer (&vertices)[3]) {
  using Integer = typename Index::Integer;
  const Mask<F> clipped = (Int<F>(corners) & kClipped) != 0;
  Vec2<F> places[3];
  for (int k = 0; k < 3; ++k) {
    const Integer own = max(vertices[k] - tile.first_clipped_vertex, Integer(0));
    const Vec4<Int<F>> record = Index(own).load(tile.clip_corners);
    places[k] = {from_bits(record.y), from_bits(record.z)};
    if constexpr (std::is_same_v<Integer, Int<F>>) {
      vertices[k] = select(clipped, record.w, vertices[k]);
    } else {
      vertices[k] = tile.clip_corners[own].source;
    }
  }
  const Interpolant<Vec2<F>> place(places[0], places[1], places[2]);
  point.at = select(clipped, place.at(point.at), point.at);
  point.ddx = select(clipped, place.change(point.ddx), point.ddx);
  point.ddy = select(clipped, place.change(point.ddy), point.ddy);
}

}  // namespace tessera::inline TESSERA_ISA
