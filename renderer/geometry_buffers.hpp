#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tessera/core/image.hpp>

namespace tessera {

/// The axes that positions and normals are given on. A camera's have their origin at the eye.
enum class Axes : std::uint8_t {
  world,
  opengl_camera,  ///< x goes right and y up, and the camera looks along -z.
  opencv_camera,  ///< x goes right and y down, and the camera looks along +z.
};

/// Which geometry buffers to fill. Each costs time, and those that are not asked for are left empty.
struct GeometryRequest {
  bool depth = true;
  bool normals = true;
  bool objects = true;
  bool triangles = false;
  bool face_normals = false;
  bool positions = false;
  bool uvs = false;
  Axes axes = Axes::world;
};

/// What an object number stands for. All three names of the ground are "ground".
struct ObjectNames {
  std::string node;
  std::string mesh;
  std::string material;
  int material_index = -1;  ///< In `Scene::materials`. -1 for the ground.
};

/// What each pixel's centre sees. Where that is nothing, its object and triangle are -1 and the rest is 0.
/// With a region, the images hold only that crop, as a picture does.
struct GeometryBuffers {
  Image<float> depth;     ///< The distance along the camera's axis, in the scene's units.
  Image<Float3> normals;  ///< The shading normal, after normal maps.
  Image<int> objects;     ///< One number for each primitive of each node, as `explain` gives it.
  /// For each object, its place in `Scene::nodes`. -1 for the ground.
  std::vector<int> object_nodes;
  std::vector<ObjectNames> object_names;
  Image<int> triangles;        ///< The triangle's place in its object's mesh.
  Image<Float3> face_normals;  ///< The normal of the triangle's plane, on the side that is seen.
  Image<Float3> positions;
  Image<Float2> uvs;  ///< The mesh's first set, before any map's transform. 0 if it has none.
};

}  // namespace tessera
