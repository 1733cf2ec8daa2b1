#include "common/user_code/shader_flags.hpp"

#include <cmath>
#include <cstdio>
#include <set>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "common/open_scene.hpp"

namespace tessera::app {
namespace {

/// FILE, or FILE:NAME.
ShaderSource read_source(const std::string& text) {
  if (text.empty()) throw UsageError("--shader needs a file");
  const std::size_t colon = text.rfind(':');
  std::error_code missing;
  if (colon == std::string::npos || std::filesystem::exists(text, missing)) return {text, ""};
  return {text.substr(0, colon), text.substr(colon + 1)};
}

ShaderParameters read_parameters(const std::string& text) {
  const std::vector<std::string> parts = split_list(text);
  ShaderParameters parameters{};
  bool is_sound = parts.size() <= parameters.size();
  for (std::size_t i = 0; is_sound && i < parts.size(); ++i) {
    const char* end = parts[i].data() + parts[i].size();
    const auto [stop, error] = fast_float::from_chars(parts[i].data(), end, parameters[i]);
    is_sound = error == std::errc() && stop == end && std::isfinite(parameters[i]);
  }
  if (is_sound) return parameters;
  throw UsageError(fmt::format("shader-parameters: expected up to {} numbers with commas between them, not '{}'",
                               kShaderParameters, text));
}

}  // namespace

std::vector<Option> with_shader_options(std::vector<Option> options) {
  options.push_back({.name = "shader",
                     .value = "FILE",
                     .help = "Compile this C++ file, and shade with it. FILE:NAME picks one of several in a file.",
                     .repeats = true});
  options.push_back({.name = "shader-parameters",
                     .value = "A,B,...",
                     .help = fmt::format("Up to {} numbers for the --shader before it. [0]", kShaderParameters),
                     .repeats = true});
  return options;
}

std::vector<ShaderRequest> shader_requests(const Arguments& arguments) {
  std::vector<ShaderRequest> requests;
  std::set<std::string> given;
  for (const auto& [name, value] : arguments.repeated) {
    if (!name.starts_with("shader")) continue;
    if (!arguments.has("shader")) throw UsageError(fmt::format("--{} needs --shader FILE.cpp", name));
    // Flags before the first --shader belong to it as well.
    if (requests.empty() || (name == "shader" && given.contains(name))) {
      requests.emplace_back();
      given.clear();
    }
    if (!given.insert(name).second) throw UsageError(fmt::format("--{} is given twice for one --shader", name));
    if (name == "shader") requests.back().source = read_source(value);
    if (name == "shader-parameters") requests.back().parameters = read_parameters(value);
  }
  return requests;
}

const CustomShader& load_shader(const ShaderRequest& request, std::span<const Isa> isas, const Arguments& arguments) {
  try {
    const CompiledShader compiled = ShaderCompiler().compile(request.source, request.parameters, isas);
    report_warnings(compiled.warnings, arguments);
    return *compiled.shader;
  } catch (const CompileError& error) {
    std::fputs(error.log.c_str(), stderr);
    throw Error(fmt::format("the shader does not compile: {}", error.what()));
  }
}

void use_shaders(const Arguments& arguments, Settings& settings) {
  const std::vector<ShaderRequest> requests = shader_requests(arguments);
  if (requests.size() > 1) throw UsageError("--shader is given twice; only 'cost' compares several");
  for (const ShaderRequest& request : requests) {
    settings.shader = &load_shader(request, {&settings.isa, 1}, arguments);
    settings.shader_parameters = request.parameters;
  }
}

}  // namespace tessera::app
