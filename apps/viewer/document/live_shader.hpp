#pragma once

#include <span>
#include <string>

#include "common/user_code/shader_flags.hpp"

namespace tessera::viewer {

/// A --shader, which is compiled again on each save. Each side's settings say whether it uses it, and with what
/// parameters.
struct LiveShader {
  app::ShaderRequest request;
  const CustomShader* loaded = nullptr;  ///< The last version that compiled.
  std::string error;                     ///< Why the newest version did not.
  bool is_compiling = false;

  /// Null if these settings do not use it.
  ShaderParameters* parameters_in(Settings& settings) const;
  /// Settings that use an older version keep their parameters.
  void put_into(Settings& settings) const;
  void take_out_of(Settings& settings) const;
};

void copy_shaders(const Settings& from, Settings& to);

/// The flags that give these settings their shaders, quoted for a shell, each after a space.
std::string shader_words(std::span<const LiveShader> shaders, Settings settings);

}  // namespace tessera::viewer
