#include <algorithm>
#include <filesystem>
#include <future>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/views.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/sequence.hpp"
#include "cli/output/sequence_camera.hpp"
#include "common/open_scene.hpp"
#include "common/platform.hpp"
#include "common/terminal.hpp"
#include "common/user_code/shader_flags.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

/// Where the pictures of one run go.
struct Destination {
  fs::path file;  ///< Several pictures put their view and number into this name.
  bool writes = true;
  bool hashes = false;
  std::optional<int> quality;
  std::vector<std::string> views;
  std::set<fs::path> inputs;
  std::set<std::string> warned;  ///< Each frame of a sequence comes with the same warnings.
  const Arguments* arguments = nullptr;
  /// Encodes and writes one frame while the next is drawn. It is last, so that it ends before the rest does.
  std::future<void> delivery;
};

/// "models/helmet.glb" gives helmet.png, and "builtin:sphere:rings=4" gives sphere.png.
fs::path default_file(const std::string& source) {
  if (!source.starts_with(kBuiltinPrefix)) return fs::path(source).stem() += ".png";
  const std::string name = source.substr(kBuiltinPrefix.size());
  return name.substr(0, name.find(':')) + ".png";
}

/// Every view that the flags name, or else the scene's own.
std::vector<std::string> requested_views(const Arguments& arguments, const Settings& settings) {
  std::vector<std::string> views;
  for (const SceneSetting& flag : arguments.settings) {
    if (flag.name != "view") continue;
    for (const std::string& view : split_list(flag.value)) views.push_back(view);
  }
  return views.empty() ? split_list(settings.view) : views;
}

fs::path file_for(const Destination& to, const std::string& view, const std::string& number) {
  const std::string suffix = (to.views.size() > 1 ? "-" + view : "") + (number.empty() ? "" : "-" + number);
  return fs::path(to.file).replace_filename(to.file.stem().string() + suffix + to.file.extension().string());
}

/// crate.obj's picture would be crate.png, and so is its texture as often as not.
void refuse_if_input(const fs::path& file, const Destination& to) {
  for (const fs::path& input : to.inputs) {
    std::error_code missing;
    // An input may be a folder of cube faces.
    const bool is_in_it = fs::exists(file, missing) && fs::equivalent(fs::absolute(file).parent_path(), input, missing);
    if (!is_in_it && !fs::equivalent(file, input, missing)) continue;
    throw FileError(fmt::format("cannot write '{}': the picture is made from that file; choose another with -o",
                                printable(file.string())));
  }
}

void deliver(const Picture& picture, const Destination& to, const fs::path& file) {
  without_interruption([&] {
    if (to.quality) {
      write_file(file, encode_image(picture.bytes, file, {}, to.quality));
    } else if (to.writes) {
      save_picture(picture, file);
    }
    if (!to.hashes) return;
    fmt::print("{}{}\n", picture_hash(picture), file == to.file ? "" : "  " + printable(file.stem().string()));
    flush_output();
  });
}

/// Throws if the last frame could not be written.
void finish_delivery(Destination& to) {
  if (to.delivery.valid()) to.delivery.get();
}

/// Draws every view before it writes any, so that an unknown view leaves all files as they were.
void render_views(Renderer& renderer, Settings settings, Destination& to, const std::string& number) {
  const Outputs outputs{.linear = to.hashes || !is_byte_image_name(to.file)};
  if (to.writes) {
    for (const std::string& view : to.views) refuse_if_input(file_for(to, view, number), to);
  }
  std::vector<Picture> pictures;
  for (const std::string& view : to.views) {
    settings.view = view;
    pictures.push_back(renderer.render(settings, outputs));
    for (const std::string& warning : pictures.back().warnings) {
      if (to.warned.insert(warning).second) report_warning(warning, *to.arguments);
    }
  }
  finish_delivery(to);
  const bool overlaps = !number.empty() && pictures.front().stats.threads > 1;
  auto deliver_all = [&to, number, pictures = std::move(pictures)] {
    for (std::size_t i = 0; i < pictures.size(); ++i) deliver(pictures[i], to, file_for(to, to.views[i], number));
  };
  if (!overlaps) return deliver_all();
  to.delivery = std::async(std::move(deliver_all));
}

