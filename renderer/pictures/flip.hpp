#pragma once

#include <tessera/core/image.hpp>

namespace tessera::detail {

/// How visible the difference is at each pixel, from 0 to 1, to someone who flips between two sRGB pictures of one
/// size. FLIP knows no alpha, so where there is any, this is the worse of the errors over black and over white.
Image<float> flip_errors(const TextureImage& a, const TextureImage& b);

}  // namespace tessera::detail
