#include "scenes.hpp"

#include <cmath>
#include <memory>

#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/builtin/staging.hpp>
#include <tessera/scene/load.hpp>

namespace tessera::peer {
namespace {

namespace fs = std::filesystem;

Material clay(float metallic, float roughness) {
  return {.base_color = {0.85F, 0.42F, 0.16F}, .metallic = metallic, .roughness = roughness};
}

Scene lone_mesh(Mesh mesh) {
  Scene scene;
  builtin::add_object(scene, "mesh", std::make_shared<const Mesh>(std::move(mesh)), clay(0, 0.4F), {0, 0, 0});
  return scene;
}

/// One triangle over the whole screen, with its normals fanning outwards.
Scene fill(const fs::path& /*models*/) {
  Mesh mesh{.indices = {0, 1, 2}, .positions = {{-2.6F, -1.5F, 0}, {2.6F, -1.5F, 0}, {0, 3, 0}}};
  for (const Float3& p : mesh.positions) {
    const float length = std::sqrt(p.x * p.x + p.y * p.y + 1);
    mesh.normals.push_back({p.x / length, p.y / length, 1 / length});
  }
  return lone_mesh(std::move(mesh));
}

/// 9 by 5 spheres of 4,096 triangles, which cover 75% of the screen.
Scene spheres(const fs::path& /*models*/) {
  constexpr double kSpacing = 2.1;
  const auto sphere = std::make_shared<const Mesh>(make_sphere(64, 33));
  Scene scene;
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 9; ++column) {
      const Material material = clay(static_cast<float>(row) / 4, 0.2F + 0.1F * static_cast<float>(column));
      builtin::add_object(scene, "sphere", sphere, material, kSpacing * glm::dvec3(column - 4, row - 2, 0));
    }
  }
  return scene;
}

/// A million triangles, which cover 40% of the screen.
Scene dense(const fs::path& /*models*/) { return lone_mesh(make_sphere(1000, 501)); }

Scene helmet(const fs::path& models) { return load_scene(models / "DamagedHelmet/glTF-Binary/DamagedHelmet.glb"); }
Scene sponza(const fs::path& models) { return load_scene(models / "Sponza/glTF/Sponza.gltf"); }

}  // namespace

std::vector<SceneSetting> Workload::settings(const std::string& environment) const {
  return {{"size", "1920x1080"},
          {"eye", eye},
          {"target", target},
          {"fov", "45"},
          {"sun", "0.4,0.7,0.6,3"},
          {"ambient", "0.03"},
          {"env", has_environment ? environment : "auto"},
          {"tonemap", "aces"},
          {"multiscatter", "off"},
          {"filter", "trilinear"},
          {"samples", has_environment ? "4" : "1"},
          {"shadows", "off"},
          {"specular-aa", "off"},
          {"dither", "off"},
          {"background", "0,0,0"}};
}

std::vector<Workload> all_workloads() {
  return {{"fill", fill, "0,0,1", "0,0,0"},
          {"spheres", spheres, "0,0,13", "0,0,0"},
          {"dense", dense, "0,0,2.727", "0,0,0"},
          {"helmet", helmet, "1,0.3,2.2", "0,0,0", true},
          {"sponza", sponza, "-9,2,-0.3", "0,2.5,-0.3", true},
          {"helmet-env", helmet, "1,0.3,2.2", "0,0,0", true, true},
          {"sponza-env", sponza, "-9,2,-0.3", "0,2.5,-0.3", true, true}};
}

}  // namespace tessera::peer
