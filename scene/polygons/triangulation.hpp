#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace tessera::polygons {

/// Internal: cuts a polygon of n corners, concave or not, into n - 2 triangles that keep its winding. `triangles`
/// becomes their corners, as places in `polygon`. False if the outline is so intricate that this would take more than
/// some thousand steps per corner.
bool triangulate(std::span<const glm::dvec3> polygon, std::vector<std::uint32_t>& triangles);

}  // namespace tessera::polygons
