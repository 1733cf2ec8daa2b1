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
  std::string version;  ///< Empty if no render made the picture.
  std::string pixel_revision;
  std::string scene;
  SettingTexts settings;  ///< Those that are not at their default.
  SettingTexts flags;     ///< Those that the scene does not bring along by itself.
};

/// Reuses the memory of the recipe that the picture has, so that a steady frame allocates nothing.
void remember_recipe(Picture& picture, const Scene& scene, const Settings& settings);

PictureNotes notes_of(const Picture& picture);

ImageNotes encode_notes(const PictureNotes& notes);
PictureNotes decode_notes(ImageNotes notes);

}  // namespace tessera::detail
