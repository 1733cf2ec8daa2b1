#include "cli/output/shots.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "cli/output/output_file.hpp"
#include "cli/output/poses_file.hpp"
#include "common/open_scene.hpp"

namespace tessera::app {
namespace {

bool is_camera_flag(const SceneSetting& flag) { return find_setting(flag.name).group == SettingGroup::camera; }

/// If any name is missing or taken twice, all shots are numbered instead.
std::vector<Shot> with_distinct_names(std::vector<Shot> shots, std::size_t digits) {
  std::map<std::string, int> uses;
  for (Shot& shot : shots) ++uses[lower_case(shot.name = as_file_name(shot.name))];
  if (uses.size() == shots.size() && !uses.contains("")) return shots;
  for (std::size_t i = 0; i < shots.size(); ++i) shots[i].name = fmt::format("{:0{}}", i, digits);
  return shots;
}

std::vector<Shot> shots_of_scene(const Scene& scene, const Settings& settings, const Arguments& arguments) {
  std::vector<Shot> shots;
  for (const Camera& camera : pose_scene(scene, settings.pose).cameras) {
    // As a flag, so that a preset's framing yields to it.
    std::vector<SceneSetting> flags = arguments.settings;
    flags.push_back({"camera", std::to_string(shots.size())});
    shots.push_back({camera.name, settings});
    shots.back().settings.camera = settings_with_flags(scene, flags).camera;
  }
  if (shots.empty()) throw UsageError(fmt::format("--all-cameras: {} has no camera", scene.source.name));
  return with_distinct_names(std::move(shots), 1);
}

std::vector<Shot> shots_of_poses(const Settings& settings, const Arguments& arguments) {
  std::vector<Shot> shots;
  for (const CameraPose& pose : read_poses(arguments.text("poses"), settings.size)) {
    if (pose.size && *pose.size != settings.size &&
        std::ranges::count(arguments.settings, "size", &SceneSetting::name) > 0) {
      throw UsageError(fmt::format("--size would be dropped: the poses are for {}x{}", pose.size->x, pose.size->y));
    }
    Settings& posed = shots.emplace_back(Shot{pose.name, settings}).settings;
    posed.size = pose.size.value_or(settings.size);
    posed.camera = pose.camera;
    posed.camera.near_plane = settings.camera.near_plane;
    posed.camera.far_plane = settings.camera.far_plane;
    validate_settings(posed);
  }
  return with_distinct_names(std::move(shots), 4);
}

}  // namespace

void check_shot_flags(const Arguments& arguments) {
  std::vector<std::string> chosen;
  for (const char* option : {"camera-from", "all-cameras", "poses"}) {
    if (arguments.has(option)) chosen.emplace_back(option);
  }
  for (const SceneSetting& flag : arguments.settings) {
    const bool is_in_a_pose = is_camera_flag(flag) && flag.name != "near" && flag.name != "far";
    if (flag.name == "camera" || (is_in_a_pose && arguments.has("poses"))) chosen.push_back(flag.name);
  }
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  if (chosen.size() > 1)
    throw UsageError(fmt::format("--{} and --{} both choose the camera; give one", chosen[0], chosen[1]));
}

std::vector<Shot> plan_shots(const Scene& scene, const Settings& settings, const Arguments& arguments) {
  if (arguments.has("all-cameras")) return shots_of_scene(scene, settings, arguments);
  if (arguments.has("poses")) return shots_of_poses(settings, arguments);
  Shot shot = {"", settings};
  if (arguments.has("camera-from")) {
    shot.settings.camera = read_picture_camera(arguments.text("camera-from"));
    std::vector<SceneSetting> on_top;
    std::ranges::copy_if(arguments.settings, std::back_inserter(on_top), is_camera_flag);
    apply_settings(shot.settings, on_top);
  }
  return {shot};
}

std::string camera_flags(const Recipe& recipe) {
  const Settings resolved = {.camera = recipe.camera.value_or(recipe.settings.camera)};
  Settings of_scene;
  apply_settings(of_scene, recipe.scene_settings);
  std::vector<std::string> flags;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.group != SettingGroup::camera) continue;
    const std::string value = get_setting(resolved, setting.name);
    if (value == setting.default_value && value == get_setting(of_scene, setting.name)) continue;
    flags.push_back(fmt::format("--{}={}", setting.name, value));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

}  // namespace tessera::app
