#pragma once

#include <tessera/scene/pose.hpp>
#include <tessera/scene/preparation/tangent_source.hpp>

namespace tessera {

/// The completed rigid meshes of one scene. Clear it after changing a primitive's `smoothing`.
struct PoseCache {
  struct Entry {
    std::shared_ptr<const Mesh> source;
    MeshOptions options;
    TangentSource tangents;
    std::shared_ptr<const Mesh> completed;
  };
  std::vector<Entry> primitives;
};

/// A rigid mesh that an earlier pose completed is shared with that pose.
Pose pose_scene(const Scene& scene, const PoseOptions& options, PoseCache& cache);

}  // namespace tessera
