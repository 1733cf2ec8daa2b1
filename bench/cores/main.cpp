// Simulates the speed-up that a command and a frame would get on more cores than the machine has.

#include <algorithm>
#include <cstdio>
#include <exception>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/image_files.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

#include "schedule.hpp"

namespace tessera::cores {
namespace {

/// What it takes to wake sleeping threads.
constexpr double kWakeMilliseconds = 0.03;

void report(const char* name, const Task& task, int cores) {
  const double alone = simulate(task, 1, 0);
  fmt::print("{:>5}  {:14}{:10.1f}{:11.2f}{:10.1f}\n", cores, name, alone,
             std::accumulate(task.milliseconds.begin(), task.milliseconds.end(), 0.0),
             alone / simulate(task, cores, kWakeMilliseconds));
}

Settings settings_of(const Scene& scene, std::span<char*> flags) {
  std::vector<SceneSetting> entries = scene.settings;
  for (const std::string flag : flags) {
    const std::size_t start = flag.find_first_not_of('-');
    const std::size_t equals = flag.find('=');
    entries.push_back({flag.substr(start, equals - start), flag.substr(equals + 1)});
  }
  Settings settings;
  apply_settings(settings, entries);
  return settings;
}

void simulate_scene(const std::string& source, std::span<char*> flags, int cores) {
  std::optional<Renderer> renderer;
  Settings settings;
  Picture picture;
  const auto draw = [&] {
    renderer->render_into(picture, settings, {.linear = false});
    settings.camera.orbit.x += 0.5;
  };
  const Task loading = record_tasks(cores, [&] { renderer.emplace(load_scene(source)); });
  settings = settings_of(renderer->scene(), flags);
  const Task first_frame = record_tasks(cores, draw);
  const Task encoding = record_tasks(cores, [&] { encode_png(picture.bytes, "picture.png"); });
  report("loading", loading, cores);
  report("first frame", first_frame, cores);
  report("encoding", encoding, cores);
  report("all three", {{0, 0, 0, 0}, {{loading}, {first_frame}, {encoding}}}, cores);

  // Of several steady frames, the one that was disturbed least.
  std::vector<Task> frames(8);
  for (Task& frame : frames) frame = record_tasks(cores, draw);
  report("steady frame", std::ranges::min(frames, {}, [&](const Task& frame) { return simulate(frame, cores, 0); }),
         cores);
}

}  // namespace
}  // namespace tessera::cores

int main(int count, char** words) try {
  if (count < 2 || words[1][0] == '-') {
    fmt::print(stderr, "usage: tessera-cores SCENE [--SETTING=VALUE]...\n");
    return 2;
  }
  fmt::print("A simulation, from the times of tasks on one core.\n");
  fmt::print("{:>5}  {:14}{:>10}{:>11}{:>10}\n", "cores", "step", "work ms", "serial ms", "speed-up");
  for (const int cores : {16, 64}) tessera::cores::simulate_scene(words[1], std::span(words + 2, words + count), cores);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "tessera-cores: %s\n", error.what());
  return 2;
}
