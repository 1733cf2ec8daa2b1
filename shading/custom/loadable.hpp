#pragma once

// Internal: how a program finds the shaders in a file that it has compiled for itself, as `--shader` does.

#include <tessera/shading/custom/stages.hpp>
#include <tessera/shading/custom_shader.hpp>

#if defined(TESSERA_LOADABLE_SHADER)

namespace tessera::inline TESSERA_ISA {

template <class User>
struct LoadableCode {
  static constexpr ShaderCode kRecording = make_shader_code<User, float, RecordingProbe>();
  static constexpr ShaderCode kNative = make_shader_code<User, NativeFloat, NoProbe>();
};

/// A shader that puts itself on a list when its file is loaded.
struct LoadableShader {
  static inline LoadableShader* last = nullptr;

  /// The file is compiled for one instruction set. The recording code, which gives the same bits, serves the others.
  LoadableShader(const char* name, const ShaderCode* recording, const ShaderCode* native)
      : shader{name, recording, recording, recording, recording, recording}, earlier(last) {
    shader.TESSERA_ISA = native;
    last = this;
  }

  CustomShader shader;
  LoadableShader* earlier;
};

}  // namespace tessera::inline TESSERA_ISA

/// The file's shaders from the last to the first, and then null.
extern "C" [[gnu::visibility("default"), gnu::used]] inline tessera::CustomShader* tessera_shader_in_file(int index) {
  tessera::LoadableShader* found = tessera::LoadableShader::last;
  for (; found != nullptr && index > 0; --index) found = found->earlier;
  return found != nullptr ? &found->shader : nullptr;
}

#endif
