#pragma once

// The scene as paths see it. Like a Frame, it is plain data. Its lengths are in units of `TracedScene::unit`, from the
// scene's centre.

#include <tessera/rasterizer/rays/ray.hpp>
#include <tessera/renderer/tile/frame.hpp>

namespace tessera {

struct TracedObject {
  VertexAttributes attributes;
  ObjectConstants constants;
  const ShadingContext* context;
  bool mirrored, two_sided, is_blended;
  float emitter_density;  ///< How often a unit of its area is aimed at as a light.
  /// How many colours each point of its baked light has on one side: 0, 1, or 3 for a radiosity normal map.
  int baked_directions;
};

struct TriangleSource {
  std::int32_t object;
  std::int32_t vertices[3];  ///< Of the object's clusters.
};

/// A triangle's baked light lies on a lattice with `steps` steps along each edge. It needs no texture coordinates.
struct BakedTriangle {
  std::int32_t first, steps;
};

/// A point of such a lattice, and one of its colours.
struct BakedPoint {
  std::int32_t triangle;
  Float2 weights;
  bool is_back;
  int direction;  ///< Of the three, or -1 for the normal.
};

struct PathMemory;

struct TracedScene : Tracer {
  RayTree tree;
  RayKernels ray_kernels;
  const FrameKernels* stages;
  const RayTriangle* triangles;
  const TriangleSource* sources;
  const TracedObject* objects;
  int object_count;
  float unit;          ///< In scene units.
  float model_radius;  ///< Without the ground.

  const Lighting* lighting;          ///< In scene units, from the centre.
  const std::uint8_t* lamp_shadows;  ///< Whether each of its lights casts any.
  /// The triangles that glow, and the running sums of their power from 0 to 1.
  const std::int32_t* emitters;
  const float* emitter_sums;
  int emitter_count;

  int rays, bounces;
  bool only_occludes;
  std::uint32_t earlier_frames;  ///< Whose paths must not be repeated.

  const BakedTriangle* baked_triangles;
  const Float3* baked_light;

  /// Returns false if the render is being given up, or throws.
  bool (*goes_on)(const TracedScene& scene);
};

struct PathKernels {
  void (*trace_fragments)(const Tracer& tracer, const PathStarts& starts, Batch& batch, Recorder* recorder);
  /// What a surface of `white` would send out at up to kBatchSize points of one object. `first` numbers the first.
  void (*bake)(const TracedScene& scene, const ShadingContext& white, const BakedPoint* points, int count, int first,
               Float3* light);
};

}  // namespace tessera
