#pragma once

#include <cstddef>
#include <cstdint>

#include <tessera/core/isa_kinds.hpp>

namespace tessera::internal {

/// The coefficients of JPEG blocks that lie side by side, in the file's zigzag order. The same coefficient of each
/// block is adjacent, so that a vector register works on one block per lane.
struct alignas(64) BlockBatch {
  static constexpr int kBlocks = 16;
  std::int16_t coefficients[64 * kBlocks];
};

/// The inner loops of the image readers. They use integers alone, so every instruction set gives the same bytes.
struct ImageKernels {
  using Row = const std::uint8_t*;

  /// Scales the coefficients by `steps`, and writes the 8 rows of samples that they stand for.
  void (*inverse_dct)(const BlockBatch& batch, const std::uint16_t* steps, std::uint8_t* samples, std::size_t stride);
  /// A row between two others, three times as near to the first.
  void (*blend_rows)(Row nearer, Row farther, int count, std::uint8_t* result);
  /// The same at twice the width.
  void (*blend_and_widen_rows)(Row nearer, Row farther, int count, std::uint8_t* result);
  void (*ycbcr_to_rgb)(Row luma, Row blue, Row red, int count, std::uint8_t* rgb);
  /// Undoes one of PNG's five filters in place. A pixel has 1 to 4 bytes.
  void (*unfilter_row)(int filter, Row above, int pixel_bytes, int count, std::uint8_t* row);
};

template <Isa>
const ImageKernels& image_kernels_of();
template <>
const ImageKernels& image_kernels_of<Isa::scalar>();
template <>
const ImageKernels& image_kernels_of<Isa::avx2>();
template <>
const ImageKernels& image_kernels_of<Isa::avx512>();
template <>
const ImageKernels& image_kernels_of<Isa::neon>();
template <>
const ImageKernels& image_kernels_of<Isa::wasm>();

/// Throws SettingError for an instruction set that this CPU lacks.
ImageKernels image_kernels(Isa isa);

}  // namespace tessera::internal
