#pragma once

// A vertex function runs before the meshes are cut into clusters. So all that comes later sees only the moved meshes:
// bounds and framing, culling, shadows and the geometry buffers.

#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <tessera/core/probe.hpp>
#include <tessera/renderer/prepare/shader_choice.hpp>
#include <tessera/scene/pose.hpp>
#include <tessera/shading/texture/material_textures.hpp>

namespace tessera {

/// Gives a pose's meshes the tangents that their shaders read, and moves their vertices.
class ShaderMeshes {
 public:
  /// What each instance's material and shader bring. Both spans have an entry for each material.
  struct Wardrobe {
    std::span<const ShaderDemands> demands;
    std::span<const MaterialTextures> textures;
    float time;
  };

  /// Replaces the meshes of a fresh pose. Throws DataError if a vertex ends up nowhere, and LimitError.
  void apply(std::vector<Instance>& instances, const Wardrobe& wardrobe, Isa isa);

  /// Moves one vertex of an instance again, for a recorder. It does nothing if no shader moves that instance.
  void retell(std::size_t instance, std::uint32_t vertex, const Wardrobe& wardrobe, Recorder& recorder) const;

 private:
  void add_tangents(std::vector<Instance>& instances, const Wardrobe& wardrobe);

  /// By the mesh without them, and the UV set that they follow.
  std::map<std::pair<std::shared_ptr<const Mesh>, int>, std::shared_ptr<const Mesh>> with_tangents_;
  std::map<std::size_t, Instance> unmoved_;
};

}  // namespace tessera
