#pragma once

#include "viewer/viewer.hpp"

namespace tessera::viewer {

/// The picture, and what the mouse and keys do on it.
class Viewport {
 public:
  /// Returns whether a pixel was clicked.
  bool draw(Viewer& viewer, const Rect& area);
  /// Whether the camera or the light is being dragged or flown.
  bool is_steering() const { return is_flying_ || (gesture_ != Gesture::none && gesture_ != Gesture::divide); }
  bool is_flying() const { return is_flying_; }

 private:
  enum class Gesture : std::uint8_t { none, click, orbit, pan, turn, light, divide };

  Gesture starting_gesture(bool is_split, const Rect& picture) const;
  void drag(Viewer& viewer, const Rect& picture);
  void fly(Viewer& viewer);
  void draw_picture(const Print& print, const Rect& picture) const;

  Gesture gesture_ = Gesture::none;
  Float2 dragged_to_{};
  float divider_ = 0.5F;  ///< As a share of the picture's width.
  bool is_flying_ = false;
};

/// Frames the whole scene, from the side that the camera is on.
void reframe(Viewer& viewer);

}  // namespace tessera::viewer
