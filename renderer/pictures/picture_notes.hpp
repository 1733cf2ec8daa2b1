#pragma once

#include <map>
#include <string>

#include <tessera/core/image_files.hpp>
#include <tessera/renderer/picture.hpp>

/// Internal: what a PNG or EXR file records of how it was made. docs/regression-testing.md gives the format.
namespace tessera::detail {

/// From a setting's name to its text.
using SettingTexts = std::map<std::string, std::string>;

/// Nothing here depends on the time, the machine or the folder, so equal renders are equal files.
struct PictureNotes {
  std::string version;
  int pixel_revision = 0;
  std::string scene;
  SettingTexts settings;  ///< Those that are not at their default.
  SettingTexts flags;     ///< Those that the scene does not bring along by itself.

  /// False for a picture that no render made, and for a PFM file.
  bool exist() const { return !version.empty(); }
  /// Its text, even if it is at its default.
  std::string setting(const std::string& name) const;
};

/// Reuses the memory of the recipe that the picture has, so that a steady frame allocates nothing.
void remember_recipe(Picture& picture, const Scene& scene, const Settings& settings);

PictureNotes notes_of(const Picture& picture);

ImageNotes encode_notes(const PictureNotes& notes);
PictureNotes decode_notes(ImageNotes notes);

/// The shell command that explains a pixel of the file. That may be a region, where `explain` counts from the whole.
std::string explain_command(const PictureNotes& notes, Vec2<int> pixel);

}  // namespace tessera::detail
