#pragma once

// The first half of interpolation: which triangle each fragment shows, and where in that triangle it lies.

#include <tessera/rasterizer/fragments/barycentrics.hpp>
#include <tessera/renderer/tile/view_rays.hpp>

namespace tessera::inline TESSERA_ISA {

/// Which of a point's values the later stages will read.
struct Needs {
  bool geometry;  ///< The normal, the tangent and the direction to the eye.
  bool position;
  bool normal_change;
  VertexLight light;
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
                  const VertexLight light, const Run run, Corners& out, P probe) {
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
  const std::int32_t first_of_mesh = tile.first_vertices[fragments.draw];
  if (any((corners & kClipped) > 0)) use_unclipped_vertices<F, Run>(tile, corners, vertices);
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    store(out.attributes[k] + run.begin, (vertices[k] - first_of_mesh) * draw.attributes.stride);
    if (light.records == nullptr) continue;
    // Under flat shading all three corners have their triangle's light.
    const Integer lit = frame.shading == ShadingRate::flat ? number : vertices[k] - first_of_mesh;
    const auto is_back = (corners & kClockwise) == (draw.mirrored ? 0 : kClockwise);
    store(out.lights[k] + run.begin, (lit << 1) + select(is_back, Integer(light.back_records), Integer(0)));
  }
  if (draw.attributes.records != nullptr) builtin::prefetch(draw.attributes.records + out.attributes[2][run.begin]);
}

/// For a mesh that keeps no records: works out those of the batch's corners, and points `corners` at them.
template <Lanes F>
[[gnu::noinline]] const Float4* work_out_records(const RecordSource& source, const Runs<F>& runs, Corners& corners) {
  const Float4* records = nullptr;
  runs.for_each([&]<class Run>(Run run) {
    constexpr int kTriangles = std::is_same_v<Run, SharedRun<F>> ? 1 : kLanes<F>;
    for (int k = 0; k < 3; ++k) {
      records = source.work_out(source, corners.attributes[k] + run.begin, kTriangles, k * kBatchSize + run.begin);
    }
  });
  return records;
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

  for (int i = run.begin; i < run.end(); i += kLanes<F>) {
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
  }
}

}  // namespace tessera::inline TESSERA_ISA
