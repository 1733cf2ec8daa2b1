#pragma once

#include <tessera/rasterizer/fragments/barycentrics.hpp>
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
};

/// Each fragment's triangle. A SharedRun fills only its first place.
struct Corners {
  using Words = std::int32_t[kBatchSize];
  alignas(64) Words flags;
  /// Per corner: its vertex on the screen, the first of its attribute records, and the first of its light records.
  alignas(64) Words vertices[3], attributes[3], lights[3];
};

template <Lanes F, class Run, Probe P>
void list_corners(const Frame& frame, const TileTriangles& tile, const Fragments& fragments, const DrawConstants& draw,
                  const Run run, Corners& out, P probe) {
  using Integer = typename Run::Integer;
  const auto [first_vertex, corners, draw_number, number] = run.binned(tile, fragments);
  probe.note("object-number", draw.object_number);
  probe.note("triangle-number", number);
  store(out.flags + run.begin, corners);
  Integer vertices[3];
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    vertices[k] = corner_vertex(first_vertex, corners, k);
    store(out.vertices[k] + run.begin, vertices[k]);
  }
  if (any((corners & kClipped) > 0)) use_unclipped_vertices<F, Run>(tile, corners, vertices);
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    store(out.attributes[k] + run.begin, (vertices[k] - draw.first_vertex) * draw.attributes.stride);
    if (draw.light_records == nullptr) continue;
    // Under flat shading all three corners have their triangle's light.
    const Integer lit = frame.shading == ShadingRate::flat ? number : vertices[k] - draw.first_vertex;
    const auto is_back = (corners & kClockwise) == (draw.mirrored ? 0 : kClockwise);
    store(out.lights[k] + run.begin, (lit << 1) + select(is_back, Integer(draw.back_light_records), Integer(0)));
  }
  __builtin_prefetch(draw.attributes.records + out.attributes[2][run.begin]);
}

template <Lanes F, Probe P>
void place_on_screen(const TileTriangles& tile, const Fragments& fragments, Places& places, P probe) {
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const Vec2<F> screen = screen_point(picture_pixel<F>(tile, load<F>(fragments.slot + i)),
                                        shading_offset<F>(load<F>(fragments.samples + i), tile.samples));
    probe.note("samples", fragments.samples[i]);
    probe.note("shading-point", screen * (1.0F / kSubpixels));
    store(places.screen, i, screen);
  }
}

/// Finds where a run's fragments lie in their triangles.
template <Lanes F, class Run, Probe P>
void locate(const Frame& frame, const TileTriangles& tile, const DrawConstants& draw, const Corners& corners,
            const Run run, const Needs needs, Places& places, Column& side, P probe) {
  using Integer = typename Run::Integer;
  const auto vertex = [&](int k) { return from_record<F>(run.records(tile.vertices, corners.vertices[k])); };
  const Projected<F> v[3] = {vertex(0), vertex(1), vertex(2)};
  const auto at = [&](int k) { return Vec2<F>{to_float(v[k].at.x), to_float(v[k].at.y)}; };
  const Integer flags = run.integers(corners.flags);
  const ScreenTriangle<F> triangle = {{at(0), at(1), at(2)},
                                      {v[0].inverse_w, v[1].inverse_w, v[2].inverse_w},
                                      {v[0].depth, v[1].depth, v[2].depth},
                                      select((flags & kClockwise) > 0, -1.0F, 1.0F)};
  const F facing = draw.mirrored ? -triangle.winding : triangle.winding;
  const float step = needs.normal_change || draw.attributes.uv_at != 0 || P::kRecords ? frame.footprint : 0;

  run.for_each_register([&](int i) {
    Barycentrics<F> point =
        find_barycentrics(triangle, load<F>(places.screen, i), frame.perspective_correct, step, probe);
    if (any((flags & kClipped) > 0)) {
      const auto piece = [&](int k) { return run.integers(corners.vertices[k]); };
      undo_clipping<F, Run>(tile, flags, {piece(0), piece(1), piece(2)}, point);
    }
    probe.note("weights", Vec3<F>{1.0F - point.at.x - point.at.y, point.at.x, point.at.y});
    probe.note("weights-ddx", Vec3<F>{-point.ddx.x - point.ddx.y, point.ddx.x, point.ddx.y});
    probe.note("weights-ddy", Vec3<F>{-point.ddy.x - point.ddy.y, point.ddy.x, point.ddy.y});

    store(places.weights, i, point.at);
    if (step != 0) {
      store(places.ddx, i, point.ddx);
      store(places.ddy, i, point.ddy);
    }
    if (needs.position) store(places.depth, i, depth_at(triangle, point));
    store(side, i, facing);
  });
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
    const F reversed = load<F>(places.depth, i);
    const F depth = rays.perspective ? rays.near_plane / reversed : lerp<F>(rays.far_plane, rays.near_plane, reversed);
    const Vec3<F> position = rays.perspective ? ray * depth : ray + broadcast<F>(rays.forward) * depth;
    probe.note("depth", depth);
    probe.note("position-from-eye", position);
    store(out.position, i, position);
  }
}

