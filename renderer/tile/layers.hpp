#pragma once

#include <tessera/rasterizer/coverage/visibility.hpp>

namespace tessera {

/// A transparent fragment that waits to be blended.
struct Layer {
  std::int32_t slot, triangle, samples;
  std::int32_t next;  ///< The pixel's next layer in the order of submission, or kNoLayer.
  float depth[kMaxSamples];
  float depth_error;  ///< How far rounding may have moved those depths.
  Float4 color;       ///< Radiance and opacity, once it is shaded.
};
inline constexpr std::int32_t kNoLayer = -1;

/// A list of layers for each pixel of a part of a tile: an A-buffer (Carpenter 1984). Its size is fixed.
struct Layers {
  static constexpr int kCapacity = 8 * kTilePixels;

  int count;
  Layer at[kCapacity];
  Plane<std::int32_t> first, last;
  /// One sample's layers while they are sorted.
  std::int32_t order[kCapacity], spare[kCapacity];
  /// For `arrives_in_depth_order`.
  Plane<float> nearest[kMaxSamples];
};

inline namespace TESSERA_ISA {

/// Layers that lie in one plane differ only by rounding. They keep the order of submission, and so show no stripes.
template <Lanes F>
Mask<F> is_clearly_behind(F depth, F depth_error, F other_depth) {
  return depth + depth_error < other_depth;
}

inline void add_layer(Layers& layers, const Layer& layer) {
  std::int32_t& last = layers.last.at[layer.slot];
  (layers.first.at[layer.slot] == kNoLayer ? layers.first.at[layer.slot] : layers.at[last].next) = layers.count;
  last = layers.count;
  layers.at[layers.count++] = layer;
}

/// A stable merge sort, from far to near. The library's would not do: with a tolerance, the result depends on which
/// pairs are compared.
inline void sort_layers(Layers& layers, int sample, int begin, int end) {
  if (end - begin < 2) return;
  const int middle = (begin + end) / 2;
  sort_layers(layers, sample, begin, middle);
  sort_layers(layers, sample, middle, end);
  const auto is_behind = [&](int a, int b) {
    const Layer& layer = layers.at[layers.order[a]];
    return is_clearly_behind(layer.depth[sample], layer.depth_error, layers.at[layers.order[b]].depth[sample]);
  };
  for (int to = begin, left = begin, right = middle; to < end; ++to) {
    const bool takes_right = left == middle || (right < end && is_behind(right, left));
    layers.spare[to] = layers.order[takes_right ? right++ : left++];
  }
  for (int i = begin; i < end; ++i) layers.order[i] = layers.spare[i];
}

/// Puts the layers that cover a sample into `order`, from far to near. Returns how many there are.
inline int order_layers(Layers& layers, int slot, int sample) {
  int count = 0;
  for (int i = layers.first.at[slot]; i != kNoLayer; i = layers.at[i].next) {
    if (((layers.at[i].samples >> sample) & 1) != 0) layers.order[count++] = i;
  }
  sort_layers(layers, sample, 0, count);
  return count;
}

}  // namespace TESSERA_ISA
}  // namespace tessera
