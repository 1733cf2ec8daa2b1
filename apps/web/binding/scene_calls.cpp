#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <map>
#include <new>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/views.hpp>
#include <tessera/scene/load.hpp>

#include "cli/reports/json_output.hpp"
#include "common/lessons/lesson.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "web/binding/call.hpp"

namespace tessera::web {
namespace {

namespace fs = std::filesystem;

/// Each scene has a folder with its files, in a file system that exists only in memory. It goes by that folder's name.
std::map<std::string, Renderer> open_scenes;

/// One for all scenes, so that frames in a loop reuse its memory.
Picture last_picture;

/// Enters the scene's folder too, where the paths among its settings start.
Renderer& renderer_of(const Call& call) {
  const auto found = open_scenes.find(call.text("folder"));
  if (found == open_scenes.end()) throw app::UsageError("the scene is closed");
  fs::current_path(found->first);
  return found->second;
}

Settings settings_of(const Call& call, const Renderer& renderer) {
  Settings settings = app::settings_with_flags(renderer.scene(), call.flags());
  validate_settings(settings);
  find_view(settings.view);
  return settings;
}

Settings on_one_thread(Settings settings) {
  settings.threads = 1;
  return settings;
}

/// The scene among the files of the current folder. A scene file stands for the models that it names.
std::string only_scene() {
  constexpr std::array<std::string_view, 5> kModels = {".gltf", ".glb", ".obj", ".stl", ".ply"};
  std::vector<std::string> models;
  std::vector<std::string> scene_files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(".")) {
    // macOS keeps a file's attributes in a hidden one, with the same ending.
    if (entry.is_directory() || entry.path().filename().string().starts_with("._")) continue;
    const std::string name = entry.path().lexically_normal().string();
    if (extension_of(name) == ".toml") scene_files.push_back(name);
    if (std::ranges::count(kModels, extension_of(name)) > 0) models.push_back(name);
  }
  const std::vector<std::string>& names = scene_files.empty() ? models : scene_files;
  if (names.size() == 1) return names[0];
  if (names.empty()) throw FileError("none of the files is a scene: a .gltf, .glb, .obj, .stl, .ply or .toml file");
  throw FileError(printable(fmt::format("several files are scenes; open one of {}", fmt::join(names, ", "))));
}

template <class Named>
Json names_json(const std::vector<Named>& items) {
  Json names = Json::array();
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

template <class Pixel>
Image<Pixel> image_of(const Call& call, const Bytes& bytes) {
  const int width = call.number("width");
  const int height = call.number("height");
  if (std::min(width, height) < 1 || bytes.size() % sizeof(Pixel) != 0 ||
      static_cast<std::int64_t>(bytes.size() / sizeof(Pixel)) != std::int64_t{width} * height) {
    throw app::UsageError(fmt::format("the picture does not hold {}x{} pixels", width, height));
  }
  Image<Pixel> image(width, height);
  std::memcpy(static_cast<void*>(image.pixels.data()), bytes.data(), bytes.size());
  return image;
}

}  // namespace

Json open_scene(const Call& call) {
  const std::string folder = call.text("folder");
  fs::create_directories(folder);
  fs::current_path(folder);
  std::string name = call.text("name").empty() ? only_scene() : call.text("name");
  const std::string_view text = fs::exists(name) ? "" : app::embedded_scene({}, name);
  if (!text.empty()) {
    // Where `tessera lesson` puts it.
    fs::create_directory("lesson-scenes");
    name = "lesson-scenes" / fs::path(name).filename();
    write_file(name, text);
  }
  Renderer renderer(load_scene(name, {.scene = call.text("scene"), .compact = true}));
  const Scene& scene = open_scenes.insert_or_assign(folder, std::move(renderer)).first->second.scene();
  return {{"name", name},
          {"warnings", scene.warnings},
          {"settings", flags_json(scene.settings)},
          {"cameras", names_json(scene.cameras)},
          {"animations", names_json(scene.animations)},
          {"text", text.empty() ? Json() : Json(text)}};
}

Json close_scene(const Call& call) {
  open_scenes.erase(call.text("folder"));
  fs::current_path("/");
  fs::remove_all(call.text("folder"));
  return nullptr;
}

Json render(const Call& call) {
  Renderer& renderer = renderer_of(call);
  const Settings settings = on_one_thread(settings_of(call, renderer));
  try {
    renderer.render_into(last_picture, settings, {.linear = call.request.at("linear")});
  } catch (const std::bad_alloc&) {
    // What the frame got so far would leave no room for a smaller one.
    last_picture = {};
    renderer = Renderer(renderer.scene());
    throw;
  }
  const Rect region = settings.region.value_or(Rect{});
  return {{"x", region.x},
          {"y", region.y},
          {"width", last_picture.bytes.width},
          {"height", last_picture.bytes.height},
          {"rgba", span_json(last_picture.bytes.pixels)},
          {"linear", span_json(last_picture.linear.pixels)},
          {"warnings", last_picture.warnings},
          {"milliseconds", last_picture.stats.frame_ms},
          {"trianglesDrawn", last_picture.stats.triangles_drawn}};
}

Json explain(const Call& call) {
  Renderer& renderer = renderer_of(call);
  const Explanation story =
      renderer.explain(on_one_thread(settings_of(call, renderer)), call.number("x"), call.number("y"));
  Json json = Json::parse(app::explanation_json(story));
  json["samples"] = Json::array();
  for (const Float2& sample : story.samples) json["samples"].push_back({sample.x, sample.y});
  json["text"] = explanation_text(story);
  return json;
}

Json resolve_camera(const Call& call) {
  Renderer& renderer = renderer_of(call);
  const CameraSettings camera = renderer.resolve_camera(on_one_thread(settings_of(call, renderer)));
  const auto point = [](const glm::dvec3& p) { return Json{p.x, p.y, p.z}; };
  return {{"eye", point(camera.eye.value())},
          {"target", point(camera.target.value())},
          {"up", point(camera.up.value())},
          {"fov", camera.fov.value()},
          {"projection", camera.projection == Projection::orthographic ? "orthographic" : "perspective"}};
}

Json resolve_settings(const Call& call) {
  const Settings settings = settings_of(call, renderer_of(call));
  Json texts;
  for (const SettingInfo& setting : settings_table()) texts[setting.name] = get_setting(settings, setting.name);
  return texts;
}

Json command_line(const Call& call) {
  const Renderer& renderer = renderer_of(call);
  settings_of(call, renderer);
  const SceneSource& source = renderer.scene().source;
  std::vector<SceneSetting> flags = call.flags();
  if (!source.scene.empty()) flags.insert(flags.begin(), {"scene", source.scene});
  std::string command = "tessera render " + app::shell_word((source.name.starts_with('-') ? "./" : "") + source.name);
  for (const SceneSetting& flag : flags) command += " " + app::shell_word(app::as_flags({flag}));
  return command;
}

Json png_file(const Call& call) {
  static std::string file;
  Renderer& renderer = renderer_of(call);
  const Settings settings = on_one_thread(settings_of(call, renderer));
  const Scene& scene = renderer.scene();
  const Picture picture = {.bytes = image_of<Rgba8>(call, call.inputs[0]),
                           .recipe = Recipe{scene.source, scene.settings, settings, renderer.resolve_camera(settings)}};
  // `save_picture` would bring every other format's encoder into the download.
  file = encode_png(picture.bytes, "the picture", picture_notes(picture));
  return span_json(file);
}

Json hash(const Call& call) {
  return picture_hash(
      {.bytes = image_of<Rgba8>(call, call.inputs[0]), .linear = image_of<Float4>(call, call.inputs[1])});
}

}  // namespace tessera::web
