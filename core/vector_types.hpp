#pragma once

namespace tessera {

// Plain data, so that it can pass between instruction sets. The arithmetic is in core/vector.hpp.

template <class T>
struct Vec2 {
  T x, y;
  bool operator==(const Vec2&) const = default;
};

template <class T>
struct Vec3 {
  T x, y, z;
  bool operator==(const Vec3&) const = default;
};

template <class T>
struct Vec4 {
  T x, y, z, w;
  bool operator==(const Vec4&) const = default;
};

using Float2 = Vec2<float>;
using Float3 = Vec3<float>;
using Float4 = Vec4<float>;
/// Internal. Four rows.
using Matrix = Vec4<Float4>;

/// Pixels from (x, y), which is the top left one.
struct Rect {
  int x, y, width, height;
  bool operator==(const Rect&) const = default;
};

}  // namespace tessera
