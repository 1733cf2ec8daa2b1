#include "common/lessons/lesson.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <iterator>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/scene_file.hpp>

#include "common/arguments.hpp"
#include "common/lessons/embedded_files.hpp"
#include "common/toml_table.hpp"

namespace tessera::app {
namespace {

std::vector<std::string> words_at(const TomlTable& section, std::string_view key) {
  std::istringstream text(section.text(key).value_or(""));
  return {std::istream_iterator<std::string>(text), {}};
}

std::string required_text(const TomlTable& section, std::string_view key) {
  section.require(key);
  return fmt::to_string(fmt::join(words_at(section, key), " "));
}

std::vector<SceneSetting> read_flags(const TomlTable& section) {
  const std::vector<std::string> words = words_at(section, "settings");
  std::vector<SceneSetting> settings;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const toml::node& place = section.require("settings");
    if (!words[i].starts_with("--") || i + 1 == words.size()) {
      refuse_toml(place, fmt::format("expected --name value at '{}'", printable(words[i])));
    }
    settings.push_back({words[i].substr(2), words[i + 1], place_in_toml(place)});
  }
  Settings trial;
  apply_settings(trial, settings);
  return settings;
}

Variant read_variant(const TomlTable& section, const Variant& parent) {
  Variant variant = {required_text(section, "label"), section.text("scene").value_or(parent.scene), parent.settings};
  std::ranges::copy(read_flags(section), std::back_inserter(variant.settings));
  return variant;
}

Panel read_panel(const toml::node& table, const Lesson& lesson) {
  const TomlTable section(table, "a panel", {"label", "scene", "settings", "stretch", "plot", "light-angle", "curves"});
  Panel panel = {read_variant(section, {.scene = lesson.scene})};
  if (const auto kind =
          section.choice("plot", {"lobe", "distribution", "fresnel", "masking", "energy", "tone", "profile"})) {
    panel.plot = static_cast<PlotKind>(*kind);
  }
  panel.stretch = section.is_on("stretch");
  panel.light_angle = section.number("light-angle", 0, 89).value_or(panel.light_angle);
  for (const toml::node* curve : section.list("curves")) {
    panel.curves.push_back(read_variant(TomlTable(*curve, "a curve", {"label", "scene", "settings"}), panel));
  }
  if (panel.plot.has_value() == panel.curves.empty()) refuse_toml(table, "plot and curves go together");
  return panel;
}

/// A file counts panels from 1.
int read_picture_number(const toml::node& value, const Lesson& lesson) {
  const int index = value.value_or(0) - 1;
  if (index < 0 || index >= std::ssize(lesson.panels) || lesson.panels[index].plot) {
    refuse_toml(value, "expected the number of a panel that is a picture");
  }
  return index;
}

Measurement read_measurement(const toml::node& table, const Lesson& lesson) {
  const TomlTable section(table, "a measurement",
                          {"label", "statistic", "settings", "panels", "against", "light-angle", "decimals"});
  section.require("statistic");
  const auto statistic = section.choice("statistic", {"min", "max", "mean", "coverage", "difference", "largest-angle",
                                                      "mean-angle", "widest-band", "energy"});
  Measurement measurement = {.label = required_text(section, "label"),
                             .statistic = static_cast<Statistic>(statistic.value_or(0)),
                             .settings = read_flags(section),
                             .light_angle = section.number("light-angle", 0, 89).value_or(0),
                             .decimals = static_cast<int>(section.number("decimals", 0, 9).value_or(3))};
  if (const toml::node* against = section.find("against")) measurement.against = read_picture_number(*against, lesson);
  for (const toml::node* panel : section.list("panels")) {
    measurement.panels.push_back(read_picture_number(*panel, lesson));
  }
  for (int i = 0; section.find("panels") == nullptr && i < std::ssize(lesson.panels); ++i) {
    if (!lesson.panels[i].plot) measurement.panels.push_back(i);
  }
  return measurement;
}

/// "07-normal-length.toml" is "normal-length".
std::string lesson_name(const std::filesystem::path& path) {
  const std::string stem = path.stem().string();
  const std::size_t after_digits = stem.find_first_not_of("0123456789");
  return after_digits < stem.size() - 1 && stem[after_digits] == '-' ? stem.substr(after_digits + 1) : stem;
}

Lesson parse_lesson(std::string_view text, const std::filesystem::path& path) {
  const toml::table file = parse_toml_text(text, path);
  const TomlTable section(
      file, "a lesson",
      {"title", "text", "file", "function", "scene", "settings", "knobs", "columns", "panel", "measurement"});
  Lesson lesson = {.name = lesson_name(path),
                   .title = required_text(section, "title"),
                   .text = required_text(section, "text"),
                   .file = required_text(section, "file"),
                   .function = required_text(section, "function"),
                   .scene = required_text(section, "scene"),
                   .settings = read_flags(section),
                   .columns = static_cast<int>(section.number("columns", 1, 8).value_or(3))};
  for (const toml::node* knob : section.list("knobs")) {
    lesson.knobs.push_back(find_setting(knob->value_or(std::string())).name);
  }
  for (const toml::node* panel : section.list("panel")) lesson.panels.push_back(read_panel(*panel, lesson));
  if (lesson.panels.empty()) refuse_toml(file, "a lesson needs a [[panel]]");
  for (const toml::node* measurement : section.list("measurement")) {
    lesson.measurements.push_back(read_measurement(*measurement, lesson));
  }
  return lesson;
}

/// In lower case, with a space before each word and no punctuation, so that a search can begin at a word's start.
std::string searchable(const std::string& text) {
  std::string words;
  bool in_word = false;
  for (const char letter : lower_case(text)) {
    const bool follows_word = std::exchange(in_word, std::isalnum(static_cast<unsigned char>(letter)) != 0);
    if (in_word && !follows_word) words += ' ';
    if (in_word) words += letter;
  }
  return words;
}

/// The lessons that `wanted` fits best: as the name, as whole words of the name or title, or as the start of one.
std::vector<Lesson> lessons_matching(const std::vector<Lesson>& lessons, const std::string& wanted) {
  const std::string words = searchable(wanted);
  std::vector<Lesson> named;
  std::vector<Lesson> whole;
  std::vector<Lesson> begun;
  for (const Lesson& lesson : lessons) {
    const std::string heading = searchable(lesson.name + " " + lesson.title) + " ";
    if (words.empty() || heading.find(words) == std::string::npos) continue;
    if (searchable(lesson.name) == words) named.push_back(lesson);
    (heading.find(words + " ") == std::string::npos ? begun : whole).push_back(lesson);
  }
  if (!named.empty()) return named;
  return whole.empty() ? begun : whole;
}

}  // namespace

