#include <filesystem>

#include <fmt/format.h>

#include <tessera/core/image_files.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "common/lessons/sheet.hpp"

namespace tessera::app {
namespace {

void print_lesson(const Lesson& lesson, const Sheet& sheet) {
  fmt::print("{}\n\n", lesson.title);
  for (const std::string& line : wrap_words(lesson.text, [](const std::string& text) { return text.size() <= 100; })) {
    fmt::print("{}\n", line);
  }
  fmt::print("\nScene: {} {}\n", lesson.scene, as_flags(lesson.settings));
  for (std::size_t i = 0; i < lesson.panels.size(); ++i) {
    const Panel& panel = lesson.panels[i];
    if (panel.plot) continue;
    std::string changes = panel.scene == lesson.scene ? "" : "  " + panel.scene;
    if (!panel.settings.empty()) changes += "  " + as_flags(panel.settings);
    fmt::print("  {}{}\n", panel.label, changes);
    for (const Figure& figure : sheet.figures[i]) fmt::print("    {:40} {:>9}\n", figure.label, figure.value);
  }
  fmt::print("\nRead next: {} in {}\n", lesson.function, lesson.file);
}

int teach(const Arguments& arguments) {
  if (arguments.operands.empty() && !arguments.has("output")) {
    for (const Lesson& lesson : all_lessons()) fmt::print("{:20} {}\n", lesson.name, lesson.title);
    return 0;
  }
  const std::vector<Lesson> lessons =
      arguments.operands.empty() ? all_lessons() : std::vector{find_lesson(arguments.operands[0])};
  const std::filesystem::path folder = arguments.text("output");
  if (!folder.empty()) make_output_folder(folder);

  for (const Lesson& lesson : lessons) {
    const std::filesystem::path path = folder / (lesson.name + "." + arguments.text("format", "png"));
    check_output_file(path, {".png", ".jpg", ".jpeg", ".webp"});
    const Sheet sheet = make_sheet(lesson);
    write_output_file(path, encode_image(sheet.image, path));
    print_lesson(lesson, sheet);
    fmt::print("Sheet: {}\n{}", path.string(), &lesson == &lessons.back() ? "" : "\n\n");
  }
  return 0;
}

}  // namespace

Command lesson_command() {
  return {{"lesson",
           {"[NAME]"},
           "Draw a lesson's sheet and measure it, or list the lessons.",
           {{"output", "DIR", "The folder for NAME.png, made if need be. Without a NAME, it gets every sheet.", 'o'},
            {"format", "KIND", "Write the sheet as png, which is the default, jpg or webp."}}},
          teach};
}

}  // namespace tessera::app
