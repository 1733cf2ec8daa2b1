#pragma once

// Transparency. Each sample blends its own layers from far to near, so triangles may come in any order, and may cross.

#include <tessera/rasterizer/coverage/strips.hpp>
#include <tessera/renderer/tile/frame.hpp>

namespace tessera::inline TESSERA_ISA {

/// The "over" operator, in linear light (Porter and Duff 1984). `under` is premultiplied, and `layer` is not.
template <Lanes F, Probe P>
Vec4<F> blend_over(const Vec4<F>& under, const Vec4<F>& layer, P probe) {
  const Vec4<F> blended = lerp(under, with_w(xyz(layer), 1.0F), saturate(layer.w));
  probe.note("under", under);
  probe.note("layer", layer);
  probe.note("blended", blended);
  return blended;
}

/// Gives each sample of a block its own colour.
template <Lanes F>
void split_block(const Frame& frame, int slot, int sample_count, ColorBuffer& colors) {
  BlockKind& kind = colors.kinds.at[slot];
  if (kind == BlockKind::split) return;
  const Vec4<F> color =
      kind == BlockKind::empty ? broadcast<F>(frame.backdrop.color) : load<F>(colors.samples[0], slot);
  for (int s = 0; s < sample_count; ++s) store(colors.samples[s], slot, color);
  kind = BlockKind::split;
}

/// Lists the fragments in the scissor that lie before the opaque ones, from triangle `begin` on. Returns the first
/// triangle that did not fit, or else the end of the tile's list.
template <Lanes F>
TESSERA_STAGE int gather_layers(const TileTriangles& __restrict tile, int begin, const Visibility& visibility,
                                Layers& layers) {
  int end = tile.blended_end;
  layers.count = 0;
  for_each_block<F>(tile.scissor, [&](int slot) { store(layers.first.at + slot, Int<F>(kNoLayer)); });
  walk_triangles<F>(tile, begin, end, [&](int triangle, int slot, const BlockCoverage<F>& block) {
    if (triangle >= end) return;
    Int<F> samples = 0;
    float depths[kMaxSamples][kLanes<F>];
    for (int s = 0; s < tile.samples.count; ++s) {
      store(depths[s], block.depth(s));
      samples = samples | sample_bit<F>(block.covers(s) && block.depth(s) > load<F>(visibility.depth[s].at + slot), s);
    }
    for (std::uint32_t lanes = lane_bits(samples > 0 && lies_in<F>(tile.scissor, slot)); lanes != 0;) {
      const int lane = pop_lane(lanes);
      Layer layer = {slot + lane, triangle, LaneArray<F>(samples).lane[lane], kNoLayer, {}, block.depth_error()};
      for (int s = 0; s < tile.samples.count; ++s) layer.depth[s] = depths[s][lane];
      if (layers.count < Layers::kCapacity) {
        add_layer(layers, layer);
      } else {
        end = triangle;
      }
    }
  });
  return end;
}

/// Finds each layer's colour, a batch at a time. `shade(fragments)` fills `work.batch`.
template <Lanes F, Probe P, class Shade>
void shade_layers(const TileTriangles& tile, Workspace& work, Shade shade) {
  Layers& layers = *work.layers;
  Fragments& batch = work.fragments;
  for (int first = 0, count = 0; first < layers.count; first += count) {
    batch.draw = tile.triangles[layers.at[first].triangle].draw;
    for (count = 0; count < min(kBatchCapacity<P>, layers.count - first); ++count) {
      const Layer& layer = layers.at[first + count];
      if (tile.triangles[layer.triangle].draw != batch.draw) break;
      batch.slot[count] = layer.slot;
      batch.triangle[count] = layer.triangle;
      batch.samples[count] = layer.samples;
    }
    batch.aligned = 0;
    pad_batch<F>(batch, count);
    shade(batch);
    for (int i = 0; i < count; ++i) {
      layers.at[first + i].color = with_w(load<float>(work.batch.radiance, i), work.batch.surface.opacity.at[i]);
    }
  }
}

template <Lanes F, Probe P>
TESSERA_STAGE void blend_layers(const Frame& __restrict frame, const TileTriangles& __restrict tile, Workspace& work,
                                P probe) {
  Layers& layers = *work.layers;
  for_each_block<F>(tile.scissor, [&](int block) {
    std::uint32_t lanes = lane_bits(load<F>(layers.first.at + block) != kNoLayer);
    if (lanes == 0) return;
    split_block<F>(frame, block, tile.samples.count, work.colors);
    count_blended_pixels(work.tally, block, lanes);
    while (lanes != 0) {
      const int slot = block + pop_lane(lanes);
      for (int s = 0; s < tile.samples.count; ++s) {
        Float4 color = load<float>(work.colors.samples[s], slot);
        for (int i = 0, count = order_layers(layers, slot, s); i < count; ++i) {
          probe.pixel(tile.origin.x + pixel_of(slot).x, tile.origin.y + pixel_of(slot).y);
          probe.stage("blend", s);
          color = blend_over(color, layers.at[layers.order[i]].color, probe);
        }
        store(work.colors.samples[s], slot, color);
      }
    }
  });
  work.tally.fragments += layers.count;
}

/// The first or the second half of an area, cut across its longer side.
inline Rect half_of(const Rect& area, bool second) {
  const int width = area.width > area.height ? area.width / 2 : 0;
  const int height = area.width > area.height ? 0 : area.height / 2;
  if (second) return {area.x + width, area.y + height, area.width - width, area.height - height};
  return {area.x, area.y, width > 0 ? width : area.width, height > 0 ? height : area.height};
}

/// An area whose layers do not fit is done in halves. A single pixel with too many blends them a listful at a time.
template <Lanes F, Probe P, class Shade>
void blend_in_depth_order(const Frame& frame, TileTriangles tile, Workspace& work, Shade shade, P probe) {
  const Rect area = tile.scissor;
  for (int begin = tile.masked_end; begin < tile.blended_end;) {
    begin = gather_layers<F>(tile, begin, work.visibility, *work.layers);
    if (begin < tile.blended_end && area.width * area.height > 1) {
      for (int half = 0; half < 2; ++half) {
        tile.scissor = half_of(area, half == 1);
        blend_in_depth_order<F>(frame, tile, work, shade, probe);
      }
      return;
    }
    shade_layers<F, P>(tile, work, shade);
    blend_layers<F>(frame, tile, work, probe);
  }
}

}  // namespace tessera::inline TESSERA_ISA
