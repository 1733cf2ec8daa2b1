#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

// A lesson is a file under course/lessons/, and the README there describes its keys.
namespace tessera::app {

/// One way to draw a lesson's subject.
struct Variant {
  std::string label;
  std::string scene;                   ///< For `load_lesson_scene`. The lesson's, unless it names its own.
  std::vector<SceneSetting> settings;  ///< On top of the lesson's.
};

enum class PlotKind : std::uint8_t { lobe, distribution, fresnel, masking, energy, tone, profile };

/// A picture, or else a plot with a curve for each of several variants.
struct Panel : Variant {
  bool stretch = false;  ///< Show the picture with its darkest byte as black and its brightest as white.
  std::optional<PlotKind> plot;
  double light_angle = 45;  ///< Of a lobe plot, in degrees from the normal.
  std::vector<Variant> curves;
};

enum class Statistic : std::uint8_t {
  min,
  max,
  mean,
  coverage,
  difference,
  largest_angle,
  mean_angle,
  widest_band,
  energy
};

/// A number to take from several panels.
struct Measurement {
  std::string label;
  Statistic statistic = Statistic::mean;
  std::vector<SceneSetting> settings;  ///< On top of each panel's, such as a view or a region.
  std::vector<int> panels;             ///< Places in `Lesson::panels`, as is the next.
  int against = 0;                     ///< What a difference or an angle is taken from.
  double light_angle = 0;              ///< For `energy`.
  int decimals = 3;
};

struct Lesson {
  std::string name;
  std::string title;
  std::string text;  ///< One paragraph, without line breaks.
  /// What to read next.
  std::string file;
  std::string function;
  std::string scene;
  std::vector<SceneSetting> settings;
  std::vector<std::string> knobs;  ///< The names of the settings that are worth turning.
  int columns = 3;
  std::vector<Panel> panels;
  std::vector<Measurement> measurements;
  std::filesystem::path folder;  ///< Where its scene files are. Empty for a lesson that is part of the program.
};

/// Those that are part of the program, in the order of their numbers, which count from 1.
std::vector<Lesson> all_lessons();

/// One of those by its name, its number or a word of its title, or else a .toml file.
/// Throws UsageError, FileError or DataError.
Lesson find_lesson(const std::string& name);

/// The text of a scene file that is part of the program, as the lesson is. Otherwise empty.
std::string_view embedded_scene(const Lesson& lesson, const std::string& scene);

/// `scene` is the lesson's or a variant's.
Scene load_lesson_scene(const Lesson& lesson, const std::string& scene);

/// The settings of the scene file, then the lesson's, and then the variant's.
Settings lesson_settings(const Lesson& lesson, const Variant& variant = {});

/// The lesson's flags and the variant's as one list, which gives the same settings on a command line.
std::vector<SceneSetting> lesson_flags(const Lesson& lesson, const Variant& variant);

/// "--name=value --name=value".
std::string as_flags(const std::vector<SceneSetting>& settings);

}  // namespace tessera::app
