#pragma once

#include <span>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/shading/material.hpp>

namespace tessera {

inline bool has_any_shader(const Settings& settings) {
  return settings.shader != nullptr || !settings.material_shaders.empty();
}

/// For each material, its entry in `settings.material_shaders`, or -1. Empty if there are no entries.
/// Throws SettingError for an entry that names no material.
std::vector<int> match_material_shaders(const Settings& settings, std::span<const Material> materials);

/// The shader that one material is drawn with, if any. It points into the settings.
struct ShaderChoice {
  /// `entry` is one of those that `match_material_shaders` gives.
  ShaderChoice(const Settings& settings, int entry);

  const CustomShader* shader;
  const ShaderParameters* parameters;
};

/// What a shader asks of the meshes that wear it.
struct ShaderDemands {
  bool uvs = false;  ///< Even where no map needs them.
  bool tangents = false;
  /// Only if it has a vertex function.
  const CustomShader* mover = nullptr;
  ShaderParameters parameters{};

  bool operator==(const ShaderDemands&) const = default;
};

ShaderDemands demands_of(const ShaderChoice& choice);

}  // namespace tessera
