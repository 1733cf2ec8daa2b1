#pragma once

#include <tessera/scene/pose.hpp>

namespace tessera {

/// The completed rigid meshes of one scene. Clear it after changing a primitive's `smoothing`.
struct PoseCache {
  struct Entry {
    std::shared_ptr<const Mesh> source;
    MeshOptions options;
    std::optional<int> tangent_uv_set;
    std::shared_ptr<const Mesh> completed;
  };
  std::vector<Entry> primitives;
};

/// A rigid mesh that an earlier pose completed is shared with that pose.
Pose pose_scene(const Scene& scene, const PoseOptions& options, PoseCache& cache);

}  // namespace tessera
