// explain_values SCENE X,Y [--name=value...] explains a pixel and prints its values, one to a line. It spares the
// debugger's test a Debug build of the whole command line.

#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  tessera::Settings settings;
  for (std::size_t i = 2; i < words.size(); ++i) {
    const std::size_t equals = words[i].find('=');
    tessera::set_setting(settings, words[i].substr(2, equals - 2), words[i].substr(equals + 1));
  }
  const std::string& pixel = words.at(1);
  const tessera::Explanation story =
      tessera::Renderer(tessera::load_scene(words[0]))
          .explain(settings, std::stoi(pixel), std::stoi(pixel.substr(pixel.find(',') + 1)));

  const auto print = [](const std::vector<tessera::NamedValue>& values) {
    for (const auto& [name, numbers] : values) fmt::print("explain {} {}\n", name, fmt::join(numbers, " "));
  };
  for (const tessera::Candidate& candidate : story.candidates) print(candidate.values);
  for (const tessera::Stage& stage : story.stages) print(stage.values);
}
