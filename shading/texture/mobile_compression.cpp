#include <algorithm>
#include <cstdlib>
#include <limits>

#include <tessera/shading/texture/mobile_compression.hpp>

namespace tessera {
namespace {

/// The positive steps of EAC's sets. Each has a negative twin, -1 - step.
constexpr int kEacSteps[16][4] = {{2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12},
                                  {2, 5, 7, 11}, {2, 6, 8, 10}, {3, 6, 7, 10}, {2, 4, 7, 10},
                                  {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
                                  {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8}};

template <std::size_t kCount>
int squared_error(const std::array<int, kCount>& a, const std::array<int, kCount>& b) {
  int sum = 0;
  for (std::size_t i = 0; i < kCount; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

/// Each texel's nearest value. The format counts in 11 bits, and a scale of 0 stands for 1/8.
std::array<int, 16> nearest_in_eac(const std::array<int, 16>& texels, int base, const int (&steps)[4], int scale) {
  std::array<int, 8> palette{};
  for (int i = 0; i < 8; ++i) {
    const int step = i < 4 ? steps[i] : -1 - steps[i - 4];
    palette[i] = (std::clamp(8 * base + 4 + step * std::max(8 * scale, 1), 0, 2047) * 255 + 1023) / 2047;
  }
  std::array<int, 16> decoded{};
  std::ranges::transform(texels, decoded.begin(), [&](int texel) {
    return *std::ranges::min_element(palette, {}, [&](int entry) { return std::abs(entry - texel); });
  });
  return decoded;
}

/// The two endpoints, and then the weights, from 0 to 4.
using AstcNumbers = std::array<int, 18>;

std::array<int, 36> decode_astc(const AstcNumbers& numbers) {
  const auto weight = [&](int x, int y) { return 16 * numbers[2 + 4 * std::min(y, 3) + std::min(x, 3)]; };
  const auto sixteenths = [](int texel) { return (205 * texel * 3 + 32) >> 6; };
  std::array<int, 36> texels{};
  for (int i = 0; i < 36; ++i) {
    const auto [x, across] = std::div(sixteenths(i % 6), 16);
    const auto [y, down] = std::div(sixteenths(i / 6), 16);
    const int both = (across * down + 8) >> 4;
    const int share = (weight(x, y) * (16 - across - down + both) + weight(x + 1, y) * (across - both) +
                       weight(x, y + 1) * (down - both) + weight(x + 1, y + 1) * both + 8) >>
                      4;
    texels[i] = (257 * (numbers[0] * (64 - share) + numbers[1] * share) + 32) >> 14;
  }
  return texels;
}

}  // namespace

void round_trip_eac(std::array<int, 16>& texels) {
  const int low = std::ranges::min(texels);
  const int high = std::ranges::max(texels);
  std::array<int, 16> best{};
  int least = std::numeric_limits<int>::max();
  for (const auto& steps : kEacSteps) {
    const int fitting = (high - low) / (2 * steps[3] + 1);
    for (const int scale : {std::min(fitting, 15), std::min(fitting + 1, 15)}) {
      const std::array<int, 16> decoded = nearest_in_eac(texels, std::min((low + high + scale) / 2, 255), steps, scale);
      const int error = squared_error(decoded, texels);
      if (error >= least) continue;
      least = error;
      best = decoded;
    }
  }
  texels = best;
}

/// Starts from the texels nearest to the weights, and then takes every single step that lowers the error.
void round_trip_astc(std::array<int, 36>& texels) {
  AstcNumbers numbers = {std::ranges::min(texels), std::ranges::max(texels)};
  const int range = std::max(numbers[1] - numbers[0], 1);
  const auto nearest_texel = [](int weight) { return (5 * weight + 1) / 3; };
  for (int i = 0; i < 16; ++i)
    numbers[2 + i] = (4 * (texels[6 * nearest_texel(i / 4) + nearest_texel(i % 4)] - numbers[0]) + range / 2) / range;
  int least = squared_error(decode_astc(numbers), texels);
  for (int before = least + 1; least < before && least > 0;) {
    before = least;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      for (const int step : {-1, 1}) {
        AstcNumbers tried = numbers;
        tried[i] = i < 2 ? std::clamp(tried[i] + step * (1 + range / 32), 0, 255) : std::clamp(tried[i] + step, 0, 4);
        const int error = squared_error(decode_astc(tried), texels);
        if (error < least) numbers = tried;
        least = std::min(least, error);
      }
    }
  }
  texels = decode_astc(numbers);
}

}  // namespace tessera
