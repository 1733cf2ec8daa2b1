#include "common/textbook_job.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tessera/renderer/default_rig.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera::app {
namespace {

/// Takes the place of an environment or a hemisphere.
constexpr Float3 kStandInAmbient = {0.25F, 0.25F, 0.25F};
constexpr float kBackdropGrey = 0.07F;

// The engine's choices that the textbook renderer has too.
const std::map<ShadingRate, textbook::Shading> kTextbookShadings = {{ShadingRate::phong, textbook::Shading::phong},
                                                                    {ShadingRate::gouraud, textbook::Shading::gouraud},
                                                                    {ShadingRate::flat, textbook::Shading::flat}};
const std::map<Brdf, textbook::Brdf> kTextbookBrdfs = {{Brdf::automatic, textbook::Brdf::automatic},
                                                       {Brdf::unlit, textbook::Brdf::unlit},
                                                       {Brdf::lambert, textbook::Brdf::lambert},
                                                       {Brdf::blinn_phong, textbook::Brdf::blinn_phong},
                                                       {Brdf::ggx, textbook::Brdf::ggx}};
const std::map<Filter, textbook::Filter> kTextbookFilters = {{Filter::automatic, textbook::Filter::trilinear},
                                                             {Filter::trilinear, textbook::Filter::trilinear},
                                                             {Filter::bilinear, textbook::Filter::bilinear},
                                                             {Filter::nearest, textbook::Filter::nearest}};
const std::map<ToneMap, textbook::ToneMap> kTextbookToneMaps = {{ToneMap::neutral, textbook::ToneMap::neutral},
                                                                {ToneMap::reinhard, textbook::ToneMap::reinhard},
                                                                {ToneMap::none, textbook::ToneMap::none}};

void override_materials(Scene& scene, const Settings& settings) {
  const MaterialOverrides& given = settings.material;
  for (Material& material : scene.materials) {
    if (material.workflow == Workflow::specular_glossiness ||
        (material.workflow == Workflow::classic && (given.metallic || given.roughness))) {
      const bool is_classic = material.workflow == Workflow::classic;
      material.roughness = is_classic ? roughness_of_shininess(material.shininess) : 1 - material.glossiness;
      material.workflow = Workflow::metallic_roughness;
      material.metallic = 0;
      material.specular_color = {1, 1, 1};
    }
    const auto put = [&](auto& number, const auto& value, Map map) {
      if (!value) return;
      number = *value;
      material.map(map) = {};
    };
    put(material.base_color, given.base_color, Map::base_color);
    put(material.metallic, given.metallic, Map::metallic);
    put(material.roughness, given.roughness, Map::roughness);
    material.normal_scale *= settings.surface.normal_strength;
    if (settings.cull != Culling::automatic) material.double_sided = settings.cull == Culling::off;
  }
}

/// The engine's `--ground`, in squares: one huge pair of triangles would cost the z-buffer its precision.
textbook::Object ground_below(const textbook::World& world) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const textbook::Object& object : world.objects) {
    const glm::mat4 model = textbook::model_matrix(object.translation, object.rotation, object.scale);
    for (const std::uint32_t index : object.mesh->indices) {
      const Float3 own = object.mesh->positions[index];
      const glm::vec3 position = model * glm::vec4(own.x, own.y, own.z, 1);
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
  }
  const float radius = glm::distance(low, high) / 2;
  return {.mesh = std::make_shared<const Mesh>(make_plane(32)),
          .material = {.name = "ground", .base_color = {0.4F, 0.4F, 0.4F}, .roughness = 0.9F},
          .translation = {(low.x + high.x) / 2, low.y - radius * 1e-4F, (low.z + high.z) / 2},
          .scale = glm::vec3(radius * 200),
          .casts_shadow = false};
}

void note_lacking_material(const Material& material, std::set<std::string>& lacking) {
  if (material.workflow == Workflow::specular_glossiness) lacking.insert("specular-glossiness materials");
  const std::set<std::string_view> read = {
      "base-color", "alpha",          "alpha-cutoff", "metallic",        "roughness",         "shininess",
      "ior",        "specular-color", "emissive",     "normal-strength", "occlusion-strength"};
  for (const MaterialField& field : material_table()) {
    if (!read.contains(field.name) && field.get(material) != field.get({})) lacking.emplace(field.name);
  }
  for (const MapInfo& info : kMapTable) {
    if (!material.has(info.map)) continue;
    const TextureMap& map = material.map(info.map);
    if (std::ranges::count(textbook::kMapsRead, info.map) == 0) lacking.insert(fmt::format("{} maps", info.name));
    if (map.uv_set != 0) lacking.insert("a second UV set");
    if (!map.sampler.magnify_linear || !map.sampler.minify_linear) lacking.insert("a texture's own filter");
  }
}

}  // namespace

