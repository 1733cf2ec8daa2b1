#pragma once

#include <cstdint>
#include <vector>

#include <glm/mat4x4.hpp>

#include <tessera/rasterizer/mesh.hpp>

namespace tessera {

/// What a weight of 1 adds to a mesh. Each list is empty, or has one entry for each vertex that the target moves.
struct MorphTarget {
  std::vector<Float3> positions;
  std::vector<Float3> normals;
  std::vector<Float4> tangents;  ///< w is 0.
  std::vector<Float4> colors;
  std::vector<std::vector<Float2>> uv_sets;
  std::vector<std::uint32_t> vertices;  ///< Those that it moves. Empty means all.
};

/// Four joints for each vertex, numbered as in a skin, and how strongly it follows them.
struct JointSet {
  std::vector<Vec4<std::uint16_t>> joints;
  std::vector<Float4> weights;
};

/// The ways in which a mesh can change its shape.
struct Deformation {
  std::vector<MorphTarget> morph_targets;
  std::vector<float> morph_weights;  ///< At rest. Those that are left out are 0.
  std::vector<JointSet> joint_sets;

  /// Internal. How many joints a skin must have to serve these vertices.
  std::size_t joints_needed() const;
};

struct Joint {
  int node = 0;
  glm::dmat4 inverse_bind{1};  ///< From the mesh's space to the joint's, as they were bound.
};

struct Skin {
  std::vector<Joint> joints;
};

}  // namespace tessera
