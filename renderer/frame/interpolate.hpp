#pragma once

#include <tessera/rasterizer/barycentrics.hpp>
#include <tessera/renderer/frame/frame.hpp>

namespace tessera::inline TESSERA_ISA {

/// The tile's pixels at these slots, in the picture.
template <Lanes F>
Vec2<Int<F>> picture_pixel(const TileTriangles& tile, Int<F> slot) {
  const Vec2<Int<F>> local = pixel_of(slot);
  return {local.x + tile.origin.x, local.y + tile.origin.y};
}

/// A place in a pixel, in pixels from the picture's centre.
template <Lanes F>
Vec2<F> from_centre(const Rays& rays, const Vec2<Int<F>>& pixel, const Vec2<F>& subpixel) {
  return Vec2<F>{to_float(pixel.x) - rays.centre.x, to_float(pixel.y) - rays.centre.y} + subpixel * (1.0F / kSubpixels);
}

/// In perspective, the ray through a place, at one unit of depth. Else, where the ray starts.
template <Lanes F>
Vec3<F> ray_through(const Rays& rays, const Vec2<F>& place) {
  return broadcast<F>(rays.through_centre) +
         (broadcast<F>(rays.per_pixel_x) * place.x + broadcast<F>(rays.per_pixel_y) * place.y);
}

/// Which of a point's values the later stages will read.
struct Needs {
  bool geometry;  ///< The normal, the tangent and the direction to the eye.
  bool position;
  bool normal_change;
  bool light_records;
};

/// Where a batch's fragments lie: on the screen, and in their triangles.
struct Places {
  Vec2<Column> screen;
  Column depth;
  Vec2<Column> weights, ddx, ddy;
  /// Per corner: the first of its attribute records, and of its light records.
  alignas(64) std::int32_t attributes[3][kBatchSize], lights[3][kBatchSize];
};

template <Lanes F>
bool shows_one_triangle(const Fragments& fragments, int i) {
  return all(load<F>(fragments.triangle + i) == fragments.triangle[i]);
}

/// Locates one register of fragments. `Index` says whether they all show the same triangle.
template <Lanes F, class Index, Probe P>
void locate(const Frame& frame, const TileTriangles& tile, const Fragments& fragments, int i, const Needs needs,
            Places& places, Column& side, P probe) {
  using Integer = typename Index::Integer;
  const DrawConstants& draw = frame.draws[fragments.draw];
  const auto [first_vertex, corners, draw_number, triangle] = Index::binned(tile, fragments.triangle + i);
  Integer vertices[3];
  Projected<F> projected[3];
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    vertices[k] = corner_vertex(first_vertex, corners, k);
    projected[k] = from_record<F>(Index(vertices[k]).load(tile.vertices));
  }
  const Vec2<Int<F>> pixel = picture_pixel<F>(tile, load<F>(fragments.slot + i));
  const Vec2<F> subpixel = shading_offset<F>(load<F>(fragments.samples + i), tile.samples);
  probe.note("object-number", draw.object_number);
  probe.note("triangle-number", triangle);
  probe.note("samples", fragments.samples[i]);
  probe.note("shading-point", Vec2<F>{to_float(pixel.x), to_float(pixel.y)} + subpixel * (1.0F / kSubpixels));

  const Integer clockwise = corners & kClockwise;
  const F winding = select(clockwise > 0, -1.0F, 1.0F);
  const bool with_slopes = needs.normal_change || draw.attributes.uv_at != 0 || P::kRecords;
  Barycentrics<F> point =
      find_barycentrics(projected, winding, pixel, subpixel, frame.perspective_correct, with_slopes, probe);
  if (any((corners & kClipped) > 0)) undo_clipping<F, Index>(tile, corners, point, vertices);
  probe.note("weights", Vec3<F>{1.0F - point.at.x - point.at.y, point.at.x, point.at.y});
  probe.note("weights-ddx", Vec3<F>{-point.ddx.x - point.ddx.y, point.ddx.x, point.ddx.y});
  probe.note("weights-ddy", Vec3<F>{-point.ddy.x - point.ddy.y, point.ddy.x, point.ddy.y});

  const Rays& rays = frame.rays;
  store(places.weights, i, point.at);
  if (with_slopes) {
    store(places.ddx, i, point.ddx);
    store(places.ddy, i, point.ddy);
  }
  store(places.screen, i, from_centre(rays, pixel, subpixel));
  if (needs.position) {
    store(places.depth, i, rays.perspective ? point.w * rays.near : lerp<F>(rays.far, rays.near, point.depth));
  }
  store(side, i, draw.mirrored ? -winding : winding);
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    store(places.attributes[k] + i, Int<F>((vertices[k] - draw.first_vertex) * draw.attributes.stride));
    if (!needs.light_records) continue;
    // Under flat shading all three corners have their triangle's light.
    const Integer lit = frame.shading == ShadingRate::flat ? triangle : vertices[k] - draw.first_vertex;
    const Integer back =
        select(clockwise == (draw.mirrored ? 0 : kClockwise), Integer(draw.back_light_records), Integer(0));
    store(places.lights[k] + i, Int<F>((lit << 1) + back));
  }
  __builtin_prefetch(draw.attributes.records + places.attributes[0][i]);
  __builtin_prefetch(draw.attributes.records + places.attributes[2][i + kLanes<F> - 1]);
}

