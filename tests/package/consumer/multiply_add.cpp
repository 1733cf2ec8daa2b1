#include <tessera/core/lanes.hpp>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "The host's fast-math flags reached a shader."
#endif

namespace tessera::inline TESSERA_ISA {

float multiply_add(float a, float b, float c) { return a * b + c; }

}  // namespace tessera::inline TESSERA_ISA
