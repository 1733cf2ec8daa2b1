#pragma once

#include <tessera/rasterizer/mesh.hpp>

// Meshes with exact normals and one UV set. Each is centred on the origin and reaches from -1 to 1. Too few segments
// throw DataError, and too many LimitError.
namespace tessera {

/// `segments` around the Y axis and `rings` from pole to pole: 2 * segments * (rings - 1) triangles. The middle of the
/// texture faces +Z.
Mesh make_sphere(int segments, int rings);

/// Each face is a grid of `segments` by `segments` squares, and shows the whole texture.
Mesh make_cube(int segments);

/// A floor of `segments` by `segments` squares that faces +Y. The top of the texture lies towards -Z.
Mesh make_plane(int segments);

/// `segments` around the Z axis, and `sides` around the tube, whose radius is 0.3.
Mesh make_torus(int segments, int sides);

/// Faces +Z. Its corners are red, green and blue.
Mesh make_triangle();

}  // namespace tessera
