// Plain loops that the compiler vectorises for each instruction set. The JPEG arithmetic has the precision and the
// rounding of stb_image's, for released pictures hold its values.

#include <tessera/core/io/image_kernels.hpp>
#include <tessera/core/platform/builtins.hpp>

namespace tessera::internal {
namespace {

using Byte = std::uint8_t;
using Row = ImageKernels::Row;
/// A damaged file can overflow the sums, which then wrap.
using Sum = std::uint32_t;

constexpr int kLanes = BlockBatch::kBlocks;

/// Where the zigzag order has each coefficient.
constexpr Byte kZigzag[8][8] = {{0, 1, 5, 6, 14, 15, 27, 28},     {2, 4, 7, 13, 16, 26, 29, 42},
                                {3, 8, 12, 17, 25, 30, 41, 43},   {9, 11, 18, 24, 31, 40, 44, 53},
                                {10, 19, 23, 32, 39, 45, 52, 54}, {20, 22, 33, 38, 46, 51, 55, 60},
                                {21, 34, 37, 47, 50, 56, 59, 61}, {35, 36, 48, 49, 57, 58, 62, 63}};

template <class Integer>
[[gnu::always_inline]] inline Integer clamp_to_byte(Integer value) {
  const Integer positive = value < 0 ? Integer{0} : value;
  return positive > 255 ? Integer{255} : positive;
}

/// The inverse DCT of 8 values in 12 multiplications (Loeffler, Ligtenberg and Moschytz 1989), with constants in
/// 4096ths. `in(i)` gives a value, and `out(i, sum)` takes a result with `bias` added.
template <class In, class Out>
[[gnu::always_inline]] inline void inverse_dct_8(const In& in, Sum bias, const Out& out) {
  const Sum turned = (in(2) + in(6)) * 2217;
  const Sum turned_2 = turned + in(2) * 3135;
  const Sum turned_6 = turned - in(6) * 7567;
  const Sum sum = (in(0) + in(4)) * 4096 + bias;
  const Sum difference = (in(0) - in(4)) * 4096 + bias;

  const Sum all = (in(1) + in(3) + in(5) + in(7)) * 4816;
  const Sum pair_17 = all - (in(1) + in(7)) * 3685;
  const Sum pair_35 = all - (in(3) + in(5)) * 10497;
  const Sum pair_37 = (in(3) + in(7)) * 8034;
  const Sum pair_15 = (in(1) + in(5)) * 1597;

  const auto mirror = [&](int i, Sum even, Sum odd) {
    out(i, static_cast<std::int32_t>(even + odd));
    out(7 - i, static_cast<std::int32_t>(even - odd));
  };
  mirror(0, sum + turned_2, in(1) * 6149 + pair_17 - pair_15);
  mirror(1, difference + turned_6, in(3) * 12586 + pair_35 - pair_37);
  mirror(2, difference - turned_6, in(5) * 8410 + pair_35 - pair_15);
  mirror(3, sum - turned_2, in(7) * 1223 + pair_17 - pair_37);
}

bool is_flat(const BlockBatch& batch) {
  std::int16_t any = 0;
  for (int i = kLanes; i < 64 * kLanes; ++i) any |= batch.coefficients[i];
  return any == 0;
}

/// What the transform makes of blocks that have nothing but their mean.
void fill_flat(const BlockBatch& batch, std::uint16_t step, Byte* samples, std::size_t stride) {
  std::uint64_t row[kLanes];
  for (int lane = 0; lane < kLanes; ++lane) {
    const auto mean = static_cast<std::int16_t>(batch.coefficients[lane] * step);
    row[lane] = clamp_to_byte(((mean + 4) >> 3) + 128) * std::uint64_t{0x0101010101010101};
  }
  for (int y = 0; y < 8; ++y) builtin::copy_bytes(samples + y * stride, row, sizeof row);
}

void inverse_dct(const BlockBatch& batch, const std::uint16_t* steps, Byte* samples, std::size_t stride) {
  if (is_flat(batch)) return fill_flat(batch, steps[0], samples, stride);

  alignas(64) std::int16_t scaled[8][8][kLanes];
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      using Coefficients = std::uint16_t __attribute__((vector_size(2 * kLanes)));
      Coefficients same;
      builtin::copy_bytes(&same, &batch.coefficients[kZigzag[y][x] * kLanes], sizeof same);
      same *= steps[kZigzag[y][x]];
      builtin::copy_bytes(scaled[y][x], &same, sizeof same);
    }
  }

  // The columns keep 2 bits of fraction.
  alignas(64) Sum columns[8][8][kLanes];
  for (int x = 0; x < 8; ++x) {
    for (int lane = 0; lane < kLanes; ++lane) {
      inverse_dct_8([&](int y) { return static_cast<Sum>(scaled[y][x][lane]); }, 1 << 9,
                    [&](int y, std::int32_t sum) { columns[y][x][lane] = sum >> 10; });
    }
  }

  for (int y = 0; y < 8; ++y) {
    alignas(64) std::uint32_t row[2 * kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      std::uint32_t left = 0;
      std::uint32_t right = 0;
      inverse_dct_8([&](int x) { return columns[y][x][lane]; }, (1 << 16) + (128 << 17),
                    [&](int x, std::int32_t sum) {
                      (x < 4 ? left : right) |= static_cast<std::uint32_t>(clamp_to_byte(sum >> 17)) << (x % 4 * 8);
                    });
      row[2 * lane] = left;
      row[2 * lane + 1] = right;
    }
    builtin::copy_bytes(samples + y * stride, row, sizeof row);
  }
}

