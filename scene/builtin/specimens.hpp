#pragma once

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/shading/material.hpp>

// Internal: small meshes and materials, each made to show one thing.
namespace tessera::builtin {

/// A square that faces +Z, cut into eight coloured triangles around its centre.
Mesh make_fan();

/// A square that faces +Z. If `mirrored`, its right half shows the mirror image of the left half's texture.
Mesh make_wall(bool mirrored);

/// `squares` by `squares`, light and dark.
Material checkerboard(int squares);

/// With colour, roughness, normal, height and occlusion maps that agree with each other.
Material bricks();

/// Round dents in a normal map, for a sphere. The map goes `repeats` times from pole to pole.
Material dimples(int repeats);

}  // namespace tessera::builtin
