#pragma once

#include <tessera/renderer/prepare/shader_choice.hpp>
#include <tessera/renderer/tile/frame.hpp>
#include <tessera/shading/brdf/albedo_tables.hpp>
#include <tessera/shading/texture/material_textures.hpp>

namespace tessera {

/// Decides how a material is shaded under these settings and lights. `shader` comes from `kernels`, and `isa` builds
/// any table that is missing. `shader_entry` is the material's own in `settings.material_shaders`, if any. The result
/// points into `settings`.
ShadingContext make_context(const Material& material, const MaterialTextures& textures, const Settings& settings,
                            const Lighting& lighting, const FrameKernels& kernels, AlbedoTables& tables, Isa isa,
                            int shader_entry = -1);

/// A colour as the shading takes it: encoded, if the settings make the mistake of lighting in sRGB.
Float3 in_lighting_space(const Float3& linear, const Settings& settings);

}  // namespace tessera
