#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "common/textbook_job.hpp"

namespace tessera::app {
namespace {

/// The engine's defaults are no reason for a warning, but whoever compares the two pictures must know of them.
void report_what_is_lacking(const Scene& scene, const Settings& settings, const Arguments& arguments) {
  const std::vector<std::string> lacking = lacking_in_textbook(scene, settings);
  if (!lacking.empty())
    report_warning(fmt::format("the textbook renderer lacks {}", fmt::join(lacking, ", ")), arguments);

  std::string flags;
  for (const SceneSetting& entry : changed_settings(textbook_settings(settings), settings)) {
    flags += fmt::format(" --{}={}", entry.name, entry.value);
  }
  if (!flags.empty()) report("drawn as 'tessera render' would with" + flags);
}

int draw_with_textbook(const Arguments& arguments) {
  const std::filesystem::path file = arguments.text("output", "textbook.png");
  check_output_file(file, {".png", ".jpg", ".jpeg", ".webp"});
  auto [scene, settings] = open_scene(arguments.operands[0], arguments);
  for (const std::filesystem::path& input : input_files(scene, settings)) {
    std::error_code missing;
    if (!std::filesystem::equivalent(file, input, missing)) continue;
    throw FileError(
        fmt::format("cannot write '{}': the picture is made from that file; choose another with -o", file.string()));
  }
  report_what_is_lacking(scene, settings, arguments);
  const TextbookJob job = make_textbook_job(std::move(scene), settings);
  write_output_file(file, encode_image(textbook::render(job.world, job.options).bytes, file));
  if (!arguments.has("output")) report("wrote " + file.string());
  return 0;
}

}  // namespace

Command textbook_command() {
  const std::vector<Option> options = {{"output", "FILE", "A .png, .jpg or .webp file. [textbook.png]", 'o'}};
  return {{"textbook", {"SCENE"}, "Draw a scene with the textbook renderer.", with_scene_options(options), true},
          draw_with_textbook};
}

}  // namespace tessera::app
