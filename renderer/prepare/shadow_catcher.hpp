#pragma once

#include <memory>
#include <optional>
#include <span>

#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/scene/pose.hpp>

namespace tessera {

/// A floor that shows only a shadow: a black, unlit, blended square whose alpha map is that shadow.
struct ShadowCatcher {
  std::shared_ptr<const Mesh> mesh;
  glm::dmat4 transform{1};
  Material material;
};

/// The shadow that a broad light overhead leaves under the triangles: dark and sharp where they touch the floor, and
/// fainter and softer the higher they are. It depends on no light and no camera. Nothing if there are no triangles.
std::optional<ShadowCatcher> catch_shadow(std::span<const Instance> instances);

/// The catcher with its shadow fading out across the picture's margin, so that the picture's edge never cuts it.
Instance faded_in_margin(Instance catcher, const View& view, double margin);

}  // namespace tessera
