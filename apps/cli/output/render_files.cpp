#include <algorithm>

#include <fmt/format.h>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/output/destination.hpp"
#include "cli/output/output_file.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

/// "models/helmet.glb" gives helmet, and "builtin:sphere:rings=4" gives sphere.
std::string short_scene_name(const std::string& source) {
  if (!source.starts_with(kBuiltinPrefix)) return fs::path(source).stem().string();
  const std::string name = source.substr(kBuiltinPrefix.size());
  return name.substr(0, name.find(':'));
}

/// Namesakes, such as a/scene.gltf and b/scene.gltf, are spelt in full.
std::vector<std::string> scene_names(const std::vector<std::string>& sources) {
  std::vector<std::string> short_names(sources.size());
  std::ranges::transform(sources, short_names.begin(), short_scene_name);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    names.push_back(std::ranges::count(short_names, short_names[i]) == 1 ? short_names[i] : as_file_name(sources[i]));
  }
  return names;
}

/// A folder gets a PNG that is named after the scene and `kind`.
fs::path file_of_scene(const fs::path& given, const std::string& scene, const std::string& kind,
                       bool is_one_of_several) {
  std::error_code unreadable;
  const bool is_folder = !given.has_filename() || (!given.has_extension() && fs::is_directory(given, unreadable));
  if (is_folder) return with_suffix(given / (scene + ".png"), kind);
  return with_suffix(given, is_one_of_several ? scene : "");
}

RenderFiles files_of_scene(const std::string& scene, const Arguments& arguments) {
  const bool is_one_of_several = arguments.operands.size() > 1;
  const auto geometry_file = [&](const std::string& option) {
    return arguments.has(option) ? file_of_scene(arguments.text(option), scene, option, is_one_of_several) : fs::path();
  };
  const bool has_other_use =
      arguments.has("hash") || arguments.has("print-camera") || arguments.has("depth") || arguments.has("objects");
  RenderFiles files = {.picture = file_of_scene(arguments.text("output"), scene, "", is_one_of_several),
                       .depth = geometry_file("depth"),
                       .objects = geometry_file("objects"),
                       .writes_picture = arguments.has("output") || !has_other_use,
                       .prints_hash = arguments.has("hash"),
                       .prints_camera = arguments.has("print-camera"),
                       .is_one_of_several = is_one_of_several,
                       .quality = arguments.integer("quality", 1, 100)};
  files.depth_scale = arguments.number("depth-scale", 1e-30, 1e30).value_or(files.depth_scale);
  if (files.writes_picture) check_output_file(files.picture, {".png", ".jpg", ".jpeg", ".webp", ".exr", ".pfm"});
  if (!files.depth.empty()) check_output_file(files.depth, {".png", ".pfm"});
  if (!files.objects.empty()) check_output_file(files.objects, {".png", ".pfm"});
  if (files.quality && (!is_byte_image_name(files.picture) || extension_of(files.picture) == ".png")) {
    throw UsageError("--quality is for a .jpg or .webp file; name one with -o");
  }
  if (arguments.has("depth-scale") && extension_of(files.depth) != ".png") {
    throw UsageError("--depth-scale is for a .png file; name one with --depth");
  }
  return files;
}

}  // namespace

std::vector<RenderFiles> plan_render_files(const Arguments& arguments) {
  std::vector<RenderFiles> plans;
  std::set<fs::path> taken;
  for (const std::string& scene : scene_names(arguments.operands)) {
    const RenderFiles& files = plans.emplace_back(files_of_scene(scene, arguments));
    for (const fs::path& file : {files.writes_picture ? files.picture : "", files.depth, files.objects}) {
      if (file.empty() || taken.insert(fs::absolute(file).lexically_normal()).second) continue;
      throw UsageError(fmt::format("'{}' would be written twice", file.string()));
    }
  }
  return plans;
}

}  // namespace tessera::app
