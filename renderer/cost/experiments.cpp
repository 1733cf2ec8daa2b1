#include <utility>

#include <fmt/format.h>

#include <tessera/renderer/cost/experiments.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {

std::vector<Experiment> model_experiments(const CustomShader* shader) {
  std::vector<Experiment> experiments;
  for (const std::string& rate : find_setting("shading").form.choices) {
    for (const std::string& brdf : find_setting("brdf").form.choices) {
      if (brdf == "auto") continue;
      experiments.push_back({fmt::format("{} shading, {}", rate, brdf), {{{"shading", rate}, {"brdf", brdf}}}});
    }
    if (shader != nullptr)
      experiments.push_back({fmt::format("{} shading, {}", rate, shader->name), {{{"shading", rate}}, {}, true}});
  }
  return experiments;
}

std::vector<Experiment> feature_experiments() {
  const Variant plain;
  const auto setting = [](const char* name, const char* value, std::vector<Map> maps = {}) {
    return Variant{{{name, value}}, std::move(maps)};
  };
  const auto color_map = [&](const char* filter) { return setting("filter", filter, {Map::base_color}); };
  const auto height_map = [&](const char* relief) { return setting("relief", relief, {Map::height}); };
  const auto one_path = [](const char* indirect) {
    return Variant{{{"env", "studio"}, {"indirect", indirect}, {"rays", "1"}}};
  };
  return {
      {"colour map, nearest", color_map("nearest"), plain},
      {"colour map, bilinear", color_map("bilinear"), plain},
      {"colour map, trilinear", color_map("trilinear"), plain},
      {"colour map, anisotropic", color_map("anisotropic"), plain},
      {"roughness map beside a colour map", {{}, {Map::base_color, Map::roughness}}, Variant{{}, {Map::base_color}}},
      {"normal map", {{}, {Map::normal}}, plain},
      {"height map, bump", height_map("bump"), plain},
      {"height map, parallax occlusion", height_map("parallax-occlusion"), plain},
      {"height map, relief mapping", height_map("relief-mapping"), plain},
      {"second sun", setting("sun", "0.4,0.7,0.6,3;-0.4,0.2,0.9,1"), setting("sun", "0.4,0.7,0.6,3")},
      {"point light", setting("point-light", "0,0.2,1,1"), plain},
      {"spot light", setting("spot-light", "0,0,2,0,0,-1,4"), plain},
      {"shadow of a sun", setting("shadows", "on"), setting("shadows", "off")},
      {"hemisphere light", setting("hemisphere", "0.3,0.4,0.5:0.1"), plain},
      {"environment light", setting("env", "studio"), setting("env", "none")},
      {"occluded light, one path", one_path("occluded"), setting("env", "studio")},
      {"traced light, one path", one_path("traced"), setting("env", "studio")},
      {"multiple scattering", setting("multiscatter", "on"), setting("multiscatter", "off")},
      {"specular anti-aliasing", setting("specular-aa", "on"), setting("specular-aa", "off")},
      {"4 samples", setting("samples", "4"), setting("samples", "1")},
      {"tone map, neutral", setting("tonemap", "neutral"), setting("tonemap", "none")},
      {"tone map, reinhard", setting("tonemap", "reinhard"), setting("tonemap", "none")},
      {"tone map, aces", setting("tonemap", "aces"), setting("tonemap", "none")},
      {"tone map, aces-hill", setting("tonemap", "aces-hill"), setting("tonemap", "none")},
      {"sRGB encoding", setting("lighting-space", "linear"), setting("lighting-space", "srgb")},
      {"dither", setting("dither", "on"), setting("dither", "off")},
  };
}

}  // namespace tessera
