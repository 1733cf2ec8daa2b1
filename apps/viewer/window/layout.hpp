#pragma once

#include "viewer/panels/panels.hpp"
#include "viewer/picture/viewport.hpp"
#include "viewer/window/dialogs.hpp"

namespace tessera::viewer {

/// The whole window: a tool bar on top, the picture, the panels to its right, and a status bar.
class Layout {
 public:
  /// The window that leaves this much room for the picture.
  static Vec2<int> window_for(Vec2<int> picture);

  /// Builds one frame, and orders the picture that it asks for.
  void draw(Viewer& viewer);
  const Viewport& viewport() const { return viewport_; }
  bool wants_to_quit() const { return wants_to_quit_; }

 private:
  enum class Tab : std::uint8_t { settings, material, pixel, plots, lessons, speed };

  void take_keys(Viewer& viewer);
  void draw_tool_bar(Viewer& viewer);
  void draw_side_bar(Viewer& viewer);

  Tab tab_ = Tab::settings;
  Viewport viewport_;
  SettingsPanel settings_;
  MaterialPanel material_;
  PixelPanel pixel_;
  PlotsPanel plots_;
  LessonsPanel lessons_;
  FileDialog file_dialog_;
  bool wants_help_ = false;
  bool wants_to_quit_ = false;
};

}  // namespace tessera::viewer
