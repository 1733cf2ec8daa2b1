#pragma once

#include <cstddef>
#include <vector>

#include <tessera/core/platform/buffer.hpp>

namespace tessera {

/// The first touch of each page costs a fault, so a large vector is cleared sooner in huge pages.
template <class T>
std::vector<T> zeroed_vector(std::size_t size) {
  std::vector<T> items;
  items.reserve(size);
  prefer_huge_pages(items.data(), size * sizeof(T));
  items.resize(size);
  return items;
}

}  // namespace tessera
