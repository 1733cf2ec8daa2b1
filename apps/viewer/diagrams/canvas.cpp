#include "viewer/diagrams/canvas.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <tessera/core/labels.hpp>

#include "viewer/window/theme.hpp"

namespace tessera::viewer {

glm::vec2 heading_at(float degrees) { return {std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees))}; }

Canvas::Canvas(float width, float height)
    : image_(std::max(static_cast<int>(width), 1), std::max(static_cast<int>(height), 1), kWell) {}

void Canvas::line(glm::vec2 from, glm::vec2 to, Rgba8 color, float thickness) {
  if (!std::isfinite(from.x + from.y + to.x + to.y)) return;
  draw_line(image_, {from.x, from.y}, {to.x, to.y}, color, thickness * scaled(100) / 100);
}

void Canvas::arrow(glm::vec2 from, glm::vec2 to, Rgba8 color, float thickness) {
  line(from, to, color, thickness);
  const glm::vec2 back = glm::normalize(from - to) * scaled(8);
  const glm::vec2 side = glm::vec2(back.y, -back.x) * 0.4F;
  line(to, to + back + side, color, thickness);
  line(to, to + back - side, color, thickness);
}

void Canvas::dot(glm::vec2 centre, float radius, Rgba8 color) { line(centre, centre + 0.01F, color, 2 * radius); }

void Canvas::arc(glm::vec2 centre, glm::vec2 radii, float from, float to, Rgba8 color) {
  constexpr int kSteps = 64;
  const auto point = [&](int step) { return centre + radii * heading_at(from + (to - from) * step / kSteps); };
  for (int step = 0; step < kSteps; ++step) line(point(step), point(step + 1), color);
}

void Canvas::box(glm::vec2 low, glm::vec2 high, Rgba8 color) {
  const glm::ivec2 from(low);
  const glm::ivec2 to(high);
  fill_rect(image_, {from.x, from.y, to.x - from.x, to.y - from.y}, color);
}

void Canvas::text(glm::vec2 at, std::string_view text, Rgba8 color, glm::vec2 anchor) {
  if (!std::isfinite(at.x + at.y)) return;
  const int height = static_cast<int>(scaled(14));
  const glm::ivec2 corner(at - anchor * glm::vec2(text_width(text, height), height));
  draw_text(image_, text, {corner.x, corner.y}, height, color);
}

}  // namespace tessera::viewer
