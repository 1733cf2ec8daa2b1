#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/shading/texture/block_compression.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>
#include <tessera/shading/texture/texel_planes.hpp>

namespace tessera {
namespace {

constexpr int kRowsPerTask = 32;

using Row = std::vector<Texel>;

/// Reads and writes whole rows of one level. Rows -1 and `height` are the border.
class Level {
 public:
  Level(Buffer<Texel>& texels, const MipLevel& level, Wrap wrap_u)
      : width(static_cast<int>(level.width)),
        height(static_cast<int>(level.height)),
        origin_(&texels[level.first + kTexelRowPitch]),
        pitch_(level.pitch),
        repeats_(wrap_u == Wrap::repeat) {}

  /// Returns the row's first texel, inside `scratch`.
  const Texel* read_row(int y, Row& scratch) const {
    scratch.resize(width + 1 + kTexelRowPitch);
    for (int x = 0; x <= width; x += kTexelStripWidth) std::memcpy(&scratch[x], strip_row(x, y), kStripRowBytes);
    return &scratch[1];
  }

  /// `make(row)` fills `width` texels. A mirrored texture meets its own edge, just as a clamped one does.
  template <class Make>
  void write_row(int y, Row& scratch, Make make) const {
    scratch.resize(width + 1 + kTexelRowPitch);
    make(&scratch[1]);
    scratch[0] = scratch[repeats_ ? width : 1];
    scratch[width + 1] = scratch[repeats_ ? 1 : width];
    for (int x = 0; x <= width; x += kTexelStripWidth) std::memcpy(strip_row(x, y), &scratch[x], kStripRowBytes);
  }

  /// Calls `make(y, row)` for each row. Each task has its own copy of `make`.
  template <class Make>
  void write_rows(const Make& make) const {
    parallel_for((height + kRowsPerTask - 1) / kRowsPerTask, [&](int task) {
      Make own = make;
      Row scratch;
      for (int y = task * kRowsPerTask; y < std::min(height, (task + 1) * kRowsPerTask); ++y) {
        write_row(y, scratch, [&](Texel* row) { own(y, row); });
      }
    });
  }

  int width, height;

 private:
  static constexpr std::size_t kStripRowBytes = kTexelRowPitch * sizeof(Texel);

  Texel* strip_row(int x, int y) const { return origin_ + (x / kTexelStripWidth * pitch_ + y * kTexelRowPitch); }

  Texel* origin_;
  int pitch_;
  bool repeats_;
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
  level.write_rows([&](int y, Texel* row) {
    std::fill_n(row, level.width, Texel{});
    for (std::size_t c = 0; c < tables.size(); ++c) {
      decode_channel(recipe.sources[c], tables[c].data(), y, static_cast<int>(c), row);
    }
    if (recipe.is_normal) std::for_each_n(row, level.width, normalize_texel);
    if (recipe.weighted_by_alpha) std::for_each_n(row, level.width, weight_by_alpha);
  });
}

/// The mean of 2x2 texels, all four channels in one 64-bit word. Two 15-bit numbers add without a carry.
void halve_even(const Level& from, const Level& to) {
  constexpr std::uint64_t kOnes = 0x0001000100010001;
  const auto word = [](const Texel& texel) { return std::bit_cast<std::uint64_t>(texel); };
  const auto half = [](std::uint64_t sum) { return (sum >> 1) & (0x7FFF * kOnes); };
  to.write_rows([&, first = Row(), second = Row()](int y, Texel* row) mutable {
    const Texel* upper = from.read_row(2 * y, first);
    const Texel* lower = from.read_row(2 * y + 1, second);
    for (int x = 0; x < to.width; ++x, upper += 2, lower += 2) {
      // Rounding down across and up downwards keeps the mean.
      row[x] = std::bit_cast<Texel>(
          half(half(word(upper[0]) + word(upper[1])) + half(word(lower[0]) + word(lower[1])) + kOnes));
    }
  });
}

/// The mean over the texel's exact footprint, for sides that do not halve evenly.
void halve_by_area(const Level& from, const Level& to) {
  const auto overlap = [](std::int64_t small, int to_size, std::int64_t large, int from_size) {
    return std::min((small + 1) * to_size, (large + 1) * from_size) - std::max(small * to_size, large * from_size);
  };
  const std::int64_t area = std::int64_t{from.width} * from.height;
  to.write_rows([&, scratch = Row()](int y, Texel* row) mutable {
    std::vector<std::array<std::int64_t, 4>> sums(to.width);
    for (int v = y * from.height / to.height; v * to.height < (y + 1) * from.height; ++v) {
      const Texel* finer = from.read_row(v, scratch);
      for (int x = 0; x < to.width; ++x) {
        for (int u = x * from.width / to.width; u * to.width < (x + 1) * from.width; ++u) {
          const std::int64_t weight = overlap(u, to.width, x, from.width) * overlap(v, to.height, y, from.height);
          for (int c = 0; c < 4; ++c) sums[x][c] += weight * finer[u].channel[c];
        }
      }
    }
    for (int x = 0; x < to.width; ++x) {
      for (int c = 0; c < 4; ++c) row[x].channel[c] = static_cast<std::uint16_t>((sums[x][c] + area / 2) / area);
    }
  });
}

void fill_border_rows(const Level& level, Wrap wrap_v) {
  Row from;
  Row to;
  const auto copy = [&](int from_y, int to_y) {
    level.write_row(to_y, to, [&](Texel* row) { std::copy_n(level.read_row(from_y, from), level.width, row); });
  };
  const int top = wrap_v == Wrap::repeat ? level.height - 1 : 0;
  copy(top, -1);
  copy(level.height - 1 - top, level.height);
}

}  // namespace

PlaneLayout lay_out_plane(Vec2<int> size) {
  PlaneLayout layout;
  for (const auto [width, height] : mip_sizes(size)) {
    const int pitch = kTexelRowPitch * (height + 2);
    layout.levels.push_back({to_float(width), to_float(height), pitch, layout.texel_count});
    layout.texel_count += pitch * (width / kTexelStripWidth + 1);
  }
  layout.levels.push_back(layout.levels.back());
  return layout;
}

Buffer<Texel> build_plane(PlaneRecipe recipe) {
  if (recipe.compression != Compression::none) {
    const auto decoded =
        std::make_shared<const TextureImage>(compression_round_trip(*recipe.sources[0].image, recipe.compression));
    for (int c = 0; c < 3; ++c) recipe.sources[c].image = decoded;
  }
  const TextureImage& image = *recipe.sources[0].image;
  const auto [levels, texel_count] = lay_out_plane({image.width, image.height});
  Buffer<Texel> texels(texel_count);
  for (std::size_t index = 0; index + 1 < levels.size(); ++index) {
    const Level level(texels, levels[index], recipe.wrap_u);
    if (index == 0) {
      decode_top_level(recipe, level);
    } else {
      const Level finer(texels, levels[index - 1], recipe.wrap_u);
      const bool even = finer.width % 2 == 0 && finer.height % 2 == 0;
      (even ? halve_even : halve_by_area)(finer, level);
    }
    fill_border_rows(level, recipe.wrap_v);
  }
  return texels;
}

}  // namespace tessera
