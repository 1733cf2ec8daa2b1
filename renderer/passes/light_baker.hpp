#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tessera/renderer/paths/traced_scene.hpp>
#include <tessera/renderer/prepare/prepared_scene.hpp>
#include <tessera/renderer/tile/progress.hpp>

namespace tessera {

/// Lays a lattice over each triangle, and traces the light at its points. That is kept while only the camera changes.
class LightBaker {
 public:
  struct Result {
    const BakedTriangle* triangles;
    const Float3* light;
  };

  /// Also tells each of `objects`, which are those of `traced`, what was baked for it. Throws LimitError.
  Result update(const TracedScene& traced, std::span<TracedObject> objects, const PreparedScene& scene,
                const Settings& settings, Progress& progress, Isa isa);

 private:
  /// Consecutive colours of one object.
  struct Task {
    int object, first, count;
  };

  std::vector<Task> lay_out(const TracedScene& traced, const PreparedScene& scene, int size);
  std::vector<BakedPoint> points_of(const TracedScene& traced, const Task& task) const;

  struct Key {
    Settings settings;
    PreparedScene::Work work;
    int edits;

    bool operator==(const Key&) const = default;
  };
  std::optional<Key> key_;
  std::vector<BakedTriangle> triangles_;
  std::vector<Float3> light_;
};

}  // namespace tessera