/// Weighs the three corners' attributes, one attribute at a time.
template <Lanes F, Probe P>
void blend_attributes(const DrawConstants& draw, const Runs<F>& runs, const Corners& corners, const Places& places,
                      const Needs needs, Batch& batch, P probe) {
  // Calls `use(i, interpolant, weights)` for each register.
  const auto blend = [&](const Float4* records, const Corners::Words(&index)[3], auto use) {
    runs.for_each([&](const auto run) {
      const auto corner = [&](int k) { return from_bits<F>(run.records(records, index[k])); };
      const Interpolant<Vec4<F>> values(corner(0), corner(1), corner(2));
      run.for_each_register([&](int i) { use(i, values, load<F>(places.weights, i)); });
    });
  };
  const auto ddx = [&](int i, const auto& values) { return values.change(load<F>(places.ddx, i)); };
  const auto ddy = [&](int i, const auto& values) { return values.change(load<F>(places.ddy, i)); };
  const VertexAttributes& layout = draw.attributes;
  PointColumns& out = batch.point;

  if (needs.geometry) {
    blend(layout.records, corners.attributes, [&](int i, const auto& normals, const Vec2<F>& weights) {
      const Vec3<F> normal = xyz(normals.at(weights));
      probe.note("interpolated-normal", normal);
      probe.note("normal-length", length(normal));
      probe.note("side", load<F>(out.side, i));
      store(out.normal, i, normal);
      if (!needs.normal_change) return;
      store(out.normal_change, i, length_squared(xyz(ddx(i, normals))) + length_squared(xyz(ddy(i, normals))));
    });
  }
  if (needs.geometry && layout.tangent_at != 0) {
    blend(layout.records + layout.tangent_at, corners.attributes,
          [&](int i, const auto& tangents, const Vec2<F>& weights) { store(out.tangent, i, tangents.at(weights)); });
  }
  for (int slot = 0; slot < layout.uv_slots; ++slot) {
    blend(layout.records + layout.uv_at + slot, corners.attributes,
          [&](int i, const auto& uvs, const Vec2<F>& weights) {
            const UvPoint<F> point = {xy(uvs.at(weights)), xy(ddx(i, uvs)), xy(ddy(i, uvs))};
            if (slot == 0) {
              probe.note("uv", point.uv);
              probe.note("uv-ddx", point.ddx);
              probe.note("uv-ddy", point.ddy);
            }
            store(out.uv[slot].uv, i, point.uv);
            store(out.uv[slot].ddx, i, point.ddx);
            store(out.uv[slot].ddy, i, point.ddy);
          });
  }
  if (layout.color_at != 0) {
    blend(layout.records + layout.color_at, corners.attributes, [&](int i, const auto& colors, const Vec2<F>& weights) {
      probe.note("vertex-color", colors.at(weights));
      store(out.color, i, colors.at(weights));
    });
  }
  for (int part = 0; part < (needs.light_records ? 2 : 0); ++part) {
    blend(draw.light_records + part, corners.lights, [&](int i, const auto& lights, const Vec2<F>& weights) {
      probe.note(part == 0 ? "diffuse-light" : "specular-light", xyz(lights.at(weights)));
      store(part == 0 ? batch.reflected.diffuse : batch.reflected.specular, i, xyz(lights.at(weights)));
    });
  }
}

/// From the vertices of each fragment's triangle to `Batch::point`, corrected for perspective.
template <Lanes F, Probe P>
TESSERA_STAGE void interpolate(const Frame& __restrict frame, const TileTriangles& __restrict tile,
                               const Fragments& __restrict fragments, const Needs needs, Batch& batch, P probe) {
  const DrawConstants draw = frame.draws[fragments.draw];
  batch.count = fragments.count;
  batch.object = draw.object;

  const Runs<F> runs(fragments);
  Corners corners;
  Places places;
  runs.for_each([&](auto run) { list_corners<F>(frame, tile, fragments, draw, run, corners, probe); });
  place_on_screen<F>(tile, fragments, places, probe);
  runs.for_each([&](auto run) { locate<F>(frame, tile, draw, corners, run, needs, places, batch.point.side, probe); });
  if (needs.geometry) trace_view_rays<F>(frame.rays, places, fragments.count, needs.position, batch.point, probe);
  blend_attributes<F>(draw, runs, corners, places, needs, batch, probe);
}

}  // namespace tessera::inline TESSERA_ISA
