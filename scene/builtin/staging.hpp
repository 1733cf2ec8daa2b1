#pragma once

#include <memory>
#include <string>
#include <utility>

#include <glm/geometric.hpp>

#include <tessera/scene/scene.hpp>

// Internal: putting things into a built-in scene.
namespace tessera::builtin {

inline void add_object(Scene& scene, const std::string& name, std::shared_ptr<const Mesh> mesh,
                       const Material& material, const glm::dvec3& position, double scale = 1) {
  Node node{.name = name,
            .transform = glm::dmat4(glm::dmat3(scale)),
            .primitives = {static_cast<int>(scene.primitives.size())}};
  node.transform[3] = glm::dvec4(position, 1);
  scene.nodes.push_back(std::move(node));
  scene.primitives.push_back(
      {.name = name, .mesh = std::move(mesh), .material = static_cast<int>(scene.materials.size())});
  scene.materials.push_back(material);
}

inline void add_camera(Scene& scene, const glm::dvec3& eye, const glm::dvec3& target, double fov) {
  scene.nodes.push_back({.name = "camera", .camera = static_cast<int>(scene.cameras.size())});
  scene.cameras.push_back({.name = "camera", .eye = eye, .forward = glm::normalize(target - eye), .fov = fov});
}

}  // namespace tessera::builtin
