#include "viewer/document/live_shader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/terminal.hpp"

namespace tessera::viewer {

ShaderParameters* LiveShader::parameters_in(Settings& settings) const {
  if (!request.material) return settings.shader != nullptr ? &settings.shader_parameters : nullptr;
  const auto own = std::ranges::find(settings.material_shaders, *request.material, &MaterialShader::material);
  return own != settings.material_shaders.end() ? &own->parameters : nullptr;
}

void LiveShader::put_into(Settings& settings) const {
  app::ShaderRequest current = request;
  if (const ShaderParameters* parameters = parameters_in(settings)) current.parameters = *parameters;
  take_out_of(settings);
  app::put_shader(settings, current, *loaded);
}

void LiveShader::take_out_of(Settings& settings) const {
  if (!request.material) settings.shader = nullptr;
  std::erase_if(settings.material_shaders, [&](const MaterialShader& own) { return own.material == request.material; });
}

void copy_shaders(const Settings& from, Settings& to) {
  to.shader = from.shader;
  to.shader_parameters = from.shader_parameters;
  to.material_shaders = from.material_shaders;
}

std::string shader_words(std::span<const LiveShader> shaders, Settings settings) {
  std::string words;
  for (const LiveShader& shader : shaders) {
    const ShaderParameters* parameters = shader.parameters_in(settings);
    if (parameters == nullptr) continue;
    const app::ShaderRequest& request = shader.request;
    const std::string choice = request.source.name.empty() ? "" : ":" + request.source.name;
    words += " --shader=" + app::shell_word(std::filesystem::absolute(request.source.file).string() + choice);
    if (request.parameter_count > 0) {
      words +=
          fmt::format(" --shader-parameters={}", fmt::join(std::span(*parameters).first(request.parameter_count), ","));
    }
    if (request.material) words += " --shader-material=" + app::shell_word(*request.material);
  }
  return words;
}

}  // namespace tessera::viewer
