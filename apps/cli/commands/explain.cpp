#include <charconv>
#include <utility>

#include <fmt/format.h>

#include <tessera/renderer/renderer.hpp>

#include "cli/command.hpp"
#include "cli/reports/json_output.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "common/user_code/shader_flags.hpp"

namespace tessera::app {
namespace {

bool read_coordinate(const std::string& text, int& value) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size();
}

Vec2<int> requested_pixel(const Arguments& arguments) {
  if (!arguments.has("pixel")) throw UsageError("explain needs --pixel X,Y, where 0,0 is the top left");
  const std::vector<std::string> parts = split_list(arguments.text("pixel"));
  Vec2<int> pixel{};
  if (parts.size() == 2 && read_coordinate(parts[0], pixel.x) && read_coordinate(parts[1], pixel.y)) return pixel;
  throw UsageError(fmt::format("pixel: expected X,Y in whole numbers, not '{}'", arguments.text("pixel")));
}

/// Some, such as that the picture is empty, need more than one pixel.
std::vector<std::string> warnings_of_drawing(Renderer& renderer, Settings settings) {
  settings.view = "shaded";
  settings.supersample = settings.tracing.rays = 1;
  return renderer.render(settings, {.linear = false}).warnings;
}

int explain(const Arguments& arguments) {
  const Vec2<int> pixel = requested_pixel(arguments);
  auto [scene, settings] = open_scene(arguments.operands[0], arguments);
  use_shaders(arguments, settings);
  if (settings.view != "shaded") report_warning("--view is ignored; a view's value is a line of the story", arguments);
  Renderer renderer(std::move(scene));
  report_warnings(warnings_of_drawing(renderer, settings), arguments);
  const Explanation story = renderer.explain(settings, pixel.x, pixel.y);
  const Telling telling = arguments.has("all") ? Telling::all : Telling::winners;
  fmt::print("{}", arguments.has("json") ? explanation_json(story) : explanation_text(story, telling));
  return 0;
}

}  // namespace

Command explain_command() {
  const std::vector<Option> options = {{"pixel", "X,Y", "Which pixel of the full picture; 0,0 is the top left."},
                                       {"all", "", "Give the numbers of the triangles that lost, too."},
                                       {"json", "", "Print JSON, which always has every triangle."}};
  return {{"explain",
           {"SCENE"},
           "Tell one pixel's story, from vertices to bytes.",
           with_scene_options(with_shader_options(options)),
           true},
          explain};
}

}  // namespace tessera::app
