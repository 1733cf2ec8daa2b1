#pragma once

#include <vector>

#include <tessera/scene/obj/model.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

// Internal: from an OBJ file's lists to indexed meshes.
namespace tessera::obj {

struct PartMesh {
  Mesh mesh;
  Smoothing smoothing;
};

/// Moves a model that lies far from the origin for its size, where floats would blur it, to the origin. Returns where
/// it was.
glm::dvec3 recenter(Model& model);

/// One mesh per part. The parts lose their corners and faces.
std::vector<PartMesh> build_meshes(Model& model);

}  // namespace tessera::obj
