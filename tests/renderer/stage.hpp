#pragma once

#include <functional>
#include <string>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/scene/builtin/painting.hpp>
#include <tessera/scene/builtin/shapes.hpp>

#include "flags.hpp"

namespace tessera::test {

inline Scene scene_of(Mesh mesh, const Material& material = {}, const glm::dmat4& transform = glm::dmat4(1)) {
  Scene scene;
  add_object(scene, std::move(mesh), material, transform);
  return scene;
}

inline glm::dmat4 placed(const glm::dvec3& position, const glm::dvec3& scale) {
  glm::dmat4 matrix = translation(position);
  for (int axis = 0; axis < 3; ++axis) matrix[axis][axis] = scale[axis];
  return matrix;
}

/// From -1 to 1 in x and y, facing +Z, with the texture upright.
inline Mesh wall(float z = 0) {
  return {.indices = {0, 1, 2, 0, 2, 3},
          .positions = {{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}},
          .normals = std::vector<Float3>(4, {0, 0, 1}),
          .uv_sets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
}

/// An orthographic camera that `wall` fills exactly.
inline const std::string kFacingWall = " eye=0,0,1 target=0,0,0 fov=90 projection=orthographic ";

inline TextureMap painted(int width, int height, const std::function<Rgba8(int, int)>& paint) {
  TextureImage image = {.width = width, .height = height};
  for (int i = 0; i < width * height; ++i) {
    const Rgba8 texel = paint(i % width, i / width);
    image.samples8.insert(image.samples8.end(), {texel.x, texel.y, texel.z, texel.w});
  }
  return {.image = std::make_shared<const TextureImage>(std::move(image))};
}

/// A square map whose stored values, from 0 to 1, are `formula(u, v)`.
inline TextureMap painted_map(int side, const std::function<glm::dvec3(double, double)>& formula) {
  return painted(side, side, [&](int x, int y) -> Rgba8 {
    const Float3 value = to_float3(formula((x + 0.5) / side, (y + 0.5) / side));
    return {builtin::to_byte(value.x), builtin::to_byte(value.y), builtin::to_byte(value.z), 255};
  });
}

inline Material wearing(Map map, const TextureMap& texture, Material material = {}) {
  material.map(map) = texture;
  return material;
}

/// The texture's colour and its alpha.
inline Material wearing_cut_out(TextureMap texture, Material material) {
  material.map(Map::base_color) = texture;
  texture.channel = 3;
  return wearing(Map::alpha, texture, material);
}

inline Rgba8 grey(int level) {
  const auto byte = static_cast<std::uint8_t>(level);
  return {byte, byte, byte, 255};
}

/// Linear light over a transparent background: one sample, no shadows and no light unless the flags say otherwise.
inline FloatImage draw(Renderer& renderer, const std::string& flags) {
  return renderer.render(with_flags("size=33x33 samples=1 env=none shadows=off background=transparent " + flags))
      .linear;
}

inline FloatImage draw(Scene scene, const std::string& flags) {
  Renderer renderer(std::move(scene));
  return draw(renderer, flags);
}

}  // namespace tessera::test
