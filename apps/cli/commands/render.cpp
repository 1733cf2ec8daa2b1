#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/views.hpp>

#include "cli/command.hpp"
#include "cli/output/destination.hpp"
#include "cli/output/sequence.hpp"
#include "cli/output/sequence_camera.hpp"
#include "cli/output/shots.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "common/user_code/shader_flags.hpp"

namespace tessera::app {
namespace {

/// Every view that the flags name, or else the scene's own.
std::vector<std::string> requested_views(const Arguments& arguments, const Settings& settings) {
  std::vector<std::string> views;
  for (const SceneSetting& flag : arguments.settings) {
    if (flag.name != "view") continue;
    for (const std::string& view : split_list(flag.value)) views.push_back(view);
  }
  return views.empty() ? split_list(settings.view) : views;
}

std::optional<SequenceRequest> requested_sequence(const Arguments& arguments) {
  const SequenceRequest request{arguments.integer("frames", 1, kMaxFrames), arguments.number("fps", 0.001, 100000),
                                arguments.has("turntable")};
  return request.frames || request.fps || request.turntable ? std::optional(request) : std::nullopt;
}

std::optional<double> seconds_left(const Scene& scene, const PoseOptions& pose) {
  if (scene.animations.empty()) return std::nullopt;
  return animation_duration(scene, pose.animation) - pose.time.value_or(0);
}

void render_sequence(Renderer& renderer, Shot shot, const SequenceRequest& request, bool is_quiet, Destination& to) {
  Settings& settings = shot.settings;
  const Sequence sequence = plan_sequence(request, seconds_left(renderer.scene(), settings.pose));
  // Framed afresh in each frame, the scene would jump about. One of its own cameras may be animated, and stays free.
  const bool is_aimed = settings.camera.eye && settings.camera.target;
  if (!is_aimed && (renderer.scene().cameras.empty() || settings.camera.camera == "auto")) {
    settings.camera = held_camera(renderer, settings, sequence);
  }
  const std::size_t digits = std::max<std::size_t>(4, std::to_string(sequence.frames - 1).size());
  ProgressBar progress("rendering", is_quiet);
  for (int index = 0; index < sequence.frames; ++index) {
    to.render(renderer, sequence.frame(settings, index), shot.name, fmt::format("{:0{}}", index, digits));
    progress.show(index + 1, sequence.frames);
  }
}

/// Only traced light takes long enough to need a bar.
void render_still(Renderer& renderer, const Shot& shot, bool is_quiet, Destination& to) {
  std::optional<ProgressBar> progress;
  int shown = -1;
  if (!is_quiet && shot.settings.tracing.indirect != Indirect::unshadowed) {
    renderer.set_progress_callback([&](double done) {
      const int percent = static_cast<int>(100 * done);
      if (!progress) progress.emplace("tracing");
      if (std::exchange(shown, percent) != percent) progress->show(percent, 100);
      if (percent == 100) progress.reset();
      return true;
    });
  }
  to.render(renderer, shot.settings, shot.name, "");
  renderer.set_progress_callback({});
}

void render_shots(Renderer& renderer, const std::vector<Shot>& shots, const Arguments& arguments, Destination& to) {
  const std::optional<SequenceRequest> sequence = requested_sequence(arguments);
  ProgressBar progress("rendering", arguments.has("quiet") || sequence || shots.size() == 1);
  int done = 0;
  for (const Shot& shot : shots) {
    if (sequence) {
      render_sequence(renderer, shot, *sequence, arguments.has("quiet"), to);
    } else {
      render_still(renderer, shot, arguments.has("quiet") || shots.size() > 1, to);
    }
    progress.show(++done, static_cast<int>(shots.size()));
  }
  to.finish();
}

/// `inputs` gathers the files that the run has read.
void render_scene(const std::string& source, const RenderFiles& files, const Arguments& arguments,
                  std::set<std::filesystem::path>& inputs) {
  auto [scene, settings] = open_scene(source, arguments);
  use_shaders(arguments, settings);
  inputs.merge(input_files(scene, settings));
  const std::vector<std::string> views = requested_views(arguments, settings);
  // A shader may name views of its own.
  if (!arguments.has("shader")) std::ranges::for_each(views, find_view);
  const std::vector<Shot> shots = plan_shots(scene, settings, arguments);
  Renderer renderer(std::move(scene));

  const bool is_sequence = requested_sequence(arguments).has_value();
  const bool writes = files.writes_picture || !files.depth.empty() || !files.objects.empty();
  if ((is_sequence || shots.size() > 1) && writes && arguments.has("strict")) {
    // The last frame may be the one that warns, so all are rehearsed before the first is written.
    Destination nowhere({}, views, {}, arguments);
    render_shots(renderer, shots, arguments, nowhere);
  }
  Destination to(files, views, inputs, arguments);
  render_shots(renderer, shots, arguments, to);
  if (files.writes_picture && !arguments.has("output") && !arguments.has("quiet")) {
    report("wrote " + to.picture_file(shots.size() > 1 ? "*" : shots[0].name, "*", is_sequence ? "*" : "").string());
  }
}

int render(const Arguments& arguments) {
  refuse_dropped_flags(arguments, "view");
  check_shot_flags(arguments);
  requested_sequence(arguments);  // A bad number is refused now, not after a long load.
  const std::vector<RenderFiles> files = plan_render_files(arguments);
  std::set<std::filesystem::path> inputs;
  int status = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string& source = arguments.operands[i];
    try {
      render_scene(source, files[i], arguments, inputs);
    } catch (const std::runtime_error& error) {
      if (files.size() == 1) throw;
      report(fmt::format("'{}' was not drawn: {}", source, error.what()));  // The others still are.
      status = 2;
    }
  }
  return status;
}

}  // namespace

Command render_command() {
  const std::vector<Option> options = {
      {"output", "FILE",
       "A .png, .jpg, .webp, .exr or .pfm file, or a FOLDER/; otherwise the scene's name with .png. Several scenes, "
       "cameras, views (--view=a,b) and numbered frames add to the name: out-depth-0007.png.",
       'o'},
      {"quality", "N", "Of a JPEG or WebP, from 1 to 100. Without it a JPEG has 95, and a WebP is lossless."},
      {"hash", "", "Print a hash of the bytes and the linear light. Without -o, write no picture."},
      {"depth", "FILE", "Write each pixel's depth to a 16-bit .png or a .pfm file. Without -o, write no picture."},
      {"depth-scale", "NUMBER",
       "Multiply a PNG's depths by this, and not by 1000, which turns metres into millimetres."},
      {"objects", "FILE", "Write each pixel's object number plus 1 likewise, and the objects' names to FILE.json."},
      {"print-camera", "", "Print the camera that was used, as flags. Without -o, write no picture."},
      {"camera-from", "FILE", "Use the camera that drew this .png or .exr picture."},
      {"all-cameras", "", "Draw a picture with each of the scene's cameras."},
      {"poses", "FILE", "Draw a picture for each pose in this .json file, with its intrinsics."},
      {"fps", "NUMBER", "Play the animation at this many frames a second, from --time to its end."},
      {"turntable", "", "Circle the scene once."},
      {"frames", "N", "How many numbered frames to draw. Alone, it spreads them over the animation."},
      {"quiet", "", "Say nothing but warnings and errors."}};
  return {{"render", {"SCENE..."}, "Draw scenes to files.", with_scene_options(with_shader_options(options)), true},
          render};
}

}  // namespace tessera::app