/// The position is not interpolated: it is the pixel's ray, at the fragment's depth.
template <Lanes F, Probe P>
void trace_view_rays(const Rays rays, const Places& places, int count, bool with_position, PointColumns& out, P probe) {
  for (int i = 0; i < count; i += kLanes<F>) {
    const Vec3<F> ray = ray_through(rays, load<F>(places.screen, i));
    const Vec3<F> V = rays.perspective ? ray * (-1.0F / length(ray)) : -broadcast<F>(rays.forward);
    probe.note("to-eye", V);
    store(out.view, i, V);
    if (!with_position) continue;
    const F depth = load<F>(places.depth, i);
    const Vec3<F> position = rays.perspective ? ray * depth : ray + broadcast<F>(rays.forward) * depth;
    probe.note("depth", depth);
    probe.note("position-from-eye", position);
    store(out.position, i, position);
  }
}

/// Weighs the three corners' attributes, for one register of fragments.
template <Lanes F, bool kOneTriangle, Probe P>
void blend_attributes(const VertexAttributes& layout, const DrawConstants& draw, const Places& places, int i,
                      const Needs needs, Batch& batch, P probe) {
  const auto interpolant = [&](const Float4* records, const std::int32_t(&index)[3][kBatchSize]) {
    const auto corner = [&](int k) {
      return from_bits<F>(kOneTriangle ? broadcast_record<F>(records + index[k][i])
                                       : load_records<F>(records, index[k] + i));
    };
    return Interpolant<Vec4<F>>(corner(0), corner(1), corner(2));
  };
  const auto attribute = [&](int at) { return interpolant(layout.records + at, places.attributes); };
  const auto ddx = [&](const Interpolant<Vec4<F>>& value) { return value.change(load<F>(places.ddx, i)); };
  const auto ddy = [&](const Interpolant<Vec4<F>>& value) { return value.change(load<F>(places.ddy, i)); };
  const Vec2<F> weights = load<F>(places.weights, i);
  PointColumns& out = batch.point;

  if (needs.geometry) {
    const Interpolant<Vec4<F>> normals = attribute(0);
    const Vec3<F> normal = xyz(normals.at(weights));
    probe.note("interpolated-normal", normal);
    probe.note("normal-length", length(normal));
    probe.note("side", load<F>(out.side, i));
    store(out.normal, i, normal);
    if (needs.normal_change) {
      store(out.normal_change, i, length_squared(xyz(ddx(normals))) + length_squared(xyz(ddy(normals))));
    }
    if (layout.tangent_at != 0) store(out.tangent, i, attribute(layout.tangent_at).at(weights));
  }
  for (int slot = 0; slot < layout.uv_slots; ++slot) {
    const Interpolant<Vec4<F>> uvs = attribute(layout.uv_at + slot);
    const UvPoint<F> point = {xy(uvs.at(weights)), xy(ddx(uvs)), xy(ddy(uvs))};
    if (slot == 0) {
      probe.note("uv", point.uv);
      probe.note("uv-ddx", point.ddx);
      probe.note("uv-ddy", point.ddy);
    }
    store(out.uv[slot].uv, i, point.uv);
    store(out.uv[slot].ddx, i, point.ddx);
    store(out.uv[slot].ddy, i, point.ddy);
  }
  if (layout.color_at != 0) {
    const Vec4<F> color = attribute(layout.color_at).at(weights);
    probe.note("vertex-color", color);
    store(out.color, i, color);
  }
  if (needs.light_records) {
    store(batch.reflected.diffuse, i, xyz(interpolant(draw.light_records, places.lights).at(weights)));
    store(batch.reflected.specular, i, xyz(interpolant(draw.light_records + 1, places.lights).at(weights)));
    probe.note("diffuse-light", load<F>(batch.reflected.diffuse, i));
    probe.note("specular-light", load<F>(batch.reflected.specular, i));
  }
}

/// From the vertices of each fragment's triangle to `Batch::point`, corrected for perspective.
template <Lanes F, Probe P>
TESSERA_STAGE void interpolate(const Frame& frame, const TileTriangles& tile, const Fragments& fragments,
                               const Needs needs, Batch& batch, P probe) {
  const DrawConstants& draw = frame.draws[fragments.draw];
  const VertexAttributes layout = draw.attributes;
  const int count = fragments.count;
  batch.count = count;
  batch.object = draw.object;

  Places places;
  for (int i = 0; i < count; i += kLanes<F>) {
    if (shows_one_triangle<F>(fragments, i)) {
      locate<F, SharedIndex<F>>(frame, tile, fragments, i, needs, places, batch.point.side, probe);
    } else if constexpr (kLanes<F> != 1) {
      locate<F, LaneIndex<F>>(frame, tile, fragments, i, needs, places, batch.point.side, probe);
    }
  }
  if (needs.geometry) trace_view_rays<F>(frame.rays, places, count, needs.position, batch.point, probe);
  for (int i = 0; i < count; i += kLanes<F>) {
    if (shows_one_triangle<F>(fragments, i)) {
      blend_attributes<F, true>(layout, draw, places, i, needs, batch, probe);
    } else if constexpr (kLanes<F> != 1) {
      blend_attributes<F, false>(layout, draw, places, i, needs, batch, probe);
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
