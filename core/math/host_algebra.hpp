#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <tessera/core/vector_types.hpp>

namespace tessera {

inline glm::dvec3 to_double(const Float3& v) { return {v.x, v.y, v.z}; }
inline Float3 to_float3(const glm::dvec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline Float4 to_float4(const glm::dvec3& v, double w) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), static_cast<float>(w)};
}

inline Matrix to_rows(const glm::dmat4& m) {
  const auto row = [&](int r) { return to_float4({m[0][r], m[1][r], m[2][r]}, m[3][r]); };
  return {row(0), row(1), row(2), row(3)};
}

inline glm::dmat4 translation(const glm::dvec3& offset) {
  glm::dmat4 matrix(1);
  matrix[3] = glm::dvec4(offset, 1);
  return matrix;
}

inline glm::dvec3 transformed(const glm::dmat4& matrix, const glm::dvec3& point) {
  return {matrix * glm::dvec4(point, 1)};
}

/// What keeps a matrix from placing an object, to follow "the transform" in a message. Null if nothing does.
inline const char* fault_of_transform(const glm::dmat4& m) {
  for (int i = 0; i < 16; ++i) {
    if (!(std::abs(m[i / 4][i % 4]) <= std::numeric_limits<float>::max())) return "is not finite";
  }
  // Loose enough for a matrix that was inverted in float.
  const bool is_affine = glm::length(glm::dvec4(m[0].w, m[1].w, m[2].w, m[3].w - 1)) < 1e-4;
  return is_affine ? nullptr : "does not end in the row 0,0,0,1: is it transposed?";
}

/// The inverse transpose times the determinant. Unlike that inverse, it survives a zero scale.
inline glm::dmat3 cofactors_of(const glm::dmat3& m) {
  return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

inline glm::dvec3 unit_or(const glm::dvec3& v, const glm::dvec3& fallback) {
  const double length = glm::length(v);
  return length > 0 && std::isfinite(length) ? v / length : fallback;
}

/// An axis-aligned box. It starts empty.
struct Box {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  glm::dvec3 centre() const { return (low + high) / 2.0; }
  double radius() const { return glm::length(high - low) / 2; }
  glm::dvec3 corner(int i) const {
    return {(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, (i & 4) != 0 ? high.z : low.z};
  }

  bool touches(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
           low.z <= other.high.z && other.low.z <= high.z;
  }

  void add(const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Box& box) {
    low = glm::min(low, box.low);
    high = glm::max(high, box.high);
  }

  /// The box around this one's corners, after an affine transform.
  Box through(const glm::dmat4& matrix) const {
    Box box;
    for (int i = 0; i < 8 && !empty(); ++i) box.add(transformed(matrix, corner(i)));
    return box;
  }
};

}  // namespace tessera
