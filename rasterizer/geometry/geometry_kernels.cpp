#include <tessera/rasterizer/coverage/depth_test.hpp>
#include <tessera/rasterizer/coverage/edge_function.hpp>
#include <tessera/rasterizer/geometry/geometry_kernels.hpp>
#include <tessera/rasterizer/geometry/projection.hpp>

namespace tessera {
inline namespace TESSERA_ISA {
namespace {

template <Lanes F>
TESSERA_STAGE void project_vertices(const DrawGeometry& draw, const Cluster& cluster, ScreenVertex* vertices) {
  const Vec3<const float*> from = draw.mesh.positions;
  for (int i = 0; i < cluster.vertex_count; i += kLanes<F>) {
    const int vertex = cluster.first_vertex + i;
    const Vec3<F> position = {load<F>(from.x + vertex), load<F>(from.y + vertex), load<F>(from.z + vertex)};
    store_records<F>(vertices + i,
                     to_record(project_vertex(position, draw.clip_from_object, draw.viewport, NoProbe())));
  }
}

/// Drops the triangles that face away, have no area, or lie between the samples.
template <Lanes F>
TESSERA_STAGE void cull_triangles(const DrawGeometry& draw, const Cluster& cluster, ProjectedCluster& result) {
  for (std::uint32_t& word : result.survivors) word = 0;
  for (int i = 0; i < cluster.triangle_count; i += kLanes<F>) {
    const Mask<F> exists = lane_numbers<F>() < cluster.triangle_count - i;
    const Int<F> corners = select(exists, load<F>(draw.mesh.corners + cluster.first_triangle + i), Int<F>(0));
    Vec2<Int<F>> at[3];
    F least_inverse_w = 1.0F;
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) {
      const LaneArray<F> index(corner_vertex<Int<F>>(0, corners, k));
      const Projected<F> vertex = from_record<F>(load_records<F>(result.vertices, index.lane));
      at[k] = vertex.at;
      least_inverse_w = min(least_inverse_w, vertex.inverse_w);
    }

    const Bounds<F> box = subpixel_bounds<F>(at);
    const Bounds<F> pixels = pixel_bounds(box, draw.viewport.samples, draw.viewport.scissor);
    const Mask<F> small = box.is_small();
    const auto side = [&](int k) {
      return Vec2<Int<F>>{select(small, at[k].x - at[0].x, Int<F>(0)), select(small, at[k].y - at[0].y, Int<F>(0))};
    };
    const Int<F> area = signed_area<Int<F>>({0, 0}, side(1), side(2));
    const Mask<F> wanted_side =
        area > (draw.keep_counter_clockwise ? 0 : INT32_MAX) || area < (draw.keep_clockwise ? 0 : INT32_MIN);
    const Mask<F> must_clip = least_inverse_w == 0.0F;
    const Mask<F> survives = exists && (must_clip || (!pixels.empty() && (wanted_side || !small)));

    const Int<F> winding = select(area < 0, Int<F>(kClockwise), Int<F>(0));
    store(result.corners + i, corners | select(must_clip || !small, Int<F>(kUndecided), winding));
    store(result.tiles + i, (pixels.low.x >> kTileBits) | (pixels.low.y >> kTileBits) << 8 |
                                (pixels.high.x >> kTileBits) << 16 | (pixels.high.y >> kTileBits) << 24);
    result.survivors[i / 32] |= lane_bits(survives) << (i % 32);
  }
}

template <Lanes F>
bool project_cluster(const DrawGeometry& draw, const Cluster& cluster, ProjectedCluster& result) {
  project_vertices<F>(draw, cluster, result.vertices);
  cull_triangles<F>(draw, cluster, result);
  std::uint32_t survivors = 0;
  for (const std::uint32_t word : result.survivors) survivors |= word;
  return survivors != 0;
}

}  // namespace
}  // namespace TESSERA_ISA

template <>
const GeometryKernels& kernels_for<GeometryKernels, Isa::TESSERA_ISA>() {
  static constexpr GeometryKernels kTable = {project_cluster<NativeFloat>, draw_opaque_samples<NativeFloat, 1>};
  return kTable;
}

}  // namespace tessera
