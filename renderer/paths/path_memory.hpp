#pragma once

// Tuning: paths advance together, a ray at a time. So the hits on one object can go through shading as a batch.

#include <tessera/renderer/paths/traced_scene.hpp>

namespace tessera {

inline constexpr int kPathsInFlight = 2048;

struct Path {
  std::int32_t seed;    ///< Of its pixel.
  std::int32_t number;  ///< Among that pixel's paths.
  Float3 direct, bounced;
  const MaterialConstants* volume;  ///< The one that it is inside, or null.
  int channel;                      ///< Once dispersion has split it: the colour that it follows. Else -1.
  bool is_diffused;
};

struct PathRay {
  Ray ray;
  Float3 weight;  ///< What the light that it finds counts for in the pixel.
  int path;
  /// Of its direction, if that light could also have been aimed at. Else 0.
  float density;
  std::int32_t target;  ///< The emitter that it is aimed at.
};

struct RayQueue {
  /// A path adds at most two shadow rays at a time.
  PathRay rays[2 * kPathsInFlight];
  int count;
};

/// For `explain`: the first rays of a path.
struct PathStory {
  static constexpr int kMostRays = 16;
  Float3 direction;
  int count;
  double objects[kMostRays], triangles[kMostRays], lengths[kMostRays];
};

/// A point on a triangle, and the path that has reached it.
struct Spot {
  int path;  ///< -1 for an idle lane.
  Float3 weight;
  std::int32_t triangle;
  Float3 position;
  Float3 normal;  ///< The triangle's own, on the side that the path came from.
  float lift;     ///< How far off the triangle a ray must start, to be clear of rounding.
};

/// One thread's.
struct PathMemory {
  Path paths[kPathsInFlight];
  RayQueue shadows, to_emitters, onwards[2];
  Batch batch, bake_batch;
  PathStory stories[kPathsInFlight];
};

PathMemory& path_memory();

}  // namespace tessera
