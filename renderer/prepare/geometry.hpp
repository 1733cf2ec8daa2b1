#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <tessera/renderer/prepare/vertex_records.hpp>
#include <tessera/scene/pose.hpp>
#include <tessera/shading/texture/material_textures.hpp>

namespace tessera {

/// An instance, ready to draw.
struct Object {
  Instance instance;
  const ClusteredMesh* clusters = nullptr;
  VertexAttributes attributes{};
  ObjectConstants constants{};
  bool mirrored = false;
  Box bounds;  ///< In the world.
};

/// Cuts meshes into clusters, and turns their vertex attributes into world space. Instances share what they can.
class GeometryStore {
 public:
  /// Keeps what the last call made if it is still needed, and frees the rest. `textures` has an entry per material.
  std::vector<Object> prepare(std::vector<Instance> instances, std::span<const Material> materials,
                              std::span<const MaterialTextures> textures, NormalMatrix normal_matrix);

 private:
  /// All that a mesh's attribute records depend on. A translation is not part of it.
  struct AttributeKey {
    std::shared_ptr<const Mesh> mesh;
    std::array<double, 9> linear;
    NormalMatrix normal_matrix;
    std::vector<int> uv_sets;
    bool tangents;

    auto operator<=>(const AttributeKey&) const = default;
  };

  std::map<std::shared_ptr<const Mesh>, std::unique_ptr<ClusteredMesh>> clusters_;
  std::map<AttributeKey, VertexRecords> records_;
};

}  // namespace tessera
