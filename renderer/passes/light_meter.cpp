#include <algorithm>
#include <vector>

#include <tessera/renderer/passes/light_meter.hpp>

namespace tessera {

MeterReading meter_light(const FloatImage& picture) {
  constexpr float kNearlyWhite = 0.9F;
  constexpr float kWidestExposure = 1e9F;
  std::vector<float> levels;
  for (const Float4& pixel : picture.pixels) {
    const float brightest = std::max({pixel.x, pixel.y, pixel.z});
    if (brightest > 0 && pixel.w > 0) levels.push_back(brightest / pixel.w);
  }
  if (levels.empty()) return {};
  std::ranges::sort(levels);
  const auto percentile = [&](std::size_t rank) { return levels[levels.size() * rank / 100]; };
  return {std::clamp(kNearlyWhite / percentile(95), 1 / kWidestExposure, kWidestExposure), percentile(75)};
}

}  // namespace tessera
