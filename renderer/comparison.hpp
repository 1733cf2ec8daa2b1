#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/renderer/picture.hpp>

namespace tessera {

/// What a comparison lets pass. By default, nothing.
struct Tolerance {
  double levels = 0;        ///< How far each channel of a PNG may be off, on a scale of 0 to 255.
  double linear = 0;        ///< The same for an EXR or PFM, in its own units.
  std::int64_t pixels = 0;  ///< How many pixels may be off by more.
  /// The FLIP error, from 0 to 1, that a pixel of a PNG may have. FLIP measures how visible a difference is. 0.3 lets
  /// compressed models pass, and stops a small blot.
  std::optional<double> flip{};
};

/// One side of a comparison.
struct ComparedPicture {
  Vec2<int> size{};
  Float4 worst_value{};  ///< R, G, B and A at the worst pixel.
  // From the picture's notes. Empty or 0 if it has none.
  std::string version;
  int pixel_revision = 0;
  std::string scene;
  std::string explain_command;  ///< The shell command that tells the worst pixel's story.
  std::optional<CameraSettings> camera{};
};

struct SettingChange {
  std::string name;
  std::string a;
  std::string b;
};

struct FlipError {
  double max = 0;
  double mean = 0;  ///< Over all pixels.
};

/// Something that shows in pixels which are over the tolerance.
struct ChangedObject {
  std::string node;      ///< Such as `node "Wheel"`, `node 3` if it has no name, or `the background`.
  std::string material;  ///< Likewise. Empty for the background and the ground.
  std::int64_t pixels = 0;
};

/// A value of `Renderer::explain`, in the two stories of one pixel.
struct StoryDifference {
  std::string stage;
  std::string subject;
  std::string name;
  std::string a;
  std::string b;
};

/// A pixel's difference is the greatest among its four channels. Between a number and NaN, it is infinite.
/// If the sizes differ, no pixel is compared.
struct Comparison {
  bool matches = false;    ///< The sizes are equal, and the pixels are within the tolerance.
  bool is_linear = false;  ///< Values are floats from an EXR or PFM, not a PNG's levels.
  ComparedPicture a;
  ComparedPicture b;
  std::vector<SettingChange> changed_settings;

  std::int64_t differing_pixels = 0;
  std::int64_t pixels_over_tolerance = 0;
  Rect bounds{};  ///< Around the differing pixels.
  Vec2<int> worst_pixel{};
  double max_difference = 0;
  double mean_difference = 0;  ///< Over the differing pixels.
  /// A in dim grey. Differences run from red to yellow, the greatest. Tolerated ones are blue, infinite ones magenta.
  ByteImage difference;

  double rmse = 0;  ///< The root of the mean squared difference, over red, green and blue of all pixels.
  double psnr = 0;  ///< In decibels, below 255 levels or a linear 1. Infinite if `rmse` is 0.
  std::optional<FlipError> flip{};  ///< Only if the tolerance names it.
  /// What differs between the two scenes, as sentences. Both pictures must come from renderer/golden.hpp.
  std::vector<std::string> scene_changes{};
  std::vector<ChangedObject> objects{};  ///< From `check_golden` and `compare_scenes`. The most pixels come first.
  std::optional<StoryDifference> first_difference{};  ///< From `compare_scenes`, at the worst pixel.
};

/// Compares two PNG files, or two EXR or PFM files. Throws if one cannot be read, or if they are not of a kind.
Comparison compare_pictures(const std::filesystem::path& a, const std::filesystem::path& b,
                            const Tolerance& tolerance = {});

/// Compares a file with what `save_picture` would write in its place.
Comparison compare_pictures(const std::filesystem::path& a, const Picture& b, const Tolerance& tolerance = {});

/// Compares the bytes of two pictures.
Comparison compare_pictures(const Picture& a, const Picture& b, const Tolerance& tolerance = {});

/// A few lines for a person to read, which call the sides by these names.
std::string describe_comparison(const Comparison& comparison, std::string_view a = "A", std::string_view b = "B");

}  // namespace tessera
