#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include <tessera/scene/scene.hpp>

// For tests that write model files by hand.
namespace tessera::test {

/// The numbers one after another, each in its own type.
template <class... Numbers>
std::string packed(std::endian order, Numbers... numbers) {
  const auto bytes_of = [&](auto number) {
    auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
    if (order != std::endian::native) std::ranges::reverse(bytes);
    return std::string(bytes.begin(), bytes.end());
  };
  return (bytes_of(numbers) + ...);
}

inline std::span<const std::uint8_t> as_file(std::string_view contents) {
  return {reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()};
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Whether the scene has something to draw, and exactly one warning, which holds `words`.
inline testing::AssertionResult warns(const Scene& scene, std::string_view words) {
  if (scene.warnings.size() == 1 && scene.warnings[0].find(words) != std::string::npos && !scene.primitives.empty()) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "expected \"" << words << "\" in " << testing::PrintToString(scene.warnings);
}

}  // namespace tessera::test
