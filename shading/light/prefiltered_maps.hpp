#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include <tessera/core/isa_kinds.hpp>
#include <tessera/core/platform/once.hpp>
#include <tessera/shading/light/light_tree.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

/// An environment, blurred for evenly spaced roughness into octahedral maps. They are made in blocks, each when a
/// lookup first reads it.
class PrefilteredMaps : public UnfinishedChain {
 public:
  /// `equirectangular` holds the picture, and must outlive this. So must `grey_blurs`. If there are any, `picture` may
  /// be empty.
  PrefilteredMaps(const FloatImage& picture, const FloatChain& equirectangular, Isa isa,
                  std::span<const float> grey_blurs);

  FloatChain chain() const { return maps_.chain(); }
  /// Makes the blocks that are still missing. Call between frames.
  void finish();
  bool is_finished() const { return is_finished_; }
  int blocks_made() const;
  /// For a grey picture, one channel of each level but the mirror, in rows. Given these, new maps need blur nothing.
  std::vector<float> grey_blurs();

 private:
  static void make_for_lookups(UnfinishedChain& chain, const std::int32_t* upper_left, int count);
  void make_around(std::int32_t upper_left);
  /// Of the block that holds this texel.
  void need_block(int level, Vec2<int> texel);
  void make_block(int level, Vec2<int> corner);
  void copy_grey_blur(int level, OctahedralBlock& block) const;

  FloatChain equirectangular_;
  Isa isa_;
  FloatPyramid maps_;
  std::span<const float> grey_blurs_;
  std::optional<LightTree> tree_;
  bool is_finished_ = false;
  std::vector<std::vector<Once>> blocks_;  ///< By level.
  /// By texel: whether it and its neighbours to the right and below are made.
  std::vector<std::atomic<bool>> is_readable_;
};

}  // namespace tessera
