#pragma once

#include <vector>

#include <tessera/scene/gltf/document.hpp>
#include <tessera/scene/scene.hpp>

/// The things that stand at a node.
namespace tessera::gltf {

Camera read_camera(const Json& json);
Light read_light(const Json& json);

/// `Joint::node` keeps the file's numbering.
Skin read_skin(Document& document, const Json& json);

/// How many instances an EXT_mesh_gpu_instancing object holds.
std::uint64_t count_copies(Document& document, const Json& instancing);
std::vector<glm::dmat4> read_copies(Document& document, const Json& instancing);

}  // namespace tessera::gltf
