#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>
#include <tessera/shading/texture/texel_planes.hpp>

namespace tessera {
namespace {

constexpr int kRowsPerBand = 32;

/// A row of texels, from -1 to beyond the width: there is room for the border, and for whole strips and groups.
class TexelBuffer {
 public:
  explicit TexelBuffer(int width) : texels_(1 + width + std::max(kTexelRowPitch, kTexelGroup)) {}

  Texel* row() { return &texels_[1]; }

 private:
  std::vector<Texel> texels_;
};

/// Reads the rows of level 0 from the images.
struct DecodedLevel {
  const TexelDecoder& decoder;
  int width, height;

  void read_row(int y, Texel* row) const {
    decoder.look_up(0, y, width, row);
    decoder.condition(row, width);
  }
};

/// Reads and writes whole rows of one level of a plane.
class StoredLevel {
 public:
  StoredLevel(Texel* texels, const MipLevel& level, const PlaneRecipe& recipe)
      : width(static_cast<int>(level.width)),
        height(static_cast<int>(level.height)),
        origin_(texels + level.first + kTexelRowPitch),
        pitch_(level.pitch),
        wrap_u_(recipe.wrap_u),
        wrap_v_(recipe.wrap_v) {}

  void read_row(int y, Texel* row) const {
    for (int x = 0; x <= width; x += kTexelStripWidth) std::memcpy(row + x - 1, strip_row(x, y), kStripRowBytes);
  }

  /// Also writes the row's copies in the border.
  void write_row(int y, Texel* row) const {
    for (const int x : {-1, width}) row[x] = row[across_border(x, width, wrap_u_)];
    for (const int copy : {y, -1, height}) {
      if (across_border(copy, height, wrap_v_) != y) continue;
      for (int x = 0; x <= width; x += kTexelStripWidth) std::memcpy(strip_row(x, copy), row + x - 1, kStripRowBytes);
    }
  }

  int width, height;

 private:
  static constexpr std::size_t kStripRowBytes = kTexelRowPitch * sizeof(Texel);

  Texel* strip_row(int x, int y) const { return origin_ + (x / kTexelStripWidth * pitch_ + y * kTexelRowPitch); }

  Texel* origin_;
  int pitch_;
  Wrap wrap_u_, wrap_v_;
};

/// The mean of 2x2 texels, all four channels in one 64-bit word. Two 15-bit numbers add without a carry.
template <class Finer>
void halve_even(const Finer& from, const StoredLevel& to, int begin, int end) {
  constexpr std::uint64_t kOnes = 0x0001000100010001;
  const auto word = [](const Texel& texel) { return std::bit_cast<std::uint64_t>(texel); };
  const auto half = [](std::uint64_t sum) { return (sum >> 1) & (0x7FFF * kOnes); };
  TexelBuffer first(from.width);
  TexelBuffer second(from.width);
  TexelBuffer result(to.width);
  for (int y = begin; y < end; ++y) {
    from.read_row(2 * y, first.row());
    from.read_row(2 * y + 1, second.row());
    const Texel* upper = first.row();
    const Texel* lower = second.row();
    Texel* row = result.row();
    for (int x = 0; x < to.width; ++x, upper += 2, lower += 2) {
      // Rounding down across and up downwards keeps the mean.
      row[x] = std::bit_cast<Texel>(
          half(half(word(upper[0]) + word(upper[1])) + half(word(lower[0]) + word(lower[1])) + kOnes));
    }
    to.write_row(y, row);
  }
}

/// The mean over the texel's exact footprint, for sides that do not halve evenly: summed down, and then across.
template <class Finer>
void halve_by_area(const Finer& from, const StoredLevel& to, int begin, int end) {
  const auto overlap = [](int small, int to_size, int large, int from_size) -> std::uint32_t {
    return std::min((small + 1) * to_size, (large + 1) * from_size) - std::max(small * to_size, large * from_size);
  };
  const std::uint64_t area = static_cast<std::uint64_t>(from.width) * from.height;
  TexelBuffer finer(from.width);
  TexelBuffer result(to.width);
  std::vector<std::array<std::uint32_t, 4>> columns;
  int row_in_hand = -1;
  for (int y = begin; y < end; ++y) {
    columns.assign(from.width, {});
    for (int v = y * from.height / to.height; v * to.height < (y + 1) * from.height; ++v) {
      if (v != row_in_hand) from.read_row(v, finer.row());
      row_in_hand = v;
      const std::uint32_t weight = overlap(v, to.height, y, from.height);
      const Texel* texels = finer.row();
      for (int u = 0; u < from.width; ++u) {
        for (int c = 0; c < 4; ++c) columns[u][c] += weight * texels[u].channel[c];
      }
    }
    for (int x = 0; x < to.width; ++x) {
      std::array<std::uint64_t, 4> sum = {};
      for (int u = x * from.width / to.width; u * to.width < (x + 1) * from.width; ++u) {
        const std::uint64_t weight = overlap(u, to.width, x, from.width);
        for (int c = 0; c < 4; ++c) sum[c] += weight * columns[u][c];
      }
      for (int c = 0; c < 4; ++c) result.row()[x].channel[c] = static_cast<std::uint16_t>((sum[c] + area / 2) / area);
    }
    to.write_row(y, result.row());
  }
}

template <class Finer>
void halve_rows(const Finer& from, const StoredLevel& to, int begin, int end) {
  const bool even = from.width % 2 == 0 && from.height % 2 == 0;
  even ? halve_even(from, to, begin, end) : halve_by_area(from, to, begin, end);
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

int PlaneWriter::band_count(int level) const {
  return (static_cast<int>(layout_.levels[level].height) + kRowsPerBand - 1) / kRowsPerBand;
}

void PlaneWriter::write_band(int level, int band) const {
  const PlaneRecipe& recipe = decoder_.recipe();
  const DecodedLevel images = {decoder_, recipe.size().x, recipe.size().y};
  const StoredLevel to(texels_, layout_.levels[level], recipe);
  const int begin = band * kRowsPerBand;
  const int end = std::min(to.height, begin + kRowsPerBand);
  if (level == 0) {
    TexelBuffer decoded(to.width);
    for (int y = begin; y < end; ++y) {
      images.read_row(y, decoded.row());
      to.write_row(y, decoded.row());
    }
  } else if (level == 1 && !has_top_) {
    halve_rows(images, to, begin, end);
  } else {
    halve_rows(StoredLevel(texels_, layout_.levels[level - 1], recipe), to, begin, end);
  }
}

void PlaneWriter::write_levels_from(int first) const {
  for (int level = first; level <= layout_.last_level(); ++level) {
    parallel_for(band_count(level), [&](int band) { write_band(level, band); });
  }
}

}  // namespace tessera
