#pragma once

#include <functional>

#include <glm/vec3.hpp>

#include <tessera/core/image.hpp>

namespace tessera {

/// Internal: an image twice as wide as high, whose texels hold `radiance(direction)` at their centres.
FloatImage make_equirectangular(int height, const std::function<glm::dvec3(const glm::dvec3&)>& radiance);

}  // namespace tessera
