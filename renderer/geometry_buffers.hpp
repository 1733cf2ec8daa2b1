#pragma once

#include <vector>

#include <tessera/core/image.hpp>

namespace tessera {

/// What each pixel's centre sees. Where that is nothing, its object is -1 and the rest is 0.
/// With a region, the images hold only that crop, as a picture does.
struct GeometryBuffers {
  Image<float> depth;     ///< The distance along the camera's axis.
  Image<Float3> normals;  ///< The shading normal in the world, after normal maps.
  Image<int> objects;     ///< One number for each primitive of each node, as `explain` gives it.
  /// For each object, its place in `Scene::nodes`. -1 for the ground.
  std::vector<int> object_nodes;
};

}  // namespace tessera
