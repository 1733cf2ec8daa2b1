#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/parallel.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/shading/block_compression.hpp>
#include <tessera/shading/float_pyramid.hpp>
#include <tessera/shading/texel_planes.hpp>

namespace tessera {
namespace {

constexpr int kRowsPerTask = 32;

class Level {
 public:
  Level(Buffer<Texel>& texels, const MipLevel& level)
      : width(level.pitch - 2),
        height(static_cast<int>(level.height)),
        origin_(&texels[level.first + level.pitch + 1]) {}

  Texel* row(int y) const { return origin_ + static_cast<std::ptrdiff_t>(y) * (width + 2); }

  template <class Function>
  void for_each_row(Function function) const {
    parallel_for((height + kRowsPerTask - 1) / kRowsPerTask, [&](int task) {
      for (int y = task * kRowsPerTask; y < std::min(height, (task + 1) * kRowsPerTask); ++y) function(y);
    });
  }

  int width, height;

 private:
  Texel* origin_;
};

/// The texel value of each stored value.
std::vector<std::uint16_t> decoding_table(const ChannelSource& source) {
  std::vector<std::uint16_t> table(source.image->samples16.empty() ? 256 : 65536);
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double stored = static_cast<double>(i) / static_cast<double>(table.size() - 1);
    table[i] = static_cast<std::uint16_t>(
        std::floor((source.srgb ? exact::srgb_to_linear(stored) : stored) * kTexelOne + 0.5));
  }
  return table;
}

void decode_channel(const ChannelSource& source, const std::uint16_t* table, int y, int channel, Texel* row) {
  const TextureImage& image = *source.image;
  const int sample = image.sample_of(source.channel);
  const int width = image.width;
  const std::size_t stride = image.channels;
  const auto decode = [&](const auto& samples) {
    const auto* from = &samples[stride * y * width + sample];
    for (int x = 0; x < width; ++x) row[x].channel[channel] = table[from[x * stride]];
  };
  if (sample < 0) {
    for (int x = 0; x < width; ++x) row[x].channel[channel] = kTexelOne;
  } else if (image.samples16.empty()) {
    decode(image.samples8);
  } else {
    decode(image.samples16);
  }
}

void store_rgb(Texel& texel, const Float3& value) {
  texel.channel[0] = static_cast<std::uint16_t>(to_int(value.x + 0.5F));
  texel.channel[1] = static_cast<std::uint16_t>(to_int(value.y + 0.5F));
  texel.channel[2] = static_cast<std::uint16_t>(to_int(value.z + 0.5F));
}

Float3 rgb_of(const Texel& texel) {
  return {to_float(texel.channel[0]), to_float(texel.channel[1]), to_float(texel.channel[2])};
}

void normalize_texel(Texel& texel) {
  const Float3 zero = splat<float>(kTexelOne / 2.0F);
  store_rgb(texel, zero + normalize(rgb_of(texel) - zero) * zero.x);
}

void weight_by_alpha(Texel& texel) {
  const float alpha = to_float(texel.channel[3]) * (1.0F / kTexelOne);
  store_rgb(texel, rgb_of(texel) * ((alpha + kLeastColorWeight) * (1 / (1 + kLeastColorWeight))));
}

void decode_top_level(const PlaneRecipe& recipe, const Level& level) {
  std::vector<std::vector<std::uint16_t>> tables;
  for (const ChannelSource& source : recipe.sources) tables.push_back(decoding_table(source));
  level.for_each_row([&](int y) {
    Texel* row = level.row(y);
    std::fill_n(row, level.width, Texel{});
    for (std::size_t c = 0; c < tables.size(); ++c) {
      decode_channel(recipe.sources[c], tables[c].data(), y, static_cast<int>(c), row);
    }
    if (recipe.is_normal) std::for_each_n(row, level.width, normalize_texel);
    if (recipe.weighted_by_alpha) std::for_each_n(row, level.width, weight_by_alpha);
  });
}

/// The mean of 2x2 texels, all four channels in one 64-bit word. Two 15-bit numbers add without a carry.
void halve_even(const Level& from, const Level& to, int y) {
  constexpr std::uint64_t kOnes = 0x0001000100010001;
  const auto word = [](const Texel& texel) { return std::bit_cast<std::uint64_t>(texel); };
  const auto half = [](std::uint64_t sum) { return (sum >> 1) & (0x7FFF * kOnes); };
  const Texel* upper = from.row(2 * y);
  const Texel* lower = from.row(2 * y + 1);
  Texel* row = to.row(y);
  for (int x = 0; x < to.width; ++x, upper += 2, lower += 2) {
    // Rounding down across and up downwards keeps the mean.
    row[x] = std::bit_cast<Texel>(
        half(half(word(upper[0]) + word(upper[1])) + half(word(lower[0]) + word(lower[1])) + kOnes));
  }
}

/// The mean over the texel's exact footprint, for sides that do not halve evenly.
void halve_by_area(const Level& from, const Level& to, int y) {
  const auto overlap = [](std::int64_t small, int to_size, std::int64_t large, int from_size) {
    return std::min((small + 1) * to_size, (large + 1) * from_size) - std::max(small * to_size, large * from_size);
  };
  const std::int64_t area = std::int64_t{from.width} * from.height;
  for (int x = 0; x < to.width; ++x) {
    std::array<std::int64_t, 4> sum{};
    for (int v = y * from.height / to.height; v * to.height < (y + 1) * from.height; ++v) {
      for (int u = x * from.width / to.width; u * to.width < (x + 1) * from.width; ++u) {
        const std::int64_t weight = overlap(u, to.width, x, from.width) * overlap(v, to.height, y, from.height);
        for (int c = 0; c < 4; ++c) sum[c] += weight * from.row(v)[u].channel[c];
      }
    }
    for (int c = 0; c < 4; ++c) to.row(y)[x].channel[c] = static_cast<std::uint16_t>((sum[c] + area / 2) / area);
  }
}

/// A mirrored texture meets its own edge, just as a clamped one does.
void fill_border(const Level& level, Wrap wrap_u, Wrap wrap_v) {
  const int left = wrap_u == Wrap::repeat ? level.width - 1 : 0;
  for (int y = 0; y < level.height; ++y) {
    level.row(y)[-1] = level.row(y)[left];
    level.row(y)[level.width] = level.row(y)[level.width - 1 - left];
  }
  const int top = wrap_v == Wrap::repeat ? level.height - 1 : 0;
  std::copy_n(level.row(top) - 1, level.width + 2, level.row(-1) - 1);
  std::copy_n(level.row(level.height - 1 - top) - 1, level.width + 2, level.row(level.height) - 1);
}

}  // namespace

Buffer<Texel> build_plane(PlaneRecipe recipe) {
  if (recipe.compression != Compression::none) {
    const auto decoded =
        std::make_shared<const TextureImage>(compression_round_trip(*recipe.sources[0].image, recipe.compression));
    for (int c = 0; c < 3; ++c) recipe.sources[c].image = decoded;
  }
  const TextureImage& image = *recipe.sources[0].image;
  std::vector<MipLevel> levels;
  Buffer<Texel> texels(lay_out_levels(mip_sizes({image.width, image.height}), levels));
  for (std::size_t index = 0; index + 1 < levels.size(); ++index) {
    const Level level(texels, levels[index]);
    if (index == 0) {
      decode_top_level(recipe, level);
    } else {
      const Level finer(texels, levels[index - 1]);
      const bool even = finer.width % 2 == 0 && finer.height % 2 == 0;
      level.for_each_row([&](int y) { (even ? halve_even : halve_by_area)(finer, level, y); });
    }
    fill_border(level, recipe.wrap_u, recipe.wrap_v);
  }
  return texels;
}

}  // namespace tessera
