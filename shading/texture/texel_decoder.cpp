#include <algorithm>
#include <cmath>
#include <utility>

#include <tessera/core/exact_double.hpp>
#include <tessera/shading/brdf/table_kernels.hpp>
#include <tessera/shading/texture/block_compression.hpp>
#include <tessera/shading/texture/texel_decoder.hpp>

namespace tessera {
namespace {

/// The texel value of each stored value.
template <int kValues, bool kSrgb>
const std::uint16_t* decoding_table() {
  static const std::array<std::uint16_t, kValues> kTable = [] {
    std::array<std::uint16_t, kValues> table{};
    for (int i = 0; i < kValues; ++i) {
      const double stored = static_cast<double>(i) / (kValues - 1);
      table[i] =
          static_cast<std::uint16_t>(std::floor((kSrgb ? exact::srgb_to_linear(stored) : stored) * kTexelOne + 0.5));
    }
    return table;
  }();
  return kTable.data();
}

}  // namespace

TexelDecoder::Channel TexelDecoder::constant(const std::uint16_t& value) {
  static constexpr std::uint8_t kFirstEntry = 0;
  return {&kFirstEntry, nullptr, 0, &value};
}

TexelDecoder::Channel TexelDecoder::channel_of(const ChannelSource& source) {
  static constexpr std::uint16_t kOpaque = kTexelOne;
  const TextureImage& image = *source.image;
  const int sample = image.sample_of(source.channel);
  const std::size_t stride = image.channels;
  if (sample < 0) return constant(kOpaque);
  if (image.samples16.empty()) {
    return {&image.samples8[sample], nullptr, stride,
            source.srgb ? decoding_table<256, true>() : decoding_table<256, false>()};
  }
  return {nullptr, &image.samples16[sample], stride,
          source.srgb ? decoding_table<65536, true>() : decoding_table<65536, false>()};
}

TexelDecoder::TexelDecoder(PlaneRecipe recipe, Isa isa) : recipe_(std::move(recipe)), isa_(isa) {
  static constexpr std::uint16_t kUnused = 0;
  if (recipe_.compression != Compression::none) {
    const auto decoded =
        std::make_shared<const TextureImage>(compression_round_trip(*recipe_.sources[0].image, recipe_.compression));
    for (int c = 0; c < 3; ++c) recipe_.sources[c].image = decoded;
  }
  channels_.fill(constant(kUnused));
  std::ranges::transform(recipe_.sources, channels_.begin(), channel_of);
}

void TexelDecoder::look_up(int x, int y, int count, Texel* texels) const {
  const std::size_t first = static_cast<std::size_t>(y) * recipe_.size().x + x;
  const auto is_deep = [](const Channel& channel) { return channel.samples16 != nullptr; };
  if (std::ranges::any_of(channels_, is_deep)) {
    for (int c = 0; c < 4; ++c) {
      const Channel from = channels_[c];
      for (int i = 0; i < count; ++i) {
        const std::size_t at = (first + i) * from.stride;
        texels[i].channel[c] = from.table[is_deep(from) ? from.samples16[at] : from.samples8[at]];
      }
    }
    return;
  }
  // The usual case, a whole texel at a time.
  const Channel r = channels_[0];
  const Channel g = channels_[1];
  const Channel b = channels_[2];
  const Channel a = channels_[3];
  for (std::size_t n = first; n < first + count; ++n) {
    texels[n - first] = {{r.table[r.samples8[n * r.stride]], g.table[g.samples8[n * g.stride]],
                          b.table[b.samples8[n * b.stride]], a.table[a.samples8[n * a.stride]]}};
  }
}

void TexelDecoder::condition(Texel* texels, int count) const {
  if (recipe_.is_normal) kernels<TableKernels>(isa_).normalize_texels(texels, count);
  if (recipe_.weighted_by_alpha) kernels<TableKernels>(isa_).weight_texels(texels, count);
}

}  // namespace tessera