void blend_rows(Row nearer, Row farther, int count, Byte* __restrict result) {
  for (std::ptrdiff_t x = 0; x < count; ++x) result[x] = (3 * nearer[x] + farther[x] + 2) >> 2;
}

void blend_and_widen_rows(Row nearer, Row farther, int count, Byte* __restrict result) {
  const auto blended = [&](std::ptrdiff_t x) { return 3 * nearer[x] + farther[x]; };
  result[0] = (blended(0) + 2) >> 2;
  for (std::ptrdiff_t x = 1; x < count; ++x) {
    result[2 * x - 1] = static_cast<std::uint16_t>(3 * blended(x - 1) + blended(x) + 8) >> 4;
    result[2 * x] = static_cast<std::uint16_t>(3 * blended(x) + blended(x - 1) + 8) >> 4;
  }
  result[2 * count - 1] = (blended(count - 1) + 2) >> 2;
}

void ycbcr_to_rgb(Row luma, Row blue, Row red, int count, Byte* __restrict rgb) {
  // In 4096ths. A compiler that knew them would spell each product as a long chain of shifts.
  std::int16_t factors[4] = {5743, -2925, -1410, 7258};
  builtin::force_to_memory(factors);
  const std::int16_t red_in_red = factors[0];
  const std::int16_t red_in_green = factors[1];
  const std::int16_t blue_in_green = factors[2];
  const std::int16_t blue_in_blue = factors[3];
  // In 16ths, rounded down.
  const auto term = [](Byte chroma, std::int16_t factor) {
    return static_cast<std::int16_t>(static_cast<std::int16_t>((chroma ^ 128) << 8) * factor >> 16);
  };
  for (std::ptrdiff_t x = 0; x < count; ++x) {
    const auto level = [&](int terms) {
      return clamp_to_byte<std::int16_t>(static_cast<std::int16_t>(16 * luma[x] + 8 + terms) >> 4);
    };
    rgb[3 * x] = level(term(red[x], red_in_red));
    rgb[3 * x + 1] = level(term(red[x], red_in_green) + term(blue[x], blue_in_green));
    rgb[3 * x + 2] = level(term(blue[x], blue_in_blue));
  }
}

/// A pixel's bytes, each with room for sums. A PNG row is a chain from left to right, so a register takes one pixel.
using Pixel = std::int16_t __attribute__((vector_size(16)));

/// Of the neighbours to the left, above and above left, the one nearest to the plane through all three.
[[gnu::always_inline]] inline Pixel paeth(Pixel left, Pixel above, Pixel corner) {
  const auto magnitude = [](Pixel value) { return value < 0 ? -value : value; };
  const Pixel from_left = magnitude(above - corner);
  const Pixel from_above = magnitude(left - corner);
  const Pixel from_corner = magnitude(above - corner + left - corner);
  const Pixel least = from_corner < from_above ? from_corner : from_above;
  return least < from_left ? (from_corner < from_above ? corner : above) : left;
}

template <int kBytes, class Predictor>
void unfilter_pixels(Row above, int count, Byte* row, const Predictor& predict) {
  using Bytes = Byte __attribute__((vector_size(16)));
  using Words = std::uint32_t __attribute__((vector_size(16)));
  const auto load = [](Row from) {
    std::uint32_t word = 0;
    for (int i = 0; i < kBytes; ++i) word |= std::uint32_t{from[i]} << (8 * i);
    const auto bytes = builtin::bit_cast<Bytes>(Words{word});
    return builtin::bit_cast<Pixel>(
        __builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  };
  Pixel left{};
  Pixel corner{};
  for (std::ptrdiff_t x = 0; x < count; x += kBytes) {
    const Pixel up = load(above + x);
    left = (load(row + x) + predict(left, up, corner)) & 255;
    corner = up;
    const auto wide = builtin::bit_cast<Bytes>(left);
    const Bytes bytes = __builtin_shufflevector(wide, wide, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const std::uint32_t word = builtin::bit_cast<Words>(bytes)[0];
    builtin::copy_bytes(row + x, &word, kBytes);
  }
}

template <int kBytes>
void unfilter_chain(int filter, Row above, int count, Byte* row) {
  if (filter == 1) unfilter_pixels<kBytes>(above, count, row, [](Pixel left, Pixel, Pixel) { return left; });
  if (filter == 3)
    unfilter_pixels<kBytes>(above, count, row, [](Pixel left, Pixel up, Pixel) { return (left + up) >> 1; });
  if (filter == 4)
    unfilter_pixels<kBytes>(above, count, row,
                            [](Pixel left, Pixel up, Pixel corner) { return paeth(left, up, corner); });
}

void unfilter_row(int filter, Row above, int pixel_bytes, int count, Byte* __restrict row) {
  if (filter == 2) {
    for (std::ptrdiff_t x = 0; x < count; ++x) row[x] += above[x];
    return;
  }
  switch (pixel_bytes) {
    case 1: return unfilter_chain<1>(filter, above, count, row);
    case 2: return unfilter_chain<2>(filter, above, count, row);
    case 3: return unfilter_chain<3>(filter, above, count, row);
    default: return unfilter_chain<4>(filter, above, count, row);
  }
}

}  // namespace

template <>
const ImageKernels& image_kernels_of<Isa::TESSERA_ISA>() {
  static constexpr ImageKernels kTable = {inverse_dct, blend_rows, blend_and_widen_rows, ycbcr_to_rgb, unfilter_row};
  return kTable;
}

}  // namespace tessera::internal
