#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <tessera/renderer/settings.hpp>

#include "common/arguments.hpp"
#include "common/user_code/shader_file.hpp"

namespace tessera::app {

/// `options`, and then --shader and the flags that go with it.
std::vector<Option> with_shader_options(std::vector<Option> options);

/// One --shader, with the flags that follow it.
struct ShaderRequest {
  ShaderSource source;
  ShaderParameters parameters{};
  int parameter_count = 0;              ///< How many were given.
  std::optional<std::string> material;  ///< Without one, it is for all.
};

/// In the order of the command line. Throws UsageError.
std::vector<ShaderRequest> shader_requests(const Arguments& arguments);

/// The same, where all draw one picture. Throws UsageError if two are for the same materials.
std::vector<ShaderRequest> shader_requests_for_picture(const Arguments& arguments);

/// Compiles and loads one for these instruction sets, and passes on to standard error what the compiler says. The
/// shader stays loaded until the program ends.
const CustomShader& load_shader(const ShaderRequest& request, std::span<const Isa> isas, const Arguments& arguments);

/// Calls `load_shader` once for a shader that several requests name.
class ShaderLoader {
 public:
  explicit ShaderLoader(const Arguments& arguments) : arguments_(arguments) {}

  const CustomShader& load(const ShaderRequest& request, Isa isa);

 private:
  const Arguments& arguments_;
  std::map<std::tuple<std::filesystem::path, std::string, Isa>, const CustomShader*> loaded_;
};

/// Makes `settings` draw with this shader, as the request says.
void put_shader(Settings& settings, const ShaderRequest& request, const CustomShader& shader);

/// Loads the shaders that the flags ask for, if any, and puts them into `settings`.
void use_shaders(const Arguments& arguments, Settings& settings);

}  // namespace tessera::app
