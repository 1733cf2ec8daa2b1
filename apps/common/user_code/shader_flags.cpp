#include "common/user_code/shader_flags.hpp"

#include <cmath>
#include <cstdio>
#include <set>
#include <sstream>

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

void read_parameters(const std::string& text, ShaderRequest& request) {
  std::istringstream parts(text + ",");
  for (std::string part; std::getline(parts >> std::ws, part, ',');) {
    const char* end = part.data() + (part.find_last_not_of(' ') + 1);
    float number = 0;
    const auto [stop, error] = fast_float::from_chars(part.data(), end, number);
    if (error != std::errc() || stop != end || !std::isfinite(number) || request.parameter_count == kShaderParameters) {
      throw UsageError(fmt::format("shader-parameters: expected up to {} numbers with commas between them, not '{}'",
                                   kShaderParameters, text));
    }
    request.parameters[request.parameter_count++] = number;
  }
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
  options.push_back({.name = "shader-material",
                     .value = "NAME",
                     .help = "Use the --shader before it on this material alone, by name or number. Repeat all three "
                             "flags for other materials.",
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
    if (name == "shader-material") requests.back().material = value;
    if (name == "shader-parameters") read_parameters(value, requests.back());
  }
  return requests;
}

std::vector<ShaderRequest> shader_requests_for_picture(const Arguments& arguments) {
  std::vector<ShaderRequest> requests = shader_requests(arguments);
  std::set<std::optional<std::string>> materials;
  for (const ShaderRequest& request : requests) {
    if (materials.insert(request.material).second) continue;
    throw UsageError("two shaders are given for the same materials; give each a --shader-material of its own");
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
    throw Error(fmt::format("{} does not compile", request.source.file.string()));
  }
}

const CustomShader& ShaderLoader::load(const ShaderRequest& request, Isa isa) {
  const CustomShader*& shader = loaded_[{request.source.file, request.source.name, isa}];
  if (shader == nullptr) shader = &load_shader(request, {&isa, 1}, arguments_);
  return *shader;
}

void put_shader(Settings& settings, const ShaderRequest& request, const CustomShader& shader) {
  if (request.material) {
    settings.material_shaders.push_back({*request.material, &shader, request.parameters});
  } else {
    settings.shader = &shader;
    settings.shader_parameters = request.parameters;
  }
}

void use_shaders(const Arguments& arguments, Settings& settings) {
  ShaderLoader loader(arguments);
  for (const ShaderRequest& request : shader_requests_for_picture(arguments)) {
    put_shader(settings, request, loader.load(request, settings.isa));
  }
}

}  // namespace tessera::app