std::vector<Lesson> all_lessons() {
  std::vector<Lesson> lessons;
  for (const EmbeddedFile& file : embedded_lesson_files()) {
    if (!file.name.starts_with("scenes/")) lessons.push_back(parse_lesson(file.text, file.name));
  }
  return lessons;
}

Lesson find_lesson(const std::string& name) {
  if (extension_of(name) == ".toml") {
    Lesson lesson = parse_lesson(as_text(read_file(name)), name);
    lesson.folder = std::filesystem::absolute(name).parent_path();
    return lesson;
  }
  const std::vector<Lesson> lessons = all_lessons();
  if (!name.empty() && name.find_first_not_of("0123456789") == std::string::npos) {
    std::size_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number >= 1 && number <= lessons.size()) return lessons[number - 1];
    throw UsageError(fmt::format("there is no lesson {}; their numbers run from 1 to {}", name, lessons.size()));
  }

  const std::vector<Lesson> matches = lessons_matching(lessons, name);
  if (matches.size() == 1) return matches[0];
  std::vector<std::string_view> names;
  for (const Lesson& lesson : matches.empty() ? lessons : matches) names.emplace_back(lesson.name);
  if (!matches.empty()) {
    throw UsageError(fmt::format("'{}' fits several lessons; name one of {}", name, fmt::join(names, ", ")));
  }
  throw UsageError(fmt::format("unknown lesson '{}'; the nearest is '{}', and 'tessera lesson' lists them", name,
                               nearest_name(name, names)));
}

std::string_view embedded_scene(const Lesson& lesson, const std::string& scene) {
  for (const EmbeddedFile& file : embedded_lesson_files()) {
    if (lesson.folder.empty() && file.name == scene) return file.text;
  }
  return {};
}

Scene load_lesson_scene(const Lesson& lesson, const std::string& scene) {
  if (scene.starts_with(kBuiltinPrefix)) return load_scene(scene);
  const std::string_view text = embedded_scene(lesson, scene);
  return text.empty() ? load_scene((lesson.folder / scene).string()) : parse_scene_file(text, scene);
}

Settings lesson_settings(const Lesson& lesson, const Variant& variant) {
  Settings settings;
  const std::string& scene = variant.scene.empty() ? lesson.scene : variant.scene;
  if (extension_of(scene) == ".toml") apply_settings(settings, load_lesson_scene(lesson, scene).settings);
  apply_settings(settings, lesson.settings);
  apply_settings(settings, variant.settings);
  return settings;
}

std::vector<SceneSetting> lesson_flags(const Lesson& lesson, const Variant& variant) {
  // A variant's lights replace the lesson's, but on one command line they would join them.
  std::vector<SceneSetting> flags = lesson.settings;
  std::erase_if(flags, [&](const SceneSetting& flag) {
    return std::ranges::count(variant.settings, flag.name, &SceneSetting::name) > 0;
  });
  flags.insert(flags.end(), variant.settings.begin(), variant.settings.end());
  return flags;
}

std::string as_flags(const std::vector<SceneSetting>& settings) {
  std::vector<std::string> flags;
  flags.reserve(settings.size());
  for (const SceneSetting& setting : settings) flags.push_back(fmt::format("--{}={}", setting.name, setting.value));
  return fmt::to_string(fmt::join(flags, " "));
}

}  // namespace tessera::app
