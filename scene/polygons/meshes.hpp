#pragma once

#include <span>

#include <tessera/scene/polygons/model.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera::polygons {

/// Internal: gives the scene's root an indexed mesh for each part, which wears that entry of `materials`.
void add_meshes(Scene& scene, Model model, std::span<const int> materials);

}  // namespace tessera::polygons
