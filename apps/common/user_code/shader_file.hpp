#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/custom_shader.hpp>

#include "common/user_code/shared_object.hpp"

namespace tessera::app {

/// A file with TESSERA_DEFINE_SHADER in it.
struct ShaderSource {
  std::filesystem::path file;
  std::string name;  ///< Picks one, if the file defines several.
};

struct CompiledShader {
  const CustomShader* shader;  ///< It stays loaded until the program ends.
  std::vector<std::string> warnings;
};

/// Compiles shader files by the rules of Tessera's own kernels, and loads them.
class ShaderCompiler {
 public:
  /// The shader is fast on `isas`, of which this CPU must run each, and slow on the others.
  /// Throws CompileError, FileError, or Error if the shader crashes or hangs on a small trial picture.
  CompiledShader compile(const ShaderSource& source, const ShaderParameters& parameters, std::span<const Isa> isas);

  /// Reads Tessera's headers ahead, which is most of the work, so that later calls for this instruction set are quick.
  void prepare_for(Isa isa);

 private:
  std::vector<std::string> flags_for(Isa isa) const;

  std::map<Isa, PrecompiledHeader> headers_;
};

}  // namespace tessera::app
