#pragma once

#include <tessera/core/lanes.hpp>
#include <tessera/core/vector_types.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
Vec2<F> operator+(const Vec2<F>& a, const Vec2<F>& b) {
  return {a.x + b.x, a.y + b.y};
}
template <Lanes F>
Vec2<F> operator-(const Vec2<F>& a, const Vec2<F>& b) {
  return {a.x - b.x, a.y - b.y};
}
template <Lanes F>
Vec2<F> operator*(const Vec2<F>& a, Same<F> b) {
  return {a.x * b, a.y * b};
}
template <Lanes F>
Vec2<F> select(Mask<F> where, const Vec2<F>& a, const Vec2<F>& b) {
  return {select(where, a.x, b.x), select(where, a.y, b.y)};
}
template <Lanes F>
Vec2<F> broadcast(const Float2& a) {
  return {a.x, a.y};
}

template <Lanes F>
Vec3<F> operator+(const Vec3<F>& a, const Vec3<F>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <Lanes F>
Vec3<F> operator-(const Vec3<F>& a, const Vec3<F>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <Lanes F>
Vec3<F> operator*(const Vec3<F>& a, Same<F> b) {
  return {a.x * b, a.y * b, a.z * b};
}
template <Lanes F>
Vec3<F> select(Mask<F> where, const Vec3<F>& a, const Vec3<F>& b) {
  return {select(where, a.x, b.x), select(where, a.y, b.y), select(where, a.z, b.z)};
}
template <Lanes F>
Vec3<F> broadcast(const Float3& a) {
  return {a.x, a.y, a.z};
}

template <Lanes F>
Vec4<F> operator+(const Vec4<F>& a, const Vec4<F>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
template <Lanes F>
Vec4<F> operator-(const Vec4<F>& a, const Vec4<F>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
template <Lanes F>
Vec4<F> operator*(const Vec4<F>& a, Same<F> b) {
  return {a.x * b, a.y * b, a.z * b, a.w * b};
}
template <Lanes F>
Vec4<F> select(Mask<F> where, const Vec4<F>& a, const Vec4<F>& b) {
  return {select(where, a.x, b.x), select(where, a.y, b.y), select(where, a.z, b.z), select(where, a.w, b.w)};
}
template <Lanes F>
Vec4<F> broadcast(const Float4& a) {
  return {a.x, a.y, a.z, a.w};
}

template <Lanes F>
Vec3<F> operator*(const Vec3<F>& a, const Vec3<F>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <Lanes F>
Vec3<F> operator-(const Vec3<F>& a) {
  return {-a.x, -a.y, -a.z};
}
template <Lanes F>
Vec3<F> operator-(Same<F> a, const Vec3<F>& b) {
  return {a - b.x, a - b.y, a - b.z};
}

template <Lanes F>
Vec3<F> splat(Same<F> value) {
  return {value, value, value};
}
template <Lanes F>
Vec2<F> xy(const Vec4<F>& a) {
  return {a.x, a.y};
}
template <Lanes F>
Vec3<F> xyz(const Vec4<F>& a) {
  return {a.x, a.y, a.z};
}
template <Lanes F>
Vec4<F> with_w(const Vec3<F>& a, Same<F> w) {
  return {a.x, a.y, a.z, w};
}
template <Lanes F, class Function>
Vec3<F> each(const Vec3<F>& a, Function function) {
  return {function(a.x), function(a.y), function(a.z)};
}

template <Lanes F>
F dot(const Vec2<F>& a, const Vec2<F>& b) {
  return a.x * b.x + a.y * b.y;
}
template <Lanes F>
F dot(const Vec3<F>& a, const Vec3<F>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <Lanes F>
F cross(const Vec2<F>& a, const Vec2<F>& b) {
  return a.x * b.y - a.y * b.x;
}
template <Lanes F>
Vec3<F> cross(const Vec3<F>& a, const Vec3<F>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <Lanes F>
F length_squared(const Vec3<F>& a) {
  return dot(a, a);
}
template <Lanes F>
F length(const Vec3<F>& a) {
  return sqrt(dot(a, a));
}

/// Internal. Stands in for zero in a denominator. It is far enough from the denormals to be multiplied again.
inline constexpr float kTiny = 1e-30F;

/// The zero vector stays zero.
template <Lanes F>
Vec3<F> normalize(const Vec3<F>& a) {
  return a * (1.0F / sqrt(max(length_squared(a), kTiny)));
}

template <Lanes F>
Vec3<F> lerp(const Vec3<F>& a, const Vec3<F>& b, Same<F> t) {
  return a + (b - a) * t;
}
template <Lanes F>
Vec4<F> lerp(const Vec4<F>& a, const Vec4<F>& b, Same<F> t) {
  return a + (b - a) * t;
}

template <Lanes F>
F max_component(const Vec3<F>& a) {
  return max(max(a.x, a.y), a.z);
}
template <Lanes F>
F min_component(const Vec3<F>& a) {
  return min(min(a.x, a.y), a.z);
}

/// Where a mirror with normal N sends what arrives from V. Both point away from it, so this is GLSL's reflect(-V, N).
template <Lanes F>
Vec3<F> mirror_direction(const Vec3<F>& V, const Vec3<F>& N) {
  return N * (2.0F * dot(N, V)) - V;
}

// The rest is internal.

/// One row of a matrix times (point, 1).
template <Lanes F>
F apply_row(const Float4& row, const Vec3<F>& point) {
  return (point.x * row.x + point.y * row.y) + (point.z * row.z + row.w);
}

template <Lanes F>
Vec4<F> transform_point(const Matrix& matrix, const Vec3<F>& point) {
  return {apply_row(matrix.x, point), apply_row(matrix.y, point), apply_row(matrix.z, point),
          apply_row(matrix.w, point)};
}

}  // namespace tessera::inline TESSERA_ISA
