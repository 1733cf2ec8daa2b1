#pragma once

#include <string_view>

#include <glm/vec2.hpp>

#include "viewer/window/screen_image.hpp"

namespace tessera::viewer {

/// A diagram in the making. SDL's software renderer snaps shapes to whole pixels, so smooth ones are drawn here.
/// Places are in pixels; thicknesses and radii are in the layout's units.
class Canvas {
 public:
  Canvas(float width, float height);

  glm::vec2 size() const { return {image_.width, image_.height}; }

  void line(glm::vec2 from, glm::vec2 to, Rgba8 color, float thickness = 1);
  void arrow(glm::vec2 from, glm::vec2 to, Rgba8 color, float thickness = 2);
  void dot(glm::vec2 centre, float radius, Rgba8 color);
  /// A part of an ellipse, by degrees clockwise from its top.
  void arc(glm::vec2 centre, glm::vec2 radii, float from, float to, Rgba8 color);
  void box(glm::vec2 low, glm::vec2 high, Rgba8 color);
  /// `anchor` says which point of the text stands at `at`: (0, 0) is its top left, and (1, 1) its bottom right.
  void text(glm::vec2 at, std::string_view text, Rgba8 color, glm::vec2 anchor = {0.5F, 0.5F});

  ScreenImage finish() const { return to_screen(image_, {image_.width, image_.height}); }

 private:
  ByteImage image_;
};

/// The unit vector on a canvas at this many degrees clockwise from straight up.
glm::vec2 heading_at(float degrees);

}  // namespace tessera::viewer
