#pragma once

// The kernels behind the geometry buffers and the common views. They are the picture's own stages, up to the G-buffer.

#include <tessera/renderer/tile/pipeline.hpp>
#include <tessera/renderer/tile/surface_kernels.hpp>

namespace tessera::inline TESSERA_ISA {

/// Whether a blended triangle would have been drawn before the other one, if it were opaque.
inline bool would_come_first(const Frame& frame, const TileTriangles& tile, int blended, int other) {
  if (other >= tile.opaque_end && other < tile.masked_end) return true;
  const BinnedTriangle& a = tile.triangles[blended];
  const BinnedTriangle& b = tile.triangles[other];
  const int objects_apart = frame.draws[a.draw].object_number - frame.draws[b.draw].object_number;
  return objects_apart != 0 ? objects_apart < 0 : a.triangle < b.triangle;
}

/// The order of blended triangles changes with the camera, so it must not be what decides a tie.
template <Lanes F>
TESSERA_STAGE void draw_blended_as_solid(const Frame& __restrict frame, const TileTriangles& __restrict tile,
                                         Visibility& visibility) {
  const auto draw_block = [&](int triangle, int slot, const BlockCoverage<F>& block) {
    const Mask<F> tied = block.covers(0) && block.depth(0) == load<F>(visibility.depth[0].at + slot);
    for (std::uint32_t lanes = lane_bits(tied); lanes != 0;) {
      std::int32_t& holder = visibility.triangle[0].at[slot + pop_lane(lanes)];
      if (holder != kNoTriangle && would_come_first(frame, tile, triangle, holder)) holder = triangle;
    }
    depth_test<F>(visibility, 0, slot, block.covers(0), block.depth(0), triangle);
  };
  walk_triangles<F>(tile, tile.masked_end, tile.blended_end, draw_block);
}

template <Lanes F>
void find_nearest_surfaces(const Frame& frame, const TileTriangles& tile, Workspace& work) {
  find_visible_triangles<F>(frame, tile, work, NoProbe());
  draw_blended_as_solid<F>(frame, tile, work.visibility);
}

template <Lanes F>
void find_surfaces(const Frame& frame, const TileTriangles& tile, Workspace& work, bool with_material) {
  TileTriangles solid = tile;
  solid.masked_end = tile.blended_end;
  queue_fragments<F>(solid, work.visibility, work.queue, [](int /*slot*/, const BlockSummary& /*block*/) {});
  while (next_batch<F>(work.queue, work.visibility, kBatchSize, work.fragments)) {
    const ShadingContext& context = *frame.draws[work.fragments.draw].context;
    const Needs needs = {.geometry = true, .position = true, .normal_change = context.surface.specular_aa};
    interpolate<F>(frame, solid, work.fragments, needs, work.batch, NoProbe());
    if (with_material) {
      sample_colors<F>(work.batch, context, NoProbe());
      find_surface<F>(work.batch, context, NoProbe());
    }
    frame.reader->read(work.fragments, work.batch);
  }
}

template <Lanes F>
inline constexpr SurfaceKernels kSurfaceKernels = {find_nearest_surfaces<F>, find_surfaces<F>};

}  // namespace tessera::inline TESSERA_ISA
