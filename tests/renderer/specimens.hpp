#pragma once

#include <functional>
#include <memory>
#include <sstream>
#include <string>

#include <tessera/core/host_algebra.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/painting.hpp>

namespace tessera::test::specimens {

/// `settings` with flags such as "--weld off --sun 0,0,1" on top.
inline Settings with_flags(const std::string& flags, Settings settings = {}) {
  std::vector<SceneSetting> entries;
  std::istringstream words(flags);
  for (std::string name, value; words >> name >> value;) entries.push_back({name.substr(2), value});
  apply_settings(settings, entries);
  return settings;
}

/// From -1 to 1 in x and y, facing +Z. Its corners run counter-clockwise from the bottom left.
inline Mesh square_mesh() {
  return {.indices = {0, 1, 2, 0, 2, 3},
          .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
          .normals = std::vector<Float3>(4, {0, 0, 1}),
          .uv_sets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
}

inline Scene scene_of(Mesh mesh, const Material& material = {}) {
  return {.nodes = {{.primitives = {0}}},
          .primitives = {{.mesh = std::make_shared<const Mesh>(std::move(mesh))}},
          .materials = {material}};
}

/// An 8-bit map whose stored values, from 0 to 1, are `formula(u, v)`.
inline TextureMap painted_map(int side, const std::function<glm::dvec3(double, double)>& formula) {
  TextureImage image{.width = side, .height = side, .channels = 3};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Float3 value = to_float3(formula((x + 0.5) / side, (y + 0.5) / side));
      for (const float channel : {value.x, value.y, value.z}) image.samples8.push_back(builtin::to_byte(channel));
    }
  }
  return {.image = std::make_shared<const TextureImage>(std::move(image))};
}

inline Material wearing(Map map, const TextureMap& texture, Material material = {}) {
  material.map(map) = texture;
  return material;
}

}  // namespace tessera::test::specimens