Settings textbook_settings(const Settings& settings) {
  Settings plain;
  plain.samples = 1;
  plain.surface.specular_aa = plain.terms.multiscatter = plain.display.dither = false;

  plain.size = settings.size;
  if (settings.background.kind == BackgroundKind::color) plain.background = settings.background;
  plain.camera = settings.camera;
  plain.camera.lens_shift = {0, 0};
  plain.camera.pixel_aspect = 1;
  plain.pose = settings.pose;
  plain.ground = settings.ground;
  plain.cull = settings.cull;
  plain.material.base_color = settings.material.base_color;
  plain.material.metallic = settings.material.metallic;
  plain.material.roughness = settings.material.roughness;
  plain.surface.normal_strength = settings.surface.normal_strength;
  if (kTextbookFilters.contains(settings.texture.filter)) plain.texture.filter = settings.texture.filter;

  const LightSettings& light = settings.light;
  const bool is_surrounded = uses_default_rig(light) || light.environment.value_or("none") != "none" ||
                             light.environment_image || light.hemisphere;
  plain.light.lights = uses_default_rig(light) ? std::vector{default_key_light()} : light.lights;
  plain.light.ambient = is_surrounded ? light.ambient.value_or(kStandInAmbient) : light.ambient;
  if (light.environment == "none") plain.light.environment = "none";
  plain.light.shadows = light.shadows;
  plain.light.shadow_size = light.shadow_size;

  plain.shading = settings.shading;
  if (kTextbookBrdfs.contains(settings.brdf)) plain.brdf = settings.brdf;
  plain.display.exposure = settings.display.exposure;
  if (kTextbookToneMaps.contains(settings.display.tonemap)) plain.display.tonemap = settings.display.tonemap;
  plain.isa = settings.isa;
  plain.threads = settings.threads;
  return plain;
}

std::vector<std::string> lacking_in_textbook(const Scene& scene, const Settings& settings) {
  std::vector<std::string> lacking;
  const Settings plain = textbook_settings(settings);
  for (const SceneSetting& asked : changed_settings(settings)) {
    if (get_setting(plain, asked.name) == get_setting(settings, asked.name)) continue;
    lacking.push_back(fmt::format("--{} {}", asked.name, asked.value));
  }

  std::set<std::string> features;
  for (const Primitive& primitive : scene.primitives) {
    if (primitive.mesh->topology != Topology::triangles) features.insert("points and lines");
    note_lacking_material(scene.materials[primitive.material], features);
  }
  const auto is_shadowed_lamp = [&](const Light& light) {
    return plain.light.shadows && light.casts_shadow && light.type != LightType::directional;
  };
  if (std::ranges::any_of(scene.lights, is_shadowed_lamp) ||
      std::ranges::any_of(plain.light.lights, is_shadowed_lamp)) {
    features.insert("shadows of point and spot lights");
  }
  lacking.insert(lacking.end(), features.begin(), features.end());
  return lacking;
}

Camera textbook_camera(const CameraSettings& resolved) {
  const glm::dvec3 way = *resolved.target - *resolved.eye;
  Camera camera = {.eye = *resolved.eye,
                   .forward = glm::normalize(way),
                   .up = *resolved.up,
                   .projection = *resolved.projection,
                   .fov = *resolved.fov,
                   .half_height = glm::length(way) * std::tan(glm::radians(*resolved.fov / 2)),
                   .near_plane = resolved.near_plane,
                   .far_plane = resolved.far_plane};
  const bool looks_along_up = glm::length(glm::cross(camera.forward, camera.up)) < 1e-6;
  if (looks_along_up) camera.up = {0, 0, camera.forward.y > 0 ? 1 : -1};
  if (camera.far_plane && std::isinf(*camera.far_plane)) camera.far_plane.reset();
  return camera;
}

TextbookJob make_textbook_job(Scene scene, const Settings& settings) {
  const Settings plain = textbook_settings(settings);
  override_materials(scene, plain);
  textbook::World world = textbook::make_world(scene, plain.pose);

  // The engine frames the scene, so that both renderers see the same. It needs no texture for that.
  for (Material& material : scene.materials) material.maps = {};
  world.camera = textbook_camera(Renderer(std::move(scene)).resolve_camera(plain));
  if (plain.ground && !world.objects.empty()) world.objects.push_back(ground_below(world));

  const auto color = [](Float3 c) { return glm::vec3(c.x, c.y, c.z); };
  world.lights.insert(world.lights.begin(), plain.light.lights.begin(), plain.light.lights.end());
  world.ambient = color(plain.light.ambient.value_or(Float3{}));
  const bool has_color = plain.background.kind == BackgroundKind::color;
  world.background = has_color ? color(plain.background.color) : glm::vec3(kBackdropGrey);

  // The textbook's own vertex normals know no crease. Any other kind comes with the pose.
  const MeshOptions all_smooth = {.normals = NormalSource::smooth, .crease_angle = 180};
  return {std::move(world),
          {.size = {plain.size.x, plain.size.y},
           .smooth_normals = plain.pose.mesh == all_smooth,
           .shading = kTextbookShadings.at(plain.shading),
           .brdf = kTextbookBrdfs.at(plain.brdf),
           .filter = kTextbookFilters.at(plain.texture.filter),
           .shadow_size = plain.light.shadows ? plain.light.shadow_size : 0,
           .exposure = plain.display.exposure,
           .tonemap = kTextbookToneMaps.at(plain.display.tonemap)}};
}

}  // namespace tessera::app
