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
  /// Per corner, at the start of each run: the first of its attribute records, and of its light records.
  alignas(64) std::int32_t attributes[3][kBatchSize], lights[3][kBatchSize];
};

/// Registers of a batch that have the same triangle in each lane: several that all show one, or a single mixed one.
struct Run {
  int begin, end;
  bool one_triangle;
};

template <Lanes F>
Run run_from(const Fragments& fragments, int begin) {
  int end = begin;
  while (end < fragments.count && all(load<F>(fragments.triangle + end) == fragments.triangle[begin])) end += kLanes<F>;
  return {begin, max(end, begin + kLanes<F>), end > begin};
}

/// Notes which records each corner's values are in.
template <Lanes F, class Integer>
void list_corners(const Frame& frame, const DrawConstants& draw, const Integer (&vertices)[3], Integer triangle,
                  Integer clockwise, int i, Places& places) {
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    store(places.attributes[k] + i, (vertices[k] - draw.first_vertex) * draw.attributes.stride);
    if (draw.light_records == nullptr) continue;
    // Under flat shading all three corners have their triangle's light.
    const Integer lit = frame.shading == ShadingRate::flat ? triangle : vertices[k] - draw.first_vertex;
    const auto is_back = clockwise == (draw.mirrored ? 0 : kClockwise);
    store(places.lights[k] + i, (lit << 1) + select(is_back, Integer(draw.back_light_records), Integer(0)));
  }
  __builtin_prefetch(draw.attributes.records + places.attributes[2][i]);
}

/// Finds where a run's fragments lie in their triangles. `Index` says whether that is one triangle.
template <Lanes F, class Index, Probe P>
void locate(const Frame& frame, const TileTriangles& tile, const Fragments& fragments, const Run run, const Needs needs,
            Places& places, Column& side, P probe) {
  using Integer = typename Index::Integer;
  const DrawConstants& draw = frame.draws[fragments.draw];
  const auto [first_vertex, corners, draw_number, number] = Index::binned(tile, fragments.triangle + run.begin);
  Integer vertices[3];
  Projected<F> v[3];
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    vertices[k] = corner_vertex(first_vertex, corners, k);
    v[k] = from_record<F>(Index(vertices[k]).load(tile.vertices));
  }
  const auto at = [](const Projected<F>& vertex) { return Vec2<F>{to_float(vertex.at.x), to_float(vertex.at.y)}; };
  const Integer clockwise = corners & kClockwise;
  const ScreenTriangle<F> triangle = {{at(v[0]), at(v[1]), at(v[2])},
                                      {v[0].inverse_w, v[1].inverse_w, v[2].inverse_w},
                                      {v[0].depth, v[1].depth, v[2].depth},
                                      select(clockwise > 0, -1.0F, 1.0F)};
  const F facing = draw.mirrored ? -triangle.winding : triangle.winding;
  const float step = needs.normal_change || draw.attributes.uv_at != 0 || P::kRecords ? frame.footprint : 0;

  int i = run.begin;
  do {
    const Vec2<F> screen = screen_point(picture_pixel<F>(tile, load<F>(fragments.slot + i)),
                                        shading_offset<F>(load<F>(fragments.samples + i), tile.samples));
    probe.note("object-number", draw.object_number);
    probe.note("triangle-number", number);
    probe.note("samples", fragments.samples[i]);
    probe.note("shading-point", screen * (1.0F / kSubpixels));
    Barycentrics<F> point = find_barycentrics(triangle, screen, frame.perspective_correct, step, probe);
    if (any((corners & kClipped) > 0)) undo_clipping<F, Index>(tile, corners, vertices, point);
    probe.note("weights", Vec3<F>{1.0F - point.at.x - point.at.y, point.at.x, point.at.y});
    probe.note("weights-ddx", Vec3<F>{-point.ddx.x - point.ddx.y, point.ddx.x, point.ddx.y});
    probe.note("weights-ddy", Vec3<F>{-point.ddy.x - point.ddy.y, point.ddy.x, point.ddy.y});

    store(places.screen, i, screen);
    store(places.weights, i, point.at);
    if (step != 0) {
      store(places.ddx, i, point.ddx);
      store(places.ddy, i, point.ddy);
    }
    if (needs.position) store(places.depth, i, depth_at(triangle, point));
    store(side, i, facing);
    i += kLanes<F>;
  } while (std::is_same_v<Integer, std::int32_t> && i < run.end);

  if (any((corners & kClipped) > 0)) use_unclipped_vertices<F, Index>(tile, corners, vertices);
  list_corners<F, Integer>(frame, draw, vertices, number, clockwise, run.begin, places);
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
    const F depth = rays.perspective ? rays.near / reversed : lerp<F>(rays.far, rays.near, reversed);
    const Vec3<F> position = rays.perspective ? ray * depth : ray + broadcast<F>(rays.forward) * depth;
    probe.note("depth", depth);
    probe.note("position-from-eye", position);
    store(out.position, i, position);
  }
}

