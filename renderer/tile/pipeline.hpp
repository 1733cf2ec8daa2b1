#pragma once

// A tile, from its triangles to its bytes. Start reading at `draw_tile`.

#include <tessera/rasterizer/coverage/masking.hpp>
#include <tessera/rasterizer/coverage/overdraw.hpp>
#include <tessera/renderer/tile/direct_blending.hpp>
#include <tessera/renderer/tile/empty_tile.hpp>
#include <tessera/renderer/tile/interpolate.hpp>
#include <tessera/renderer/tile/kept_samples.hpp>
#include <tessera/renderer/tile/mask_coverage.hpp>
#include <tessera/renderer/tile/plain_surface.hpp>
#include <tessera/renderer/tile/resolve.hpp>
#include <tessera/renderer/tile/traced_light.hpp>
#include <tessera/shading/brdf/builtin_shaders.hpp>
#include <tessera/shading/light/lighting.hpp>
#include <tessera/shading/surface/surface.hpp>

namespace tessera::inline TESSERA_ISA {

inline void lap(Workspace& work, TileStage stage) {
  if (work.counters.timed) charge_time(work.counters, stage);
}

template <Probe P>
void begin_fragment(const char* stage, const TileTriangles& tile, const Fragments& fragments, P probe) {
  probe.pixel(tile.origin.x + pixel_of(fragments.slot[0]).x, tile.origin.y + pixel_of(fragments.slot[0]).y);
  probe.stage(stage, fragments.triangle[0]);
}

/// Clears the samples of the fragments whose opacity is below their material's cutoff.
template <Lanes F, Probe P>
void alpha_test(const Frame& frame, const TileTriangles& tile, Fragments& fragments, Batch& batch, P probe) {
  const ShadingContext& context = *frame.draws[fragments.draw].context;
  const MaterialConstants& material = context.material;
  interpolate<F>(frame, tile, fragments, Needs{}, batch, NoProbe());
  if (material.alpha_group != nullptr) sample_textures<F>(*material.alpha_group, 1, batch, NoProbe());
  begin_fragment("alpha-test", tile, fragments, probe);
  if (context.surface.mask_coverage && material.alpha_group != nullptr) {
    return keep_coverage<F>(frame, tile, fragments, batch, probe);
  }
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const F opacity = opacity_at<F>(batch, material, i);
    const Mask<F> kept = opacity >= material.alpha_cutoff;
    probe.note("mask-opacity", opacity);
    probe.note("mask-cutoff", material.alpha_cutoff);
    store(fragments.samples + i, select(kept, load<F>(fragments.samples + i), Int<F>(0)));
  }
}

/// Finds the nearest opaque or masked triangle at each sample.
template <Lanes F, Probe P>
void find_visible_triangles(const Frame& frame, const TileTriangles& tile, Workspace& work, P probe) {
  draw_opaque<F>(tile, work.visibility);
  draw_masked<F, P>(tile, work.visibility,
                    [&](Fragments& masked) { alpha_test<F>(frame, tile, masked, work.batch, probe); });
}

template <Lanes F>
void queue_visible_fragments(const TileTriangles& tile, Workspace& work) {
  work.tally.pixels = 0;
  queue_fragments<F>(tile, work.visibility, work.queue, [&](int slot, const BlockSummary& block) {
    start_block(work.colors, slot, block);
    count_block(work.tally, slot, block.covered_lanes);
  });
  work.tally.fragments = work.queue.fragment_count;
}

/// From fragments to `Batch::radiance`. `continues` says that the last batch was a full one of the same draw.
template <Lanes F, Probe P>
void shade(const Frame& frame, const TileTriangles& tile, const Fragments& fragments, bool continues, Workspace& work,
           P probe) {
  const ShadingContext& context = *frame.draws[fragments.draw].context;
  const VertexLight light = frame.vertex_lights != nullptr ? frame.vertex_lights[fragments.draw] : VertexLight{};
  const bool lit_here = light.records == nullptr && context.brdf != Brdf::unlit;
  const bool needs_all = context.shader.paint != nullptr || frame.reader != nullptr || P::kRecords;
  const Needs needs = {.geometry = lit_here || context.material.height_group != nullptr || needs_all,
                       .position = context.lighting->needs_position || needs_all,
                       .normal_change = context.surface.specular_aa,
                       .light = light};
  work.counters.lanes_issued += fragments.count;
  lap(work, TileStage::batching);

  begin_fragment("interpolate", tile, fragments, probe);
  interpolate<F>(frame, tile, fragments, needs, work.batch, probe);
  lap(work, TileStage::interpolation);
  if (continues && lit_here && !P::kRecords && is_plain(context, work.batch.object)) {
    repeat_plain_surface<F>(work.batch, context);
  } else {
    sample_colors<F>(work.batch, context, probe);
    if (lit_here || needs_all) find_surface<F>(work.batch, context, probe);
  }
  lap(work, TileStage::material);
  const bool traced = lit_here && is_traced(frame, frame.draws[fragments.draw]);
  if (traced) {
    gather_traced_light<F>(frame, tile, fragments, work.batch, probe);
  } else if (lit_here) {
    gather_light<F>(work.batch, context, probe);
  }
  sum_radiance<F>(work.batch, context, lit_here, traced, probe);
  lap(work, TileStage::lighting);
}

