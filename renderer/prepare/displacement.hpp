#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include <tessera/scene/pose.hpp>

namespace tessera {

/// Cuts each mesh that has a height map into small triangles, and sinks their corners along the normals (Cook 1984).
/// The normals stay those of the smooth surface, which the maps then tilt as usual.
class Displacement {
 public:
  /// Replaces the meshes of a fresh pose, and keeps them for the next.
  void apply(std::vector<Instance>& instances, std::span<const Material> materials);

 private:
  struct Made {
    TextureMap heights;
    float scale;
    std::shared_ptr<const Mesh> mesh;
  };
  /// By the smooth mesh and the material's number.
  std::map<std::pair<std::shared_ptr<const Mesh>, int>, Made> made_;
};

}  // namespace tessera
