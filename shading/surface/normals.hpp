#pragma once

#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/surface/relief.hpp>

namespace tessera::inline TESSERA_ISA {

/// The interpolated normal, tilted by the normal or height map.
template <Lanes F, Probe P>
Vec3<F> tilted_normal(const Batch& batch, const ShadingContext& context, int i, P probe) {
  const MaterialConstants& material = context.material;
  const SurfaceOptions& options = context.surface;
  const bool has_normal_map = has_map(material, Map::normal);
  if (!has_normal_map && material.height_group == nullptr) return load<F>(batch.point.normal, i);

  if (has_normal_map && options.normal_space == NormalSpace::object) {
    const Vec3<F> n = decode_normal(map_texel<F>(batch, Map::normal, i), 1.0F, options);
    const Vec3<Float3>& rows = batch.object.normal_to_world;
    probe.note("map-normal", n);
    return {dot(broadcast<F>(rows.x), n), dot(broadcast<F>(rows.y), n), dot(broadcast<F>(rows.z), n)};
  }

  const TangentBasis<F> basis = tangent_basis<F>(batch.point, i, options);
  const float scale = material.normal_scale * options.normal_strength;
  const Vec3<F> n = has_normal_map ? decode_normal(map_texel<F>(batch, Map::normal, i), scale, options)
                                   : bump_normal<F>(batch, context, i);
  probe.note("tangent", basis.T);
  probe.note("bitangent", basis.B);
  probe.note("map-normal", n);
  return basis.to_world(n);
}

/// Interpolation and filtering both shorten a normal, and every cosine taken with it would be too small. This gives it
/// unit length again. `side` is -1 on a back face, which turns it round.
template <Lanes F>
Vec3<F> renormalize(const Vec3<F>& normal, F side) {
  return normal * (side / sqrt(max(length_squared(normal), kTiny)));
}

template <Lanes F, Probe P>
TESSERA_STAGE void find_normals(Batch& batch, const ShadingContext& __restrict context, P probe) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> tilted = tilted_normal<F>(batch, context, i, probe);
    const F side = load<F>(batch.point.side, i);
    const Vec3<F> N = context.surface.renormalize ? renormalize(tilted, side) : tilted * side;
    const F NoV = clamp(dot(N, load<F>(batch.point.view, i)), kLeastNoV, 1.0F);
    probe.note("normal", N);
    probe.note("n-dot-v", NoV);
    store(batch.surface.N, i, N);
    store(batch.surface.NoV, i, NoV);
  }
}

}  // namespace tessera::inline TESSERA_ISA