/// Every transparent fragment before the opaque ones is shaded, for it hides nothing.
template <Lanes F, Probe P>
void blend_transparent(const Frame& frame, const TileTriangles& tile, Workspace& work, P probe) {
  if (tile.masked_end == tile.blended_end) return;
  const auto shade_batch = [&](const Fragments& fragments) {
    lap(work, TileStage::blending);
    shade<F>(frame, tile, fragments, false, work, probe);
  };
  if constexpr (kLanes<F> != 1) {
    if (blend_directly<F>(frame, tile, work, shade_batch)) return;
  }
  blend_in_depth_order<F>(frame, tile, work, shade_batch, probe);
}

/// Gives each sample its colour, in linear light.
template <Lanes F, Probe P>
void draw_samples(const Frame& frame, const TileTriangles& tile, Workspace& work, P probe) {
  if (tile.blended_end > 0) find_visible_triangles<F>(frame, tile, work, probe);
  lap(work, TileStage::visibility);

  queue_visible_fragments<F>(tile, work);
  paint_background<F>(frame, tile, work, probe);
  for (int last_draw = -1; next_batch<F>(work.queue, work.visibility, kBatchCapacity<P>, work.fragments);
       last_draw = work.fragments.draw) {
    shade<F>(frame, tile, work.fragments, work.fragments.draw == last_draw, work, probe);
    write_samples<F>(work.fragments, tile.samples.count, work);
    if (frame.reader != nullptr) frame.reader->read(work.fragments, work.batch);
  }
  lap(work, TileStage::batching);

  blend_transparent<F>(frame, tile, work, probe);
  lap(work, TileStage::blending);
}

template <Lanes F, Probe P>
void draw_tile(const Frame& frame, const TileTriangles& tile, int /*tile_number*/, Workspace& work,
               Recorder* recorder) {
  const P probe(recorder);
  if (P::kRecords || !fill_empty_tile<F>(frame, tile)) {
    draw_samples<F>(frame, tile, work, probe);
    resolve_and_encode<F>(frame, tile, work, probe);
  }
  lap(work, TileStage::resolve);
}

template <Lanes F>
void draw_and_keep_tile(const Frame& frame, const TileTriangles& tile, Workspace& work, KeptSamples& kept) {
  draw_samples<F>(frame, tile, work, NoProbe());
  keep_samples<F>(tile, work, kept);
  resolve_and_encode<F>(frame, tile, work, NoProbe());
  lap(work, TileStage::resolve);
}

template <Lanes F>
void resolve_kept_tile(const Frame& frame, const TileTriangles& tile, Workspace& work, const KeptSamples& kept) {
  restore_samples<F>(frame, tile, kept, work);
  resolve_and_encode<F>(frame, tile, work, NoProbe());
  lap(work, TileStage::resolve);
}

/// A shadow map is the first step of a tile, and no more.
template <Lanes F>
void draw_depths(const Frame& frame, const TileTriangles& tile, Workspace& work, float* depths) {
  find_visible_triangles<F>(frame, tile, work, NoProbe());
  copy_to_image(work.visibility.depth[0], tile, depths, frame.region);
}

/// Flat and Gouraud shading run the same stages on faces or vertices, before any tile is drawn.
template <Lanes F, Probe P>
void light_points(Batch& batch, const ShadingContext& context, Recorder* recorder) {
  const P probe(recorder);
  sample_colors<F>(batch, context, probe);
  find_surface<F>(batch, context, probe);
  gather_light<F>(batch, context, probe);
}

template <Lanes F, Probe P>
inline constexpr FrameKernels kFrameKernels = {
    &CustomShader::scalar,
    builtin_shader<F, P>,
    draw_tile<F, P>,
    draw_and_keep_tile<F>,
    resolve_kept_tile<F>,
    draw_depths<F>,
    count_coverage<F>,
    light_points<F, P>,
    [](Batch& batch, const ShadingContext& context) { sample_colors<F>(batch, context, NoProbe()); },
    [](Batch& batch, const ShadingContext& context) { find_surface<F>(batch, context, NoProbe()); },
    [](Batch& batch, const ShadingContext& context) { start_lighting<F>(batch, context, NoProbe()); }};

}  // namespace tessera::inline TESSERA_ISA
