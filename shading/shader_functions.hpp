#pragma once

// Functions that GLSL has, for your own shader. They give the same bits everywhere. A shader includes this header if it
// wants them, so they never collide with helpers of the same names in one that does not.

#include <tessera/core/exact_math.hpp>
#include <tessera/shading/custom/operators.hpp>

namespace tessera::inline TESSERA_ISA {

/// `a` where `t` is 0, and `b` where it is 1. Each may be a number or a vector.
template <class A, class B, class T>
auto mix(const A& a, const B& b, const T& t) {
  return a + (b - a) * t;
}

/// 0 below `edge`, and else 1.
template <Lanes F>
F step(Same<F> edge, F x) {
  return select(x < edge, F(0.0F), F(1.0F));
}

/// From 0 at `low` to 1 at `high`, level at both ends.
template <Lanes F>
F smoothstep(Same<F> low, Same<F> high, F x) {
  const F t = saturate((x - low) / (high - low));
  return t * t * (3.0F - 2.0F * t);
}

template <Lanes F>
F fract(F x) {
  return x - floor(x);
}

template <Lanes F>
F exp(F x) {
  return exp2(x * kLog2OfE);
}

template <Lanes F>
F log(F x) {
  return log2(x) / kLog2OfE;
}

/// `incident` points towards the surface.
template <Lanes F>
Vec3<F> reflect(const Vec3<F>& incident, const Vec3<F>& N) {
  return mirror_direction(-incident, N);
}

template <Lanes F>
F length(const Vec2<F>& a) {
  return sqrt(dot(a, a));
}

// Component by component. A number in the second place stands for all three.

template <Lanes F>
Vec3<F> min(const Vec3<F>& a, Same<arithmetic::Operand<Vec3, F>> b) {
  return arithmetic::zip<F>(a, b.value, [](F x, F y) { return min(x, y); });
}
template <Lanes F>
Vec3<F> max(const Vec3<F>& a, Same<arithmetic::Operand<Vec3, F>> b) {
  return arithmetic::zip<F>(a, b.value, [](F x, F y) { return max(x, y); });
}
template <Lanes F>
Vec3<F> pow(const Vec3<F>& a, Same<arithmetic::Operand<Vec3, F>> b) {
  return arithmetic::zip<F>(a, b.value, [](F x, F y) { return pow(x, y); });
}
template <Lanes F>
Vec3<F> saturate(const Vec3<F>& a) {
  return each(a, [](F x) { return saturate(x); });
}
template <Lanes F>
Vec3<F> abs(const Vec3<F>& a) {
  return each(a, [](F x) { return abs(x); });
}
template <Lanes F>
Vec3<F> sqrt(const Vec3<F>& a) {
  return each(a, [](F x) { return sqrt(x); });
}

}  // namespace tessera::inline TESSERA_ISA

// As in define_shader.hpp, these must hide the standard library's.
// NOLINTBEGIN(misc-unused-using-decls)
namespace {
using tessera::abs, tessera::exp, tessera::log, tessera::pow, tessera::sqrt;
}  // namespace
// NOLINTEND(misc-unused-using-decls)
