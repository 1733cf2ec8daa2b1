#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "common/lessons/lesson.hpp"

namespace tessera::app {

struct Curve {
  std::string label;
  std::vector<glm::dvec2> points;
};

struct Axis {
  std::string label;
  double min = 0;
  double max = 1;
  bool logarithmic = false;
};

/// In a lobe plot, x is the degrees from the normal, with the light at minus `Panel::light_angle`, and y is a radius.
struct Plot {
  Axis x, y;
  std::vector<Curve> curves;
};

/// Takes the curves of a panel that is a plot from the shader, or for a profile from the middle row of a render.
Plot make_plot(const Lesson& lesson, const Panel& panel);

/// The luminance of a linear colour.
inline double luminance_of(const Float3& color) { return 0.2126 * color.x + 0.7152 * color.y + 0.0722 * color.z; }

}  // namespace tessera::app
