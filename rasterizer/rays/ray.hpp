#pragma once

#include <cstdint>

#include <tessera/core/vector_types.hpp>

namespace tessera {

/// What a triangle does to a ray.
enum class Obstacle : std::uint8_t {
  solid,
  cut_out,  ///< It may have a hole there, which only its material can tell.
  glass,
};

struct RayTriangle {
  Float3 corners[3];
  Obstacle obstacle;
};

/// A ray, and the nearest triangle that it has met. Hits are ordered by distance, and then by the triangle's number.
struct Ray {
  static constexpr std::int32_t kNothing = -1;
  static constexpr float kEndless = 1e30F;

  Float3 origin;
  Float3 direction;
  float distance;  ///< How far it may go, and then how far it went.
  std::int32_t triangle;
  Float2 weights;  ///< Of that triangle's corners 1 and 2.

  std::int32_t source;  ///< The triangle that it leaves, and so cannot hit.
  /// The last hole that it passed through. Only later hits count.
  float hole_distance;
  std::int32_t hole;
  bool passes_glass;
  bool is_shadow;     ///< Any solid triangle will do, and need not be the nearest.
  Obstacle obstacle;  ///< What `triangle` is.
};

/// A bounding volume hierarchy: boxes within boxes, with triangles in the innermost. It is equally wide on every
/// instruction set, so all of them visit the same triangles in the same order.
struct RayTree {
  static constexpr int kWidth = 16;
  /// No path from the root to a leaf has more nodes.
  static constexpr int kMostDepth = 64;

  struct alignas(64) Node {
    /// For each axis, the children's low and high sides. An unused child has a box that is inside out.
    float sides[3][2][kWidth];
    /// A node's number, or for a leaf, the complement of: its first word / 8, times kWidth, plus its triangles less 1.
    std::int32_t children[kWidth];
  };

  const Node* nodes;  ///< The root is the first.
  /// A leaf has ten rows: x, y and z of each of three corners, and then number * 4 + Obstacle. A row has a word for
  /// each triangle, padded to a multiple of four.
  const std::int32_t* leaves;
};

struct RayKernels {
  void (*cast)(const RayTree& tree, Ray& ray);
};

}  // namespace tessera
