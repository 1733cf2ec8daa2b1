#pragma once

#include <tessera/scene/polygons/model.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera::ply {

/// Internal: gives the scene's root the model's vertices as points.
void add_point_cloud(Scene& scene, const polygons::Model& model);

}  // namespace tessera::ply
