#pragma once

#include <array>
#include <memory>
#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/options.hpp>
#include <tessera/shading/texture/texture.hpp>

namespace tessera {

/// Where a channel of a plane comes from.
struct ChannelSource {
  std::shared_ptr<const TextureImage> image;
  int channel = 0;
  bool srgb = false;

  auto operator<=>(const ChannelSource&) const = default;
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

  Vec2<int> size() const { return {sources[0].image->width, sources[0].image->height}; }
  auto operator<=>(const PlaneRecipe&) const = default;
};

/// Turns the values that a plane's images store into linear texels.
class TexelDecoder {
 public:
  TexelDecoder(PlaneRecipe recipe, Isa isa);

  const PlaneRecipe& recipe() const { return recipe_; }
  /// Looks up `count` texels, from (x, y) to the right.
  void look_up(int x, int y, int count, Texel* texels) const;
  /// Then makes normals unit length, or weights colours by their alpha. It works on whole groups of kTexelGroup.
  void condition(Texel* texels, int count) const;

 private:
  /// Texel number n has the value `table[samples[n * stride]]`.
  struct Channel {
    const std::uint8_t* samples8;
    const std::uint16_t* samples16;
    std::size_t stride;
    const std::uint16_t* table;
  };

  static Channel constant(const std::uint16_t& value);
  static Channel channel_of(const ChannelSource& source);

  PlaneRecipe recipe_;
  Isa isa_;
  std::array<Channel, 4> channels_;
};

}  // namespace tessera
