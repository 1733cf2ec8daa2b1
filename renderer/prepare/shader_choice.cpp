#include <string>

#include <tessera/renderer/prepare/shader_choice.hpp>
#include <tessera/scene/loading/selection.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera {

std::vector<int> match_material_shaders(const Settings& settings, std::span<const Material> materials) {
  if (settings.material_shaders.empty()) return {};
  std::vector<std::string> names;
  for (const Material& material : materials) names.push_back(material.name);
  std::vector<int> entries(materials.size(), -1);
  for (int entry = 0; entry < std::ssize(settings.material_shaders); ++entry) {
    const std::string& wanted = settings.material_shaders[entry].material;
    entries[select_by_name_or_number(names, wanted, "material")] = entry;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i] == wanted) entries[i] = entry;
    }
  }
  return entries;
}

ShaderChoice::ShaderChoice(const Settings& settings, int entry)
    : shader(entry < 0 ? settings.shader : settings.material_shaders[entry].shader),
      parameters(entry < 0 ? &settings.shader_parameters : &settings.material_shaders[entry].parameters) {}

ShaderDemands demands_of(const ShaderChoice& choice) {
  if (choice.shader == nullptr) return {};
  const ShaderCode& code = *choice.shader->scalar;
  const bool moves = code.move_vertices != nullptr;
  return {.uvs = code.shader.paint != nullptr,
          .tangents = code.reads_tangents,
          .mover = moves ? choice.shader : nullptr,
          .parameters = moves ? *choice.parameters : ShaderParameters{}};
}

}  // namespace tessera
