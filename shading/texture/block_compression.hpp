#pragma once

#include <tessera/core/image.hpp>
#include <tessera/shading/options.hpp>

namespace tessera {

/// Compresses an image to BC1 or BC5 blocks and decodes it again. BC5 keeps red and green, and rebuilds blue as the z
/// of a unit normal. Either way the result is 8-bit RGB.
TextureImage compression_round_trip(const TextureImage& image, Compression compression);

}  // namespace tessera
