#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tessera/core/image_files.hpp>
#include <tessera/renderer/picture.hpp>

/// Internal: what a PNG or EXR file records of how it was made. docs/regression-testing.md gives the format.
namespace tessera::detail {

inline constexpr const char* kSettingsKey = "tessera:settings";
inline constexpr const char* kInventoryKey = "tessera:inventory";

/// From a setting's name to its text.
using SettingTexts = std::map<std::string, std::string>;

/// Nothing here depends on the time, the machine or the folder, so equal renders are equal files.
struct PictureNotes {
  std::string version;
  int pixel_revision = 0;
  std::string scene;
  SettingTexts settings;                 ///< Those that are not at their default.
  SettingTexts flags;                    ///< Those that the scene does not bring along by itself.
  std::optional<CameraSettings> camera;  ///< The one that was used.
  std::string inventory;                 ///< Of the scene, encoded. Only a golden has one.

  /// False for a picture that no render made, and for a PFM file.
  bool exist() const { return !version.empty(); }
  /// Its text, even if it is at its default.
  std::string setting(const std::string& name) const;
};

/// Reuses the memory of the recipe that the picture has, so that a steady frame allocates nothing.
void remember_recipe(Picture& picture, const Scene& scene, const Settings& settings,
                     const std::optional<CameraSettings>& resolved = {});

/// A resolved camera, in the form that draws the picture of `settings` again.
CameraSettings repeatable(CameraSettings resolved, const Settings& settings);

PictureNotes notes_of(const Picture& picture);
/// All that a file of it records.
ImageNotes image_notes_of(const Picture& picture);

/// What the two inventories tell apart, as sentences.
std::vector<std::string> scene_changes(const PictureNotes& before, const PictureNotes& after);

ImageNotes encode_notes(const PictureNotes& notes);
PictureNotes decode_notes(ImageNotes notes);

/// The shell command that explains a pixel of the file. That may be a region, where `explain` counts from the whole.
std::string explain_command(const PictureNotes& notes, Vec2<int> pixel);

}  // namespace tessera::detail
