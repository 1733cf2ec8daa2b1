#include <algorithm>
#include <bit>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/light/prefiltered_maps.hpp>

namespace tessera {
namespace {

constexpr int kBlurBlockSide = OctahedralBlock::kSide;

/// A level's texels are finer than its lobe. The last serves as the irradiance, where a sun has a sharp terminator.
std::vector<Vec2<int>> level_sizes(int source_height) {
  const int mirror = static_cast<int>(std::bit_ceil(std::clamp(source_height, 256, 1024) + 0U));
  std::vector<Vec2<int>> sizes;
  for (const int side : {mirror, std::min(mirror / 2, 256), 128, 64, 64, 32, 32, 32, 64}) sizes.push_back({side, side});
  return sizes;
}

/// The chord from a block's axis to the farthest of its texels.
float block_spread(const OctahedralBlock& block, Float3& axis) {
  const auto direction = [&](float x, float y) {
    return octahedral_direction(Float2{to_float(block.x) + x, to_float(block.y) + y} * (1 / to_float(block.map_size)));
  };
  constexpr float kSide = kBlurBlockSide;
  axis = direction(kSide / 2, kSide / 2);
  float spread = 0;
  for (const float y : {0.0F, kSide}) {
    for (const float x : {0.0F, kSide}) spread = max(spread, length(direction(x, y) - axis));
  }
  return spread;
}

/// The texel that a place in the border copies: an octahedral map folds over at the middle of each edge.
Vec2<int> folded(Vec2<int> place, int size) {
  const int last = size - 1;
  if (place.y < 0 || place.y > last) place = {last - place.x, std::clamp(place.y, 0, last)};
  if (place.x < 0 || place.x > last) place = {std::clamp(place.x, 0, last), last - place.y};
  return place;
}

}  // namespace

PrefilteredMaps::PrefilteredMaps(const FloatImage& picture, const FloatChain& equirectangular, Isa isa,
                                 std::span<const float> grey_blurs)
    : UnfinishedChain{make_for_lookups},
      equirectangular_(equirectangular),
      isa_(isa),
      maps_(level_sizes(to_int(equirectangular.levels[0].height))),
      grey_blurs_(grey_blurs),
      is_readable_(maps_.texel_count()) {
  if (grey_blurs.empty()) tree_.emplace(picture);
  for (int level = 0; level <= chain().last_level; ++level) {
    const std::size_t across = maps_.size(level).x / kBlurBlockSide;
    blocks_.emplace_back(across * across);
  }
}

void PrefilteredMaps::finish() {
  if (is_finished()) return;
  parallel_for(chain().last_level + 1, [&](int level) {
    const int size = maps_.size(level).x;
    parallel_for(size / kBlurBlockSide, [&](int row) {
      for (int x = 0; x < size; x += kBlurBlockSide) need_block(level, {x, row * kBlurBlockSide});
    });
  });
  tree_.reset();
  is_finished_ = true;
}

int PrefilteredMaps::blocks_made() const {
  std::ptrdiff_t made = 0;
  for (const std::vector<Once>& level : blocks_) made += std::ranges::count_if(level, &Once::is_done);
  return static_cast<int>(made);
}

std::vector<float> PrefilteredMaps::grey_blurs() {
  finish();
  std::vector<float> blurs;
  for (int level = 1; level <= chain().last_level; ++level) {
    const int size = maps_.size(level).x;
    for (int i = 0; i < size * size; ++i) blurs.push_back(maps_.at(level, i % size, i / size).x);
  }
  return blurs;
}

void PrefilteredMaps::copy_grey_blur(int level, OctahedralBlock& block) const {
  int first = block.y * block.map_size + block.x;
  for (int finer = 1; finer < level; ++finer) first += maps_.size(finer).x * maps_.size(finer).y;
  for (int i = 0; i < kBlurBlockSide * kBlurBlockSide; ++i) {
    const float grey = grey_blurs_[first + i / kBlurBlockSide * block.map_size + i % kBlurBlockSide];
    block.texels[i] = {grey, grey, grey, 1};
  }
}

void PrefilteredMaps::make_for_lookups(UnfinishedChain& chain, const std::int32_t* upper_left, int count) {
  auto& maps = static_cast<PrefilteredMaps&>(chain);
  const std::atomic<bool>* is_readable = maps.is_readable_.data();
  for (int i = 0; i < count; ++i) {
    if (!is_readable[upper_left[i]].load(std::memory_order_acquire)) maps.make_around(upper_left[i]);
  }
}

void PrefilteredMaps::make_around(std::int32_t upper_left) {
  int level = chain().last_level;
  while (chain().levels[level].first > upper_left) --level;
  const MipLevel& shape = chain().levels[level];
  const int x = (upper_left - shape.first) % shape.pitch - 1;
  const int y = (upper_left - shape.first) / shape.pitch - 1;
  for (int i = 0; i < 4; ++i) need_block(level, folded({x + i % 2, y + i / 2}, maps_.size(level).x));
  is_readable_[upper_left].store(true, std::memory_order_release);
}

void PrefilteredMaps::need_block(int level, Vec2<int> texel) {
  const Vec2<int> block = {texel.x / kBlurBlockSide, texel.y / kBlurBlockSide};
  blocks_[level][block.y * (maps_.size(level).x / kBlurBlockSide) + block.x].run([&] {
    make_block(level, {block.x * kBlurBlockSide, block.y * kBlurBlockSide});
  });
}

void PrefilteredMaps::make_block(int level, Vec2<int> corner) {
  const TableKernels& kernel = kernels<TableKernels>(isa_);
  const int size = maps_.size(level).x;
  OctahedralBlock block = {corner.x, corner.y, size, {}};
  if (level == 0) {
    kernel.resample_environment(equirectangular_, block);
  } else if (!tree_) {
    copy_grey_blur(level, block);
  } else {
    const float alpha = square(to_float(level) / to_float(chain().last_level));
    Float3 axis;
    const float spread = block_spread(block, axis);
    const std::vector<LightPatch> patches = tree_->cut(axis, spread, alpha);
    kernel.blur_environment(patches.data(), static_cast<int>(patches.size()), alpha, block);
  }
  for (int y = 0; y < kBlurBlockSide; ++y) {
    std::copy_n(block.texels + y * kBlurBlockSide, kBlurBlockSide, &maps_.at(level, corner.x, corner.y + y));
  }

  const auto copy_if_ours = [&](Vec2<int> border) {
    const Vec2<int> from = folded(border, size);
    if ((from.x & -kBlurBlockSide) != corner.x || (from.y & -kBlurBlockSide) != corner.y) return;
    maps_.at(level, border.x, border.y) = maps_.at(level, from.x, from.y);
  };
  if (std::min(corner.x, corner.y) > 0 && std::max(corner.x, corner.y) + kBlurBlockSide < size) return;
  for (int along = -1; along <= size; ++along) {
    for (const int edge : {-1, size}) {
      copy_if_ours({along, edge});
      copy_if_ours({edge, along});
    }
  }
}

}  // namespace tessera
