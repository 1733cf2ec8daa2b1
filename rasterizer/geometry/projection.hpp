#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera::inline TESSERA_ISA {

/// A ScreenVertex in each lane.
template <Lanes F>
struct Projected {
  Vec2<Int<F>> at;
  F depth;
  F inverse_w;
};

template <Lanes F>
Projected<F> from_record(const Vec4<Int<F>>& record) {
  return {{record.x, record.y}, from_bits(record.z), from_bits(record.w)};
}
template <Lanes F>
Vec4<Int<F>> to_record(const Projected<F>& vertex) {
  return {vertex.at.x, vertex.at.y, to_bits(vertex.depth), to_bits(vertex.inverse_w)};
}

/// The perspective divide, and the snap to the nearest subpixel. From here on, coverage is exact.
template <Lanes F>
Projected<F> snap(const Vec4<F>& clip, const Viewport& viewport) {
  const F inverse_w = 1.0F / clip.w;
  const auto subpixels = [](F ndc, float guard, int half_size) {
    return to_int(floor(clamp(ndc, -guard, guard) * to_float(half_size) + 0.5F));
  };
  return {{viewport.centre.x + subpixels(clip.x * inverse_w, viewport.guard.x, viewport.centre.x),
           viewport.centre.y - subpixels(clip.y * inverse_w, viewport.guard.y, viewport.centre.y)},
          clip.z * inverse_w,
          inverse_w};
}

template <Lanes F>
Mask<F> needs_no_clipping(const Vec4<F>& clip, const Viewport& viewport) {
  return clip.z <= clip.w && abs(clip.x) <= clip.w * viewport.guard.x && abs(clip.y) <= clip.w * viewport.guard.y;
}

/// From a mesh's own space to the screen.
template <Lanes F, Probe P>
Projected<F> project_vertex(const Vec3<F>& position, const Matrix& clip_from_object, const Viewport& viewport,
                            P probe) {
  const Vec4<F> clip = transform_point(clip_from_object, position);
  Projected<F> vertex = snap(clip, viewport);
  vertex.inverse_w = select(needs_no_clipping(clip, viewport), vertex.inverse_w, F(0.0F));
  probe.note("object", position);
  probe.note("clip", clip);
  return vertex;
}

/// The screen vertex of corner k of a BinnedTriangle.
template <class Integer>
Integer corner_vertex(Integer first_vertex, Integer corners, int k) {
  return first_vertex + ((corners >> (8 * k)) & 255);
}

}  // namespace tessera::inline TESSERA_ISA
