#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>

#include <tessera/core/isa.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/version.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/pose.hpp>

#include "cli/command.hpp"
#include "common/open_scene.hpp"
#include "common/platform.hpp"

namespace tessera::app {
namespace {

template <class Value>
void print_field(std::string_view name, const Value& value) {
  fmt::print("{:18}{}\n", name, value);
}

/// Numbered as --camera, --animation and --variant count them.
void print_list(std::string_view name, const std::vector<std::string>& entries) {
  print_field(name, entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) fmt::print("  {:3}  {}\n", i, entries[i]);
}

std::string label(const std::string& name) { return name.empty() ? "(no name)" : "\"" + printable(name) + "\""; }

std::string point_text(const glm::dvec3& p) {
  return fmt::format("{:.7g},{:.7g},{:.7g}", p.x + 0.0, p.y + 0.0, p.z + 0.0);
}

void describe_program() {
  std::vector<std::string_view> isas;
  for (const Isa isa : supported_isas()) isas.push_back(isa_name(isa));
  print_field("version", kVersion);
  print_field("pixel revision", kPixelRevision);
  print_field("cpu", cpu_name());
  print_field("threads", default_thread_count());
  print_field("instruction sets", fmt::format("{} (auto is {})", fmt::join(isas, ", "), isas.back()));
  fmt::print("built-in scenes\n  {}\n", fmt::join(builtin_scene_names(), "\n  "));
}

void describe_geometry(const Pose& pose) {
  std::size_t vertices = 0;
  std::size_t by_corner_count[4] = {};
  glm::dvec3 low(INFINITY);
  glm::dvec3 high(-INFINITY);
  for (const Instance& instance : pose.instances) {
    const Mesh& mesh = *instance.mesh;
    const std::size_t corners = corners_of(mesh.topology);
    vertices += mesh.positions.size();
    by_corner_count[corners] += mesh.indices.size() / corners;
    for (const std::uint32_t index : mesh.indices) {
      const Float3 local = mesh.positions[index];
      const glm::dvec3 world(instance.transform * glm::dvec4(local.x, local.y, local.z, 1));
      low = glm::min(low, world);
      high = glm::max(high, world);
    }
  }
  print_field("objects", pose.instances.size());
  print_field("vertices", vertices);
  print_field("triangles", by_corner_count[3]);
  if (by_corner_count[2] > 0) print_field("lines", by_corner_count[2]);
  if (by_corner_count[1] > 0) print_field("points", by_corner_count[1]);
  if (low.x > high.x) return;
  print_field("bounds", point_text(low) + " to " + point_text(high));
  print_field("extent", point_text(high - low));
}

void describe_materials(const Scene& scene) {
  std::set<const TextureImage*> images;
  std::vector<std::string> entries;
  for (const Material& material : scene.materials) {
    int maps = 0;
    for (const TextureMap& map : material.maps) {
      if (!map.image) continue;
      images.insert(map.image.get());
      ++maps;
    }
    std::string entry = label(material.name);
    if (maps > 0) entry += fmt::format(", {} map{}", maps, maps == 1 ? "" : "s");
    if (material.alpha_mode != AlphaMode::opaque)
      entry += material.alpha_mode == AlphaMode::mask ? ", masked" : ", blended";
    if (material.double_sided) entry += ", double-sided";
    entries.push_back(entry);
  }
  double texels = 0;
  for (const TextureImage* image : images) texels += static_cast<double>(image->width) * image->height;
  print_field("textures", images.empty() ? "0" : fmt::format("{}, with {:.0f} texels", images.size(), texels));
  print_list("materials", entries);
}

std::string light_text(const Light& light) {
  const std::string place =
      light.type == LightType::directional
          ? "sun towards " + point_text(-light.direction)
          : (light.type == LightType::spot ? "spot at " : "point at ") + point_text(light.position);
  return fmt::format("{}, {}, intensity {:g}", label(light.name), place, light.intensity);
}

std::string camera_text(const Camera& camera) {
  const std::string lens =
      camera.projection == Projection::perspective ? fmt::format("fov {:.4g}", camera.fov) : "orthographic";
  return fmt::format("{}, {}, eye {}", label(camera.name), lens, point_text(camera.eye));
}

std::string animation_text(const Animation& animation) {
  return fmt::format("{}, {:.4g} s", label(animation.name), animation.duration());
}

template <class Item>
void describe_each(std::string_view name, const std::vector<Item>& items, std::string (*describe)(const Item&)) {
  std::vector<std::string> entries(items.size());
  std::transform(items.begin(), items.end(), entries.begin(), describe);
  print_list(name, entries);
}

void describe_scene(const Arguments& arguments) {
  const auto [scene, settings] = open_scene(arguments.operands[0], arguments);
  const Pose pose = pose_scene(scene, settings.pose);
  print_field("scene", printable(arguments.operands[0]));
  print_field("nodes", scene.nodes.size());
  describe_geometry(pose);
  describe_materials(scene);
  describe_each("lights", pose.lights, light_text);
  describe_each("cameras", pose.cameras, camera_text);
  describe_each("animations", scene.animations, animation_text);
  describe_each("variants", scene.variants, label);
  print_field("settings", scene.settings.size());
  for (const SceneSetting& setting : scene.settings) fmt::print("  --{}={}\n", setting.name, printable(setting.value));
}

int info(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    describe_program();
  } else {
    describe_scene(arguments);
  }
  return 0;
}

}  // namespace

Command info_command() {
  return {{"info", {"[SCENE]"}, "Describe a scene, or else this program and machine.", with_scene_options({})}, info};
}

}  // namespace tessera::app
