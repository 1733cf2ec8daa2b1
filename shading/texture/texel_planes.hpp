#pragma once

#include <memory>
#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/platform/buffer.hpp>
#include <tessera/shading/options.hpp>
#include <tessera/shading/texture/texture.hpp>

namespace tessera {

/// Where a channel of a plane comes from.
struct ChannelSource {
  std::shared_ptr<const TextureImage> image;
  int channel = 0;
  bool srgb = false;

  bool operator==(const ChannelSource&) const = default;
};

/// Everything that decides a plane's texels. Materials with equal recipes share them.
struct PlaneRecipe {
  std::vector<ChannelSource> sources;  ///< Up to four, all of one size.
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  /// The first three are a normal. It is stored at unit length, so that any shortening is filtering's.
  bool is_normal = false;
  Compression compression = Compression::none;
  /// The first three are a colour, and the fourth its alpha. See kLeastColorWeight.
  bool weighted_by_alpha = false;

  bool operator==(const PlaneRecipe&) const = default;
};

struct PlaneLayout {
  std::vector<MipLevel> levels;  ///< The last one comes twice.
  std::int32_t texel_count = 0;
};

PlaneLayout lay_out_plane(Vec2<int> size);

/// Decodes the sources to linear values and builds their mip chain.
Buffer<Texel> build_plane(PlaneRecipe recipe);

}  // namespace tessera
