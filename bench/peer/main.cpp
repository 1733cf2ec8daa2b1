#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <thread>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <tessera/core/image_files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>

#include "agreement.hpp"
#include "cli/timing/statistics.hpp"
#include "common/arguments.hpp"
#include "common/help.hpp"
#include "common/platform.hpp"
#include "common/terminal.hpp"
#include "gl_renderer.hpp"
#include "scenes.hpp"

namespace tessera::peer {
namespace {

namespace fs = std::filesystem;
using app::Arguments;

constexpr int kWarmUpFrames = 3;
/// Long enough for one renderer's idle threads to stop spinning before the other's start.
constexpr std::chrono::milliseconds kPause(3);

app::Usage usage() {
  return {"tessera-peer",
          {"[MODELS]"},
          "Draw the same scenes with Tessera and with Mesa's llvmpipe, and compare the times and the pictures.\n"
          "MODELS is the folder of the Khronos glTF sample models that holds DamagedHelmet and Sponza.",
          {{"scenes", "A,B", "Some of fill, spheres, dense, helmet, sponza, helmet-env and sponza-env. [all]"},
           {"frames", "N", "How many frames to time for each renderer. [21]"},
           {"threads", "N", "For both renderers. [one per core]"},
           {"isa", "NAME", "Tessera's instruction set. [auto]"},
           {"size", "WxH", "The picture's size. [1920x1080]"},
           {"eye", "X,Y,Z", "Another viewpoint."},
           {"target", "X,Y,Z", "Another point to look at."},
           {"orbit", "DEGREES", "Swing each scene's eye this far around its target."},
           {"orbit-step", "DEGREES", "Swing it this much further for each frame."},
           {"env", "FILE", "The light of the -env scenes. [studio]"},
           {"pictures", "DIR", "Write both pictures of each scene here, and their difference times 8."}}};
}

std::vector<Workload> chosen_workloads(const Arguments& arguments) {
  const std::vector<Workload> all = all_workloads();
  std::vector<Workload> chosen = arguments.has("scenes") ? std::vector<Workload>() : all;
  if (arguments.has("scenes")) {
    for (const std::string& name : app::split_list(arguments.text("scenes"))) {
      const auto found = std::ranges::find(all, name, &Workload::name);
      if (found == all.end()) throw app::UsageError(fmt::format("unknown scene '{}'; --help lists them", name));
      chosen.push_back(*found);
    }
  }
  if (arguments.operands.empty() && std::ranges::any_of(chosen, &Workload::needs_models)) {
    throw app::UsageError("give the models' folder, or --scenes=fill,spheres,dense, which need none");
  }
  return chosen;
}

Settings settings_for(const Workload& workload, const Arguments& arguments) {
  Settings settings;
  apply_settings(settings, workload.settings(arguments.text("env", "studio")));
  for (const char* name : {"threads", "isa", "size", "eye", "target"}) {
    if (arguments.has(name)) set_setting(settings, name, arguments.text(name));
  }
  if (settings.threads == 0) settings.threads = thread_count();
  validate_settings(settings);
  return settings;
}

Settings orbited(Settings settings, double degrees) {
  const glm::dvec3 arm = *settings.camera.eye - *settings.camera.target;
  const double cosine = std::cos(glm::radians(degrees));
  const double sine = std::sin(glm::radians(degrees));
  settings.camera.eye =
      *settings.camera.target + glm::dvec3(cosine * arm.x + sine * arm.z, arm.y, cosine * arm.z - sine * arm.x);
  return settings;
}

double milliseconds_for(const std::function<void()>& work) {
  std::this_thread::sleep_for(kPause);
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void write_pictures(const fs::path& folder, const std::string& name, const ByteImage& ours, const ByteImage& theirs) {
  fs::create_directories(folder);
  write_png(folder / (name + "-tessera.png"), ours);
  write_png(folder / (name + "-llvmpipe.png"), theirs);
  write_png(folder / (name + "-difference.png"), difference_picture(ours, theirs));
}

/// Prints one row, and returns whether the pictures agree.
bool race(const Workload& workload, const Arguments& arguments) {
  const int frames = arguments.integer("frames", 1, 100000).value_or(21);
  const double orbit = arguments.number("orbit", -360, 360).value_or(0);
  const double orbit_step = arguments.number("orbit-step", -360, 360).value_or(0);
  const Settings start = settings_for(workload, arguments);
  Renderer tessera(workload.make(arguments.operands.empty() ? "" : arguments.operands[0]));
  const GlContext context(start.threads);
  const GlRenderer llvmpipe(tessera.scene(), start);

  Settings settings;
  Picture ours;
  const std::array<std::function<void()>, 3> runners = {[&] { tessera.render_into(ours, settings, {.linear = false}); },
                                                        [&] { llvmpipe.draw(settings.camera, false); },
                                                        [&] { llvmpipe.draw(settings.camera, true); }};
  // The three take turns within each frame, in a rotating order, so that a busy moment slows them all.
  std::array<std::vector<double>, 3> times;
  for (int frame = -kWarmUpFrames; frame < frames; ++frame) {
    settings = orbited(start, orbit + orbit_step * frame);
    for (int turn = 0; turn < 3; ++turn) {
      const int runner = (turn + frame + kWarmUpFrames) % 3;
      const double milliseconds = milliseconds_for(runners.at(runner));
      if (frame >= 0) times.at(runner).push_back(milliseconds);
    }
  }
  const app::Spread our_time = app::spread_of(times[0]);
  const double direct = app::spread_of(times[1]).median;
  const double pre_pass = app::spread_of(times[2]).median;

  llvmpipe.draw(settings.camera, pre_pass < direct);
  const ByteImage theirs = llvmpipe.read_pixels();
  const Agreement agreement = compare_pictures(ours.bytes, theirs);
  if (arguments.has("pictures")) write_pictures(arguments.text("pictures"), workload.name, ours.bytes, theirs);
  const double coverage = static_cast<double>(ours.stats.shaded_pixels) / static_cast<double>(theirs.pixels.size());
  fmt::print("{:11}{:10}{:7.0f}%{:9.2f}{:7.2f}{:10.2f}{:10.2f}{:7.2f}x{:7.2f}{:8.2f}%  {}\n", workload.name,
             ours.stats.triangles_in, 100 * coverage, our_time.median, our_time.noise(), direct, pre_pass,
             std::min(direct, pre_pass) / our_time.median, agreement.mean_error, 100 * agreement.outlier_share,
             agreement.holds() ? "agree" : "DIFFER");
  std::fflush(stdout);
  return agreement.holds();
}

int run(std::span<const std::string> words) {
  const Arguments arguments = app::parse_arguments(usage(), words);
  if (arguments.has("help")) {
    fmt::print("{}", app::help_text(usage()));
    return 0;
  }
  const std::vector<Workload> workloads = chosen_workloads(arguments);
  const Settings settings = settings_for(workloads.front(), arguments);
  fmt::print("Tessera {} ({}) against {}\n", kVersion, isa_name(resolve_isa(settings.isa)),
             GlContext(settings.threads).description());
  fmt::print("{}, {} threads, {}. Median milliseconds; errors in 8-bit levels.\n\n", app::cpu_name(), settings.threads,
             get_setting(settings, "size"));
  fmt::print("{:11}{:>10}{:>8}{:>9}{:>7}{:>10}{:>10}{:>8}{:>7}{:>9}\n", "scene", "triangles", "covers", "tessera", "+-",
             "llvmpipe", "pre-pass", "ratio", "error", "over 16");
  bool all_agree = true;
  for (const Workload& workload : workloads) all_agree &= race(workload, arguments);
  return all_agree ? 0 : 1;
}

}  // namespace
}  // namespace tessera::peer

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  return tessera::app::run_program([&] { return tessera::peer::run(words); });
}
