#pragma once

#include <array>

namespace tessera {

struct ShaderCode;

/// A user's shading, compiled for every instruction set. TESSERA_DEFINE_SHADER in shading/define_shader.hpp makes one,
/// and the rest of the program declares it as `extern const tessera::CustomShader name;`.
struct CustomShader {
  const char* name;
  // Internal. Null for an instruction set of another kind of CPU.
  const ShaderCode *recording, *scalar, *avx2, *avx512, *neon;
};

inline constexpr int kShaderParameters = 16;
/// Numbers that a custom shader receives, the same for every pixel.
using ShaderParameters = std::array<float, kShaderParameters>;

}  // namespace tessera
