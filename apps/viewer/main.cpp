#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>

#include "common/help.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "common/viewer_usage.hpp"
#include "viewer/document/file_watch.hpp"
#include "viewer/picture/navigation.hpp"
#include "viewer/window/input.hpp"
#include "viewer/window/layout.hpp"
#include "viewer/window/theme.hpp"
#include "viewer/window/window.hpp"

namespace tessera::viewer {
namespace {

/// The frames of one window, and the sleep between them.
class MainLoop {
 public:
  MainLoop(Window& window, Viewer& viewer) : window_(window), viewer_(viewer) {}

  /// Takes in what has happened, draws a frame if anything did, and waits. Returns false once the user quits.
  bool step() {
    const Input input = read_input(window_.density());
    for (const std::string& file : input.dropped_files) viewer_.open_file(file);
    const bool is_stale = watch_.has_changed(viewer_.document, now());
    if (is_stale) viewer_.reload();
    viewer_.watch_exercise();
    const bool is_compiling = viewer_.watch_shaders();
    const bool received = viewer_.receive();
    // Dear ImGui needs a few frames to settle after a change.
    if (input.any || received || is_stale || is_compiling) frames_owed_ = 3;
    const bool is_due = due_at_ && now() >= *due_at_;
    if (frames_owed_ > 0 || is_due) draw_frame();
    wait();
    return !input.quit && !layout_.wants_to_quit();
  }

  /// The camera is being moved by something other than the mouse or the keys.
  bool is_driven = false;

 private:
  std::string title() const {
    if (const Loading* loading = viewer_.loading()) return "Loading " + loading->name + " - Tessera";
    return viewer_.print() != nullptr ? short_name(viewer_.document.source) + " - Tessera" : "Tessera";
  }

  void draw_frame() {
    const double started = now();
    window_.begin_frame(started - std::exchange(drawn_at_, started));
    layout_.draw(viewer_);
    window_.end_frame();

    window_.set_title(title());
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    due_at_ = layout_.viewport().is_flying() || is_driven ? 0 : viewer_.next_frame_in();
    if (due_at_) *due_at_ += now();
  }

  void wait() {
    constexpr double kShortestFrame = 1.0 / 120;
    const bool is_moving = layout_.viewport().is_steering() || viewer_.playing || is_driven;
    // A frame without a new picture would only take the processor from the renderer.
    if (is_moving) viewer_.wait_for_picture(0.1);
    std::this_thread::sleep_for(std::chrono::duration<double>(drawn_at_ + kShortestFrame - now()));
    const double next_look =
        viewer_.shaders().empty() ? FileWatch::kSecondsBetweenLooks : app::SaveWatch::kSecondsBetweenLooks;
    const double rest = std::min(due_at_ ? *due_at_ - now() : 1, next_look);
    if (frames_owed_ == 0 && rest > 0) wait_for_input(rest);
  }

  Window& window_;
  Viewer& viewer_;
  Layout layout_;
  FileWatch watch_;

  int frames_owed_ = 1;
  double drawn_at_ = now();
  std::optional<double> due_at_;
};

/// Orbits as a drag would, at full resolution, and prints how many pictures reached the window each second.
void measure_orbit(MainLoop& loop, Viewer& viewer, int frames) {
  constexpr int kWarmUp = 5;
  while (std::ranges::any_of(
      viewer.shaders(), [](const LiveShader& shader) { return shader.loaded == nullptr && shader.error.empty(); })) {
    if (!loop.step()) return;
  }
  if (std::ranges::count(viewer.shaders(), nullptr, &LiveShader::loaded) > 0) throw Error("nothing was measured");
  viewer.drafts_allowed = false;
  loop.is_driven = true;
  double started = now();
  const int warm_at = viewer.pictures_shown() + kWarmUp;
  while (viewer.pictures_shown() < warm_at + frames) {
    if (viewer.notice.is_error) throw Error("nothing was measured");
    const bool is_warm = viewer.pictures_shown() >= warm_at;
    if (CameraSettings* camera = viewer.movable_camera()) orbit_camera(*camera, {360.0 / frames, 0});
    if (!loop.step()) return;
    if (!is_warm) started = now();
  }
  const Print& print = *viewer.print();
  fmt::print("{:.1f} frames a second shown at {}x{} ({}, {} threads)\n", frames / (now() - started), print.drawn_size.x,
             print.drawn_size.y, isa_name(print.stats.isa), print.stats.threads);
}

int run_viewer(std::span<const std::string> words) {
  app::Usage usage = app::viewer_usage();
  usage.name.insert(0, "tessera ");
  app::Arguments arguments = app::parse_arguments(usage, words);
  if (arguments.has("help")) {
    fmt::print("{}", app::help_text(usage));
    return 0;
  }
  const std::optional<int> frames = arguments.integer("measure-orbit", 2, 1000000);
  if (arguments.has("exercise")) {
    const std::vector<SceneSetting> needed = flags_for_exercise(arguments.text("exercise"));
    arguments.settings.insert(arguments.settings.begin(), needed.begin(), needed.end());
  }
  const std::vector<app::ShaderRequest> shaders = app::shader_requests_for_picture(arguments);
  if (!shaders.empty() && arguments.has("exercise"))
    throw app::UsageError("the textbook renderer of --exercise cannot run a --shader");
  // A file that is missing would be waited for in silence.
  for (const app::ShaderRequest& shader : shaders) read_file(shader.source.file);
  Window window(arguments.number("ui-scale", 1, 4));
  connect_input();
  Settings flags = {.size = {static_cast<int>(scaled(1200)), static_cast<int>(scaled(720))}};
  apply_settings(flags, arguments.settings);
  window.show(Layout::window_for(flags.size));

  Viewer viewer(flags.size);
  viewer.open({.name = arguments.operands.empty() ? "builtin:showcase" : arguments.operands[0],
               .options = app::load_options(arguments)},
              arguments.settings);
  viewer.use_exercise(arguments.text("exercise"));
  viewer.use_shaders(shaders, flags.isa);
  MainLoop loop(window, viewer);
  if (frames) {
    measure_orbit(loop, viewer, *frames);
  } else {
    while (loop.step()) {
    }
  }
  // The workers may take a moment to finish.
  window.hide();
  return 0;
}

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  return tessera::app::run_program([&] { return tessera::viewer::run_viewer(words); });
}
