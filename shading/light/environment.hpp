#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/light/prefiltered_maps.hpp>
#include <tessera/shading/scatter/sky_table.hpp>

namespace tessera {

/// An environment without colour, whose work is done: one channel of its picture, and `PrefilteredMaps::grey_blurs`.
struct GreyEnvironment {
  Vec2<int> size{};
  std::span<const float> picture, blurs;
};

/// An equirectangular picture of the surroundings, prepared for lighting.
class Environment {
 public:
  Environment(const FloatImage& picture, Isa isa);
  Environment(const GreyEnvironment& grey, Isa isa);

  /// Call once a frame. `with_samples` also draws the directions that the reference method needs.
  EnvironmentMaps maps(float rotation_degrees, float intensity, bool with_samples);
  SkyChances chances();
  PrefilteredMaps& prefiltered() { return prefiltered_; }

 private:
  void draw_samples();

  FloatPyramid equirectangular_;
  PrefilteredMaps prefiltered_;
  int frames_ = 0;
  std::vector<EnvironmentSample> samples_;
  float total_luminance_ = 0;
  std::optional<SkyTable> sky_table_;
};

}  // namespace tessera
