#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "common/lessons/sheet.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

/// What a command line in the current folder calls a panel's scene. One that is part of the program is first written
/// into `folder`, unless a file is there already: the learner may have changed it.
std::string supply_scene(const Lesson& lesson, const std::string& scene, const std::filesystem::path& folder) {
  if (scene.starts_with(kBuiltinPrefix)) return scene;
  const std::string_view text = embedded_scene(lesson, scene);
  if (text.empty()) return (lesson.folder / scene).string();

  const std::filesystem::path path = folder / "lesson-scenes" / std::filesystem::path(scene).filename();
  if (!exists(path)) {
    write_output_file(path, text);
  } else if (as_text(read_file(path)) != text) {
    report(fmt::format("warning: {} differs from the lesson's scene, and was kept; delete it to get the original",
                       path.string()));
  }
  return path.string();
}

/// For each panel, the command that draws it alone, or nothing for a plot.
std::vector<std::string> panel_commands(const Lesson& lesson, const std::filesystem::path& folder) {
  std::map<std::string, std::string> sources;
  std::vector<std::string> commands(lesson.panels.size());
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const Panel& panel = lesson.panels[i];
    if (panel.plot) continue;
    if (!sources.contains(panel.scene)) sources[panel.scene] = supply_scene(lesson, panel.scene, folder);
    commands[i] = "tessera render " + shell_word(sources[panel.scene]);
    for (const SceneSetting& flag : lesson_flags(lesson, panel)) commands[i] += " " + shell_word(as_flags({flag}));
    commands[i] += " -o " + shell_word((folder / fmt::format("{}-{}.png", lesson.name, i + 1)).string());
  }
  return commands;
}

void print_lesson(const Lesson& lesson, const Sheet& sheet, const std::vector<std::string>& commands) {
  fmt::print("{}\n\n", lesson.title);
  for (const std::string& line : wrap_words(lesson.text, [](const std::string& text) { return text.size() <= 100; })) {
    fmt::print("{}\n", line);
  }
  for (std::size_t i = 0; i < lesson.panels.size(); ++i) {
    if (lesson.panels[i].plot) continue;
    fmt::print("\n  {}\n", lesson.panels[i].label);
    for (const Figure& figure : sheet.figures[i]) fmt::print("    {}: {}\n", figure.label, figure.value);
    fmt::print("    {}\n", commands[i]);
  }
  fmt::print("\nRead next: {} in {}\n", lesson.function, lesson.file);
}

int teach(const Arguments& arguments) {
  if (arguments.operands.empty() && !arguments.has("output")) {
    int number = 0;
    for (const Lesson& lesson : all_lessons()) fmt::print("{:20} {:2}  {}\n", lesson.name, ++number, lesson.title);
    return 0;
  }
  const std::vector<Lesson> lessons =
      arguments.operands.empty() ? all_lessons() : std::vector{find_lesson(arguments.operands[0])};
  const std::filesystem::path folder = arguments.text("output");

  for (const Lesson& lesson : lessons) {
    const std::filesystem::path path = folder / (lesson.name + "." + arguments.text("format", "png"));
    check_output_file(path, {".png", ".jpg", ".jpeg", ".webp"});
    const Sheet sheet = make_sheet(lesson);
    report_warnings(sheet.warnings, arguments);
    write_output_file(path, encode_image(sheet.image, path));
    print_lesson(lesson, sheet, panel_commands(lesson, folder));
    fmt::print("Sheet: {}\n{}", path.string(), &lesson == &lessons.back() ? "" : "\n\n");
  }
  return 0;
}

}  // namespace

Command lesson_command() {
  return {{"lesson",
           {"[NAME]"},
           "Draw a lesson, given by name, number or title word, or list the lessons.",
           {{"output", "DIR", "The folder for NAME.png, made if need be. Without a NAME, it gets every sheet.", 'o'},
            {"format", "KIND", "Write the sheet as png, which is the default, jpg or webp."},
            {"strict", "", "Make any warning an error."}}},
          teach};
}

}  // namespace tessera::app
