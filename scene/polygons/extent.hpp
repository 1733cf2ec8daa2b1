#pragma once

#include <algorithm>
#include <limits>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace tessera::polygons {

/// Internal: the box around a model, which decides where its floats are measured from.
class Extent {
 public:
  void add(const glm::dvec3& position) {
    low_ = glm::min(low_, position);
    high_ = glm::max(high_, position);
  }

  /// The centre of a model that lies so far away for its size that floats would blur it. Zero for any other.
  glm::dvec3 origin() const {
    // Up to here, floats lose less than three of their 24 bits.
    constexpr double kMaxSizesAway = 4;
    const auto largest = [](const glm::dvec3& v) { return std::max({v.x, v.y, v.z}); };
    const glm::dvec3 center = (low_ + high_) / 2.0;
    return largest(glm::abs(center)) > kMaxSizesAway * largest(high_ - low_) ? center : glm::dvec3(0);
  }

 private:
  glm::dvec3 low_{std::numeric_limits<double>::infinity()};
  glm::dvec3 high_{-std::numeric_limits<double>::infinity()};
};

}  // namespace tessera::polygons
