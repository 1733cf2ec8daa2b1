#pragma once

// Alpha to coverage. From afar, a mip level averages a fence's wires with its gaps, to an opacity that the cutoff would
// cut away whole. That average is the share that the wires cover, so the fragment keeps that share of its samples.

#include <tessera/renderer/tile/view_rays.hpp>
#include <tessera/shading/surface/surface.hpp>

namespace tessera::inline TESSERA_ISA {

/// Evenly spread between 0 and 1 (Roberts 2018). `seed` tells triangles apart, or two fences would share their gaps.
template <Lanes F>
F coverage_noise(const Vec2<Int<F>>& pixel, Int<F> seed) {
  return (to_float((pixel.x * 49471 + pixel.y * 37345 + (seed & 0x3FFF) * 40503) & 0xFFFF) + 0.5F) * (1.0F / 65536);
}

/// The alpha test, with a cutoff for each sample. They spread from the material's as the mask's texels get too small.
template <Lanes F, Probe P>
TESSERA_STAGE void keep_coverage(const Frame& __restrict frame, const TileTriangles& __restrict tile,
                                 Fragments& fragments, const Batch& batch, P probe) {
  const DrawConstants& draw = frame.draws[fragments.draw];
  const MaterialConstants& material = draw.context->material;
  const TextureGroup& group = *material.alpha_group;
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const UvPoint<F> point = transform_uv(load<F>(batch.point.uv[group.uv_slot], i), group);
    const F spread = saturate(sqrt(pixel_width_squared(point, group)) - 1.0F);
    const Int<F> triangle = load_records<F>(tile.triangles, fragments.triangle + i).w;
    const F noise = coverage_noise<F>(picture_pixel<F>(tile, load<F>(fragments.slot + i)),
                                      triangle * 3 + (draw.object_number * 89 + frame.jitter));
    const F opacity = opacity_at<F>(batch, material, i);
    probe.note("mask-opacity", opacity);
    probe.note("mask-cutoff", material.alpha_cutoff);
    probe.note("mask-spread", spread);
    Int<F> kept = 0;
    for (int s = 0; s < tile.samples.count; ++s) {
      const F share = (noise + to_float(s)) * (1.0F / to_float(tile.samples.count));
      kept = kept | sample_bit<F>(opacity >= lerp<F>(material.alpha_cutoff, share, spread), s);
    }
    store(fragments.samples + i, load<F>(fragments.samples + i) & kept);
  }
}

}  // namespace tessera::inline TESSERA_ISA
