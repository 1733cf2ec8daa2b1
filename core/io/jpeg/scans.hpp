#pragma once

#include <cstdint>
#include <vector>

#include <tessera/core/files.hpp>
#include <tessera/core/io/image_kernels.hpp>
#include <tessera/core/io/jpeg/segments.hpp>

namespace tessera::internal::jpeg {

/// The samples of one component, padded to whole MCUs.
struct Plane {
  std::size_t stride = 0;
  Bytes samples;

  const std::uint8_t* row(int y) const { return &samples[y * stride]; }
};

/// One plane for each component. Adds what the scans show to the file's flaws.
std::vector<Plane> decode_scans(File& file, const ImageKernels& kernels);

}  // namespace tessera::internal::jpeg
