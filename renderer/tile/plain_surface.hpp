#pragma once

// Tuning: a material without maps is the same at every point, so its columns need filling only once for a draw.

#include <tessera/shading/surface/surface.hpp>

namespace tessera::inline TESSERA_ISA {

/// Whether only the normal varies over a surface.
inline bool is_plain(const ShadingContext& context, const ObjectConstants& object) {
  const MaterialConstants& material = context.material;
  return material.maps == 0 && material.anisotropy == 0 && material.iridescence == 0 && !object.has_colors &&
         context.shader.paint == nullptr;
}

/// `sample_colors` and `find_surface` for a plain surface, whose last batch was full and is still in the columns.
template <Lanes F>
void repeat_plain_surface(Batch& batch, const ShadingContext& context) {
  find_normals<F>(batch, context, NoProbe());
  if (context.surface.specular_aa) find_roughness<F>(batch, context, NoProbe());
}

}  // namespace tessera::inline TESSERA_ISA
