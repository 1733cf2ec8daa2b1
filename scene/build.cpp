#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/shading/inputs/validation.hpp>

namespace tessera {
namespace {

std::shared_ptr<const TextureImage> shared(TextureImage image) {
  validate_texture(image);
  return std::make_shared<const TextureImage>(std::move(image));
}

}  // namespace

int add_object(Scene& scene, Mesh mesh, const Material& material, const glm::dmat4& transform) {
  mesh = with_indices(std::move(mesh));
  validate_material(material);
  if (const char* fault = fault_of_transform(transform))
    throw DataError(fmt::format("the object's transform {}", fault));
  scene.source = {};
  scene.nodes.push_back({.transform = transform, .primitives = {static_cast<int>(scene.primitives.size())}});
  scene.primitives.push_back(
      {.mesh = std::make_shared<const Mesh>(std::move(mesh)), .material = static_cast<int>(scene.materials.size())});
  scene.materials.push_back(material);
  return static_cast<int>(scene.nodes.size()) - 1;
}

int add_light(Scene& scene, const Light& light) {
  validate_light(light);
  scene.source = {};
  scene.nodes.push_back({.light = static_cast<int>(scene.lights.size())});
  scene.lights.push_back(light);
  return static_cast<int>(scene.nodes.size()) - 1;
}

std::shared_ptr<const TextureImage> make_texture(int width, int height, int channels,
                                                 std::span<const std::uint8_t> samples) {
  return shared({.width = width, .height = height, .channels = channels, .samples8 = {samples.begin(), samples.end()}});
}

std::shared_ptr<const TextureImage> make_texture(int width, int height, int channels,
                                                 std::span<const std::uint16_t> samples) {
  return shared(
      {.width = width, .height = height, .channels = channels, .samples16 = {samples.begin(), samples.end()}});
}

}  // namespace tessera
