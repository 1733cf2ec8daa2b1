#pragma once

#include <tessera/core/image.hpp>
#include <tessera/shading/options.hpp>

namespace tessera {

/// Compresses an image to blocks and decodes it again. All formats but BC1 keep only red and green, and rebuild blue as
/// the z of a unit normal. The result is 8-bit RGB.
TextureImage compression_round_trip(const TextureImage& image, Compression compression);

}  // namespace tessera