/// Weighs the three corners' attributes, for a run of fragments.
template <Lanes F, bool kOneTriangle, Probe P>
void blend_attributes(const DrawConstants& draw, const Places& places, const Run run, const Needs needs, Batch& batch,
                      P probe) {
  // Calls `use(i, interpolant, weights)` for each register.
  const auto blend = [&](const Float4* records, const std::int32_t(&index)[3][kBatchSize], auto use) {
    const auto corner = [&](int k) {
      const std::int32_t* first = index[k] + run.begin;
      return from_bits<F>(kOneTriangle ? broadcast_record<F>(records + *first) : load_records<F>(records, first));
    };
    const Interpolant<Vec4<F>> values(corner(0), corner(1), corner(2));
    int i = run.begin;
    do {
      use(i, values, load<F>(places.weights, i));
      i += kLanes<F>;
    } while (kOneTriangle && i < run.end);
  };
  const auto ddx = [&](int i, const auto& values) { return values.change(load<F>(places.ddx, i)); };
  const auto ddy = [&](int i, const auto& values) { return values.change(load<F>(places.ddy, i)); };
  const VertexAttributes& layout = draw.attributes;
  PointColumns& out = batch.point;

  if (needs.geometry) {
    blend(layout.records, places.attributes, [&](int i, const auto& normals, const Vec2<F>& weights) {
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
    blend(layout.records + layout.tangent_at, places.attributes,
          [&](int i, const auto& tangents, const Vec2<F>& weights) { store(out.tangent, i, tangents.at(weights)); });
  }
  for (int slot = 0; slot < layout.uv_slots; ++slot) {
    blend(layout.records + layout.uv_at + slot, places.attributes, [&](int i, const auto& uvs, const Vec2<F>& weights) {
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
    blend(layout.records + layout.color_at, places.attributes, [&](int i, const auto& colors, const Vec2<F>& weights) {
      probe.note("vertex-color", colors.at(weights));
      store(out.color, i, colors.at(weights));
    });
  }
  for (int part = 0; part < (needs.light_records ? 2 : 0); ++part) {
    blend(draw.light_records + part, places.lights, [&](int i, const auto& lights, const Vec2<F>& weights) {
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

  Places places;
  Run runs[kBatchSize / kLanes<F>];
  int run_count = 0;
  for (int i = 0; i < fragments.count; i = runs[run_count++].end) {
    const Run run = runs[run_count] = run_from<F>(fragments, i);
    if (run.one_triangle) {
      locate<F, SharedIndex<F>>(frame, tile, fragments, run, needs, places, batch.point.side, probe);
    } else if constexpr (kLanes<F> != 1) {
      locate<F, LaneIndex<F>>(frame, tile, fragments, run, needs, places, batch.point.side, probe);
    }
  }
  if (needs.geometry) trace_view_rays<F>(frame.rays, places, fragments.count, needs.position, batch.point, probe);
  for (int r = 0; r < run_count; ++r) {
    if (runs[r].one_triangle) {
      blend_attributes<F, true>(draw, places, runs[r], needs, batch, probe);
    } else if constexpr (kLanes<F> != 1) {
      blend_attributes<F, false>(draw, places, runs[r], needs, batch, probe);
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
