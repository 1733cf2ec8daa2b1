#pragma once

#include <vector>

#include <tessera/scene/gltf/document.hpp>
#include <tessera/scene/scene.hpp>

/// The things that stand at a node, or that move it.
namespace tessera::gltf {

Camera read_camera(const Json& json);
Light read_light(const Json& json);

/// `Joint::node` keeps the file's numbering.
Skin read_skin(Document& document, const Json& json);

/// `node_numbers` leads from the file's nodes to the scene's, and is -1 for those that it leaves out.
std::vector<Animation> read_animations(Document& document, const std::vector<int>& node_numbers);

/// How many instances an EXT_mesh_gpu_instancing object holds.
std::uint64_t count_copies(Document& document, const Json& instancing);
std::vector<glm::dmat4> read_copies(Document& document, const Json& instancing);

}  // namespace tessera::gltf
