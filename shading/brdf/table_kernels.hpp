#pragma once

#include <cstdint>

#include <tessera/shading/inputs/context.hpp>

namespace tessera {

enum class Lobe : std::uint8_t { microfacet, phong, blinn, oren_nayar, sheen, burley, ashikhmin_shirley };

/// A patch of an environment, gathered into a point at its centre of light.
struct LightPatch {
  Float3 direction;
  Float3 power;  ///< Radiance times solid angle.
  float solid_angle;
};

/// A square of texels in an octahedral map.
struct OctahedralBlock {
  static constexpr int kSide = 8;
  int x, y;
  int map_size;
  alignas(64) Float4 texels[kSide * kSide];
};

/// The kernels that fill lookup tables. Each lane sums its own entry, so the lane count cannot change a sum's order.
struct TableKernels {
  /// Fills x and y of one row. `terms` matters to the microfacet lobe only.
  void (*integrate_albedo)(Lobe lobe, const BrdfOptions& terms, int row, AlbedoTable& table);
  void (*integrate_anisotropic_albedos)(int row, AnisotropicTable& table);
  void (*resample_environment)(const FloatChain& equirectangular, OctahedralBlock& block);
  void (*blur_environment)(const LightPatch* patches, int count, float alpha, OctahedralBlock& block);
  /// These two change the first three channels, in whole groups of kTexelGroup.
  void (*normalize_texels)(Texel* texels, int count);
  void (*weight_texels)(Texel* texels, int count);
};

}  // namespace tessera
