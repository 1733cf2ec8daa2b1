#pragma once

#include <glm/mat4x4.hpp>

#include <tessera/core/image.hpp>
#include <tessera/core/isa_kinds.hpp>
#include <tessera/rasterizer/camera.hpp>
#include <tessera/rasterizer/mesh.hpp>

namespace tessera {

struct RasterOptions {
  Vec2<int> size{1280, 720};
  glm::dmat4 transform{1};  ///< From the mesh to the world.
  bool cull_back_faces = true;
  // These two never change the result.
  Isa isa = Isa::automatic;
  int threads = 0;  ///< 0 means one per core.
};

/// What each pixel's centre sees.
struct Raster {
  Image<int> triangles;   ///< The triangle's place in the mesh, or -1 for none. The other two are then 0.
  Image<Float3> weights;  ///< Of its three corners, corrected for perspective.
  Image<float> depth;     ///< The distance along the camera's axis.
};

/// The rasterizer with no shading: the same coverage, clipping and depth test as in a rendered picture.
/// A mesh without indices uses its positions in order.
Raster rasterize(const Mesh& mesh, const Camera& camera, const RasterOptions& options = {});

}  // namespace tessera
