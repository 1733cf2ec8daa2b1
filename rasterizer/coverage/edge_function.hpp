#pragma once

// These work on lanes of 32-bit integers for small triangles, and on one 64-bit integer for any.

#include <tessera/core/lanes.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera::inline TESSERA_ISA {

inline std::int64_t select(bool where, std::int64_t a, std::int64_t b) { return where ? a : b; }

/// Twice the area of a triangle, positive if it winds counter-clockwise on the screen.
template <class Number>
Number signed_area(const Vec2<Number>& a, const Vec2<Number>& b, const Vec2<Number>& c) {
  return (c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x);
}

/// The function dx * x + dy * y + at_origin, which is zero on an edge and positive inside it (Pineda 1988).
template <class Integer>
struct Edge {
  Integer dx, dy, at_origin;

  Integer at(const Vec2<int>& point) const { return dx * point.x + dy * point.y + at_origin; }

  /// The top-left rule: a sample exactly on an edge belongs to the triangle to its right, or below it if the edge is
  /// level. So of two triangles that share an edge, exactly one covers it.
  auto owns_its_line() const { return dx > 0 || (dx == 0 && dy > 0); }

  /// Not negative exactly where the sample counts as inside. It changes by `dx` and `dy` from pixel to pixel.
  Integer coverage_at(const Vec2<int>& sample) const {
    return (at(sample) + select(owns_its_line(), Integer(0), Integer(-1))) >> kSubpixelBits;
  }
};

/// The edge that lies opposite corner k.
template <class Integer, class Condition>
Edge<Integer> make_edge(const Vec2<Integer> (&corners)[3], int k, Condition clockwise) {
  const Vec2<Integer>& from = corners[(k + 1) % 3];
  const Vec2<Integer>& to = corners[(k + 2) % 3];
  const Integer dx = select(clockwise, from.y - to.y, to.y - from.y);
  const Integer dy = select(clockwise, to.x - from.x, from.x - to.x);
  return {dx, dy, 0 - (dx * from.x + dy * from.y)};
}

/// A triangle's bounding box, with both ends included.
template <Lanes F>
struct Bounds {
  Vec2<Int<F>> low, high;

  Mask<F> empty() const { return low.x > high.x || low.y > high.y; }
  Mask<F> is_small() const { return max(high.x - low.x, high.y - low.y) <= kSmallTriangle; }
};

template <Lanes F>
Bounds<F> subpixel_bounds(const Vec2<Int<F>> (&v)[3]) {
  return {{min(min(v[0].x, v[1].x), v[2].x), min(min(v[0].y, v[1].y), v[2].y)},
          {max(max(v[0].x, v[1].x), v[2].x), max(max(v[0].y, v[1].y), v[2].y)}};
}

/// The pixels of `scissor` that may have a sample in `box`.
template <Lanes F>
Bounds<F> pixel_bounds(const Bounds<F>& box, const SamplePattern& samples, const Rect& scissor) {
  const auto first = [&](Int<F> low) { return (low + (samples.margin - 1)) >> kSubpixelBits; };
  const auto last = [&](Int<F> high) { return (high - samples.margin) >> kSubpixelBits; };
  return {
      {max(first(box.low.x), scissor.x), max(first(box.low.y), scissor.y)},
      {min(last(box.high.x), scissor.x + scissor.width - 1), min(last(box.high.y), scissor.y + scissor.height - 1)}};
}

}  // namespace tessera::inline TESSERA_ISA
