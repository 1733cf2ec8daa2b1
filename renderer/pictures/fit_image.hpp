#pragma once

#include <cstddef>

#include <tessera/core/image.hpp>

namespace tessera {

/// Keeps the memory of an image that is large enough. The caller must overwrite every pixel.
template <class Pixel>
void fit(Image<Pixel>& image, int width, int height) {
  image.pixels.resize(static_cast<std::size_t>(width) * height);
  image.width = width;
  image.height = height;
}

}  // namespace tessera
