#pragma once

// The arithmetic that shading languages have, and that the kernels do without: + - * / between any two of a vector and
// a number, and their assignments.
//
// Both operands reach these functions by a conversion. So any other operator that fits is a better match, and one that
// a shader defines for itself is never in doubt.

#include <tessera/core/vector.hpp>

namespace tessera::inline TESSERA_ISA {
namespace arithmetic {

template <class T, class F>
concept NumberFor = std::is_arithmetic_v<T> || std::is_same_v<T, F>;

template <class F, class A, class B, class Function>
Vec2<F> zip(const Vec2<A>& a, const Vec2<B>& b, Function f) {
  return {f(a.x, b.x), f(a.y, b.y)};
}
template <class F, class A, class B, class Function>
Vec3<F> zip(const Vec3<A>& a, const Vec3<B>& b, Function f) {
  return {f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)};
}
template <class F, class A, class B, class Function>
Vec4<F> zip(const Vec4<A>& a, const Vec4<B>& b, Function f) {
  return {f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)};
}

/// A vector, or a number that stands for all of its components.
template <template <class> class Vec, class F>
struct Operand {
  template <NumberFor<F> T>
  Operand(const Vec<T>& vector) : value(zip<F>(vector, vector, [](T x, T /*again*/) { return static_cast<F>(x); })) {}
  template <NumberFor<F> T>
  Operand(T number) : value(zip<F>(Vec<int>{}, Vec<int>{}, [=](int, int) { return static_cast<F>(number); })) {}

  Vec<F> value;
};

template <class T>
struct Target {
  Target(T& variable) : value(variable) {}

  T& value;
};

}  // namespace arithmetic

// Overloads that are told apart by conversions alone cannot be written as one template.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#define TESSERA_OPERATOR(prefix, op, Vec, F)                                                   \
  prefix Vec<F> operator op(arithmetic::Operand<Vec, F> a, arithmetic::Operand<Vec, F> b) {    \
    return arithmetic::zip<F>(a.value, b.value, [](F x, F y) { return x op y; });              \
  }                                                                                            \
  prefix Vec<F>& operator op##=(arithmetic::Target<Vec<F>> a, arithmetic::Operand<Vec, F> b) { \
    return a.value = arithmetic::zip<F>(a.value, b.value, [](F x, F y) { return x op y; });    \
  }
#define TESSERA_OPERATORS(prefix, Vec, F) \
  TESSERA_OPERATOR(prefix, +, Vec, F)     \
  TESSERA_OPERATOR(prefix, -, Vec, F)     \
  TESSERA_OPERATOR(prefix, *, Vec, F)     \
  TESSERA_OPERATOR(prefix, /, Vec, F)     \
  prefix Vec<F> operator-(arithmetic::Operand<Vec, F> a) { return a.value * -1.0F; }
// NOLINTEND(bugprone-macro-parentheses)

TESSERA_OPERATORS(inline, Vec2, float)
TESSERA_OPERATORS(inline, Vec3, float)
TESSERA_OPERATORS(inline, Vec4, float)

#if defined(TESSERA_HAS_WIDE_LANES)
// As templates, these give way to those above where both operands are floats.
TESSERA_OPERATORS(template <int = 0>, Vec2, WideFloat)
TESSERA_OPERATORS(template <int = 0>, Vec3, WideFloat)
TESSERA_OPERATORS(template <int = 0>, Vec4, WideFloat)

inline WideFloat& operator-=(arithmetic::Target<WideFloat> a, WideFloat b) { return a.value = a.value - b; }
inline WideFloat& operator/=(arithmetic::Target<WideFloat> a, WideFloat b) { return a.value = a.value / b; }
#endif

#undef TESSERA_OPERATORS
#undef TESSERA_OPERATOR

// max(x, 0) fits the float and the integer overload equally well.
template <class A, class B>
concept FloatAndInt = (std::is_same_v<A, float> && std::is_same_v<B, int>) ||
                      (std::is_same_v<A, int> && std::is_same_v<B, float>);

template <class A, FloatAndInt<A> B>
float min(A a, B b) {
  return min(static_cast<float>(a), static_cast<float>(b));
}
template <class A, FloatAndInt<A> B>
float max(A a, B b) {
  return max(static_cast<float>(a), static_cast<float>(b));
}

}  // namespace tessera::inline TESSERA_ISA
