#pragma once

#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

/// An equirectangular picture of the surroundings, prepared for lighting.
class Environment {
 public:
  Environment(const FloatImage& picture, Isa isa);

  /// `with_samples` also draws the directions that the reference method needs.
  EnvironmentMaps maps(float rotation_degrees, float intensity, bool with_samples);

 private:
  void prefilter(const FloatImage& picture, Isa isa);
  void draw_samples();

  FloatPyramid equirectangular_;
  FloatPyramid prefiltered_;
  std::vector<EnvironmentSample> samples_;
  float total_luminance_ = 0;
};

}  // namespace tessera
