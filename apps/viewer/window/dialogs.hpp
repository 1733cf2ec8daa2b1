#pragma once

#include "viewer/viewer.hpp"

namespace tessera::viewer {

/// Asks for a file to open or to save, with a list of the folder that the typed name is in.
class FileDialog {
 public:
  enum class Purpose : std::uint8_t { open, save_picture, save_scene };

  void ask(Purpose purpose, const Viewer& viewer);
  void draw(Viewer& viewer);

 private:
  /// Returns whether a file to open was clicked.
  bool draw_folder();
  void finish(Viewer& viewer);

  Purpose purpose_ = Purpose::open;
  bool is_asked_ = false;
  std::string name_;
  std::optional<std::filesystem::path> listed_;
  std::vector<std::string> entries_;  ///< A folder's name ends in a slash.
};

/// The list of the mouse's and the keyboard's uses, which `is_asked` opens.
void draw_help(bool is_asked);

/// The progress of a load, and the latest notice, over the picture.
void draw_messages(Viewer& viewer, const Rect& area);

}  // namespace tessera::viewer