std::optional<double> seconds_left(const Scene& scene, const PoseOptions& pose) {
  if (scene.animations.empty()) return std::nullopt;
  return animation_duration(scene, pose.animation) - pose.time.value_or(0);
}

void render_sequence(Renderer& renderer, Settings settings, const SequenceRequest& request, Destination& to) {
  const Sequence sequence = plan_sequence(request, seconds_left(renderer.scene(), settings.pose));
  // Framed afresh in each frame, the scene would jump about. One of its own cameras may be animated, and stays free.
  const bool is_aimed = settings.camera.eye && settings.camera.target;
  if (!is_aimed && (renderer.scene().cameras.empty() || settings.camera.camera == "auto")) {
    settings.camera = held_camera(renderer, settings, sequence);
  }
  const std::size_t digits = std::max<std::size_t>(4, std::to_string(sequence.frames - 1).size());
  ProgressBar progress("rendering");
  for (int index = 0; index < sequence.frames; ++index) {
    render_views(renderer, sequence.frame(settings, index), to, fmt::format("{:0{}}", index, digits));
    progress.show(index + 1, sequence.frames);
  }
  finish_delivery(to);
}

int render(const Arguments& arguments) {
  const std::string& source = arguments.operands[0];
  Destination to{.file = arguments.text("output", default_file(source).string()),
                 .writes = arguments.has("output") || !arguments.has("hash"),
                 .hashes = arguments.has("hash"),
                 .quality = arguments.integer("quality", 1, 100),
                 .arguments = &arguments};
  const SequenceRequest request{arguments.integer("frames", 1, kMaxFrames), arguments.number("fps", 0.001, 100000),
                                arguments.has("turntable")};
  if (to.writes) check_output_file(to.file, {".png", ".jpg", ".jpeg", ".webp", ".exr", ".pfm"});
  if (to.quality && (!is_byte_image_name(to.file) || extension_of(to.file) == ".png")) {
    throw UsageError("--quality is for a .jpg or .webp file; name one with -o");
  }

  auto [scene, settings] = open_scene(source, arguments);
  use_shaders(arguments, settings);
  to.inputs = input_files(scene, settings);
  to.views = requested_views(arguments, settings);
  for (const std::string& view : to.views) find_view(view);
  Renderer renderer(std::move(scene));
  const bool is_sequence = request.frames || request.fps || request.turntable;
  if (is_sequence && to.writes && arguments.has("strict")) {
    // The last frame may be the one that warns, so all are rehearsed before the first is written.
    Destination nowhere{.writes = false, .views = to.views, .arguments = &arguments};
    render_sequence(renderer, settings, request, nowhere);
  }
  if (is_sequence) {
    render_sequence(renderer, settings, request, to);
  } else {
    render_views(renderer, settings, to, "");
  }
  if (to.writes && !arguments.has("output")) report("wrote " + file_for(to, "*", is_sequence ? "*" : "").string());
  return 0;
}

}  // namespace

Command render_command() {
  const std::vector<Option> options = {
      {"output", "FILE",
       "A .png, .jpg, .webp, .exr or .pfm file; otherwise the scene's name with .png. Several views (--view=a,b) and "
       "numbered frames add to the name: out-depth-0007.png.",
       'o'},
      {"quality", "N", "Of a JPEG or WebP, from 1 to 100. Without it a JPEG has 95, and a WebP is lossless."},
      {"hash", "", "Print a hash of the bytes and the linear light. Without -o, write no file."},
      {"fps", "NUMBER", "Play the animation at this many frames a second, from --time to its end."},
      {"turntable", "", "Circle the scene once."},
      {"frames", "N", "How many numbered frames to draw. Alone, it spreads them over the animation."}};
  return {{"render", {"SCENE"}, "Draw a scene to a file.", with_scene_options(with_shader_options(options)), true},
          render};
}

}  // namespace tessera::app
