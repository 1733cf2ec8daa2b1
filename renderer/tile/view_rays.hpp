#pragma once

#include <tessera/renderer/tile/frame.hpp>

namespace tessera::inline TESSERA_ISA {

/// The tile's pixels at these slots, in the picture.
template <Lanes F>
Vec2<Int<F>> picture_pixel(const TileTriangles& tile, Int<F> slot) {
  const Vec2<Int<F>> local = pixel_of(slot);
  return {local.x + tile.origin.x, local.y + tile.origin.y};
}

/// A place in a pixel, in subpixels from the picture's corner.
template <Lanes F>
Vec2<F> screen_point(const Vec2<Int<F>>& pixel, const Vec2<F>& subpixel) {
  return Vec2<F>{to_float(pixel.x << kSubpixelBits), to_float(pixel.y << kSubpixelBits)} + subpixel;
}

/// In perspective, the ray through a place, at one unit of depth. Else, where the ray starts.
template <Lanes F>
Vec3<F> ray_through(const Rays& rays, const Vec2<F>& point) {
  return broadcast<F>(rays.through_centre) + (broadcast<F>(rays.per_subpixel_x) * (point.x - rays.centre.x) +
                                              broadcast<F>(rays.per_subpixel_y) * (point.y - rays.centre.y));
}

/// The position is not interpolated: it is the pixel's ray, at the fragment's depth.
template <Lanes F, Probe P>
void trace_view_rays(const Rays rays, const Vec2<Column>& screen, const Column& depths, int count, bool with_position,
                     PointColumns& out, P probe) {
  for (int i = 0; i < count; i += kLanes<F>) {
    const Vec3<F> ray = ray_through(rays, load<F>(screen, i));
    const Vec3<F> V = rays.perspective ? ray * (-1.0F / length(ray)) : -broadcast<F>(rays.forward);
    probe.note("to-eye", V);
    store(out.view, i, V);
    if (!with_position) continue;
    const F reversed = load<F>(depths, i);
    const F depth = rays.perspective ? rays.near_plane / reversed : lerp<F>(rays.far_plane, rays.near_plane, reversed);
    const Vec3<F> position = rays.perspective ? ray * depth : ray + broadcast<F>(rays.forward) * depth;
    probe.note("depth", depth);
    probe.note("position-from-eye", position);
    store(out.depth, i, depth);
    store(out.position, i, position);
  }
}

}  // namespace tessera::inline TESSERA_ISA
