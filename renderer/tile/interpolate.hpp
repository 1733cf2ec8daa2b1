#pragma once

// Each attribute of a fragment is the sum of its three corners' values, weighted by its barycentric coordinates.

#include <tessera/renderer/tile/locate.hpp>

namespace tessera::inline TESSERA_ISA {

/// One attribute at the three corners of a run's triangles. `index` says where in `records` each corner has it.
template <Lanes F, class Run>
Interpolant<Vec4<F>> corner_values(const Run run, const Float4* records, const Corners::Words (&index)[3]) {
  return {from_bits<F>(run.records(records, index[0])), from_bits<F>(run.records(records, index[1])),
          from_bits<F>(run.records(records, index[2]))};
}

/// A weighted sum of unit vectors is shorter than they are. `renormalize` mends that, once the maps have had their say.
template <Lanes F, class Run, Probe P>
void interpolate_normals(const Run run, const VertexAttributes& layout, const Corners& corners, const Places& places,
                         bool with_change, PointColumns& out, P probe) {
  const Interpolant<Vec4<F>> normals = corner_values<F>(run, layout.records, corners.attributes);
  for (int i = run.begin; i < run.end(); i += kLanes<F>) {
    const Vec3<F> normal = xyz(normals.at(load<F>(places.weights, i)));
    probe.note("interpolated-normal", normal);
    probe.note("normal-length", length(normal));
    probe.note("side", load<F>(out.side, i));
    store(out.normal, i, normal);
    if (!with_change) continue;
    const Vec3<F> ddx = xyz(normals.change(load<F>(places.ddx, i)));
    const Vec3<F> ddy = xyz(normals.change(load<F>(places.ddy, i)));
    store(out.normal_change, i, length_squared(ddx) + length_squared(ddy));
  }
}

template <Lanes F, class Run>
void interpolate_tangents(const Run run, const VertexAttributes& layout, const Corners& corners, const Places& places,
                          PointColumns& out) {
  const Interpolant<Vec4<F>> tangents = corner_values<F>(run, layout.records + layout.tangent_at, corners.attributes);
  for (int i = run.begin; i < run.end(); i += kLanes<F>) store(out.tangent, i, tangents.at(load<F>(places.weights, i)));
}

/// The change of the coordinates from pixel to pixel will choose the mip level.
template <Lanes F, class Run, Probe P>
void interpolate_uvs(const Run run, const VertexAttributes& layout, const Corners& corners, const Places& places,
                     int set, PointColumns& out, P probe) {
  const Interpolant<Vec4<F>> uvs = corner_values<F>(run, layout.records + layout.uv_at + set, corners.attributes);
  for (int i = run.begin; i < run.end(); i += kLanes<F>) {
    const Vec2<F> uv = xy(uvs.at(load<F>(places.weights, i)));
    const Vec2<F> ddx = xy(uvs.change(load<F>(places.ddx, i)));
    const Vec2<F> ddy = xy(uvs.change(load<F>(places.ddy, i)));
    if (set == 0) {
      probe.note("uv", uv);
      probe.note("uv-ddx", ddx);
      probe.note("uv-ddy", ddy);
    }
    store(out.uv[set].uv, i, uv);
    store(out.uv[set].ddx, i, ddx);
    store(out.uv[set].ddy, i, ddy);
  }
}

template <Lanes F, class Run, Probe P>
void interpolate_colors(const Run run, const VertexAttributes& layout, const Corners& corners, const Places& places,
                        PointColumns& out, P probe) {
  const Interpolant<Vec4<F>> colors = corner_values<F>(run, layout.records + layout.color_at, corners.attributes);
  for (int i = run.begin; i < run.end(); i += kLanes<F>) {
    const Vec4<F> color = colors.at(load<F>(places.weights, i));
    probe.note("vertex-color", color);
    store(out.color, i, color);
  }
}

/// Gouraud shading: the light was gathered at the vertices, and is interpolated like any other attribute.
template <Lanes F, class Run, Probe P>
void interpolate_light(const Run run, const Float4* records, const Corners& corners, const Places& places,
                       Reflection<Column>& out, P probe) {
  const Interpolant<Vec4<F>> diffuse = corner_values<F>(run, records, corners.lights);
  const Interpolant<Vec4<F>> specular = corner_values<F>(run, records + 1, corners.lights);
  for (int i = run.begin; i < run.end(); i += kLanes<F>) {
    const Vec2<F> weights = load<F>(places.weights, i);
    const Reflection<F> light = {xyz(diffuse.at(weights)), xyz(specular.at(weights))};
    probe.note("diffuse-light", light.diffuse);
    probe.note("specular-light", light.specular);
    store(out.diffuse, i, light.diffuse);
    store(out.specular, i, light.specular);
  }
}

/// From the vertices of each fragment's triangle to `Batch::point`, corrected for perspective.
template <Lanes F, Probe P>
TESSERA_STAGE void interpolate(const Frame& __restrict frame, const TileTriangles& __restrict tile,
                               const Fragments& __restrict fragments, const Needs needs, Batch& batch, P probe) {
  const DrawConstants draw = frame.draws[fragments.draw];
  VertexAttributes layout = draw.attributes;
  PointColumns& out = batch.point;
  batch.count = fragments.count;
  batch.object = draw.object;

  const Runs<F> runs(fragments);
  Corners corners;
  Places places;
  runs.for_each([&](auto run) { list_corners<F>(frame, tile, fragments, draw, needs.light, run, corners, probe); });
  if (layout.records == nullptr) layout.records = work_out_records(*layout.source, runs, corners);
  place_on_screen<F>(tile, fragments, places, probe);
  runs.for_each([&](auto run) { locate<F>(frame, tile, draw, corners, run, needs, places, out.side, probe); });
  if (frame.reader != nullptr || frame.tracer != nullptr) out.weights = places.weights;

  if (needs.geometry) {
    trace_view_rays<F>(frame.rays, places.screen, places.depth, fragments.count, needs.position, out, probe);
    runs.for_each(
        [&](auto run) { interpolate_normals<F>(run, layout, corners, places, needs.normal_change, out, probe); });
  }
  if (needs.geometry && layout.tangent_at != 0) {
    runs.for_each([&](auto run) { interpolate_tangents<F>(run, layout, corners, places, out); });
  }
  for (int set = 0; set < layout.uv_slots; ++set) {
    runs.for_each([&](auto run) { interpolate_uvs<F>(run, layout, corners, places, set, out, probe); });
  }
  if (layout.color_at != 0) {
    runs.for_each([&](auto run) { interpolate_colors<F>(run, layout, corners, places, out, probe); });
  }
  if (needs.light.records != nullptr) {
    runs.for_each(
        [&](auto run) { interpolate_light<F>(run, needs.light.records, corners, places, batch.reflected, probe); });
  }
}

}  // namespace tessera::inline TESSERA_ISA
