#pragma once

// Your own shading: a struct with any of these, in a file that `--shader` or `tessera_add_shaders` compiles.
//
//   template <Lanes F, Probe P>
//   static void vertex(VertexPoint<F>& point, const float* parameters, P probe);
//
//   template <Lanes F, Probe P>
//   static void surface(SurfacePoint<F>& point, const float* parameters, P probe);
//
//   template <Lanes F, Probe P>
//   static Reflection<F> brdf(const ShadingPoint<F>& point, const Incidence<F>& light,
//                             const float* parameters, P probe);
//
// Keep the struct and its helpers in an unnamed namespace. The file is compiled once for each instruction set, and the
// linker would otherwise merge their copies. docs/shaders.md has the rest.

#include <tessera/shading/custom/loadable.hpp>
#include <tessera/shading/custom/operators.hpp>
#include <tessera/shading/custom/stages.hpp>
#include <tessera/shading/custom_shader.hpp>

// Some standard libraries put their own versions of these in the global namespace, where they would clash with the
// exact ones or silently win. Named here, the exact ones hide them from a shader.
// NOLINTBEGIN(misc-unused-using-decls)
namespace {
using tessera::abs, tessera::floor, tessera::sqrt;
using tessera::acos, tessera::atan2, tessera::cos, tessera::exp2, tessera::log2, tessera::pow, tessera::sin;
}  // namespace
// NOLINTEND(misc-unused-using-decls)

#define TESSERA_SHADER_CODE(symbol, User, F, P) \
  extern const ::tessera::ShaderCode symbol;    \
  constexpr ::tessera::ShaderCode symbol = ::tessera::make_shader_code<User, F, ::tessera::P>()

#if defined(__x86_64__)
#define TESSERA_WIDE_SHADER_CODES(name) &name##_avx2, &name##_avx512, nullptr
#elif defined(__aarch64__)
#define TESSERA_WIDE_SHADER_CODES(name) nullptr, nullptr, &name##_neon
#else
#define TESSERA_WIDE_SHADER_CODES(name) nullptr, nullptr, nullptr
#endif

/// Defines `const tessera::CustomShader name` from the struct `User`. Use it outside any unnamed namespace.
#if defined(TESSERA_LOADABLE_SHADER)
#define TESSERA_DEFINE_SHADER(name, User)                                                             \
  static ::tessera::LoadableShader name##_loadable(#name, &::tessera::LoadableCode<User>::kRecording, \
                                                   &::tessera::LoadableCode<User>::kNative)
#elif defined(TESSERA_LANES_SCALAR)
#define TESSERA_DEFINE_SHADER(name, User)                                     \
  TESSERA_SHADER_CODE(name##_recording, User, float, RecordingProbe);         \
  TESSERA_SHADER_CODE(name##_scalar, User, float, NoProbe);                   \
  extern const ::tessera::ShaderCode name##_avx2, name##_avx512, name##_neon; \
  extern const ::tessera::CustomShader name;                                  \
  constexpr ::tessera::CustomShader name = {#name, &name##_recording, &name##_scalar, TESSERA_WIDE_SHADER_CODES(name)}
#elif defined(TESSERA_LANES_AVX2)
#define TESSERA_DEFINE_SHADER(name, User) TESSERA_SHADER_CODE(name##_avx2, User, ::tessera::WideFloat, NoProbe)
#elif defined(TESSERA_LANES_AVX512)
#define TESSERA_DEFINE_SHADER(name, User) TESSERA_SHADER_CODE(name##_avx512, User, ::tessera::WideFloat, NoProbe)
#elif defined(TESSERA_LANES_NEON)
#define TESSERA_DEFINE_SHADER(name, User) TESSERA_SHADER_CODE(name##_neon, User, ::tessera::WideFloat, NoProbe)
#else
#define TESSERA_DEFINE_SHADER(name, User) \
  static_assert(false, "Add this file to its target with tessera_add_shaders(), and not as a plain source")
#endif
