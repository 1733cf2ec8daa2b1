#pragma once

#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/options.hpp>

namespace tessera::inline TESSERA_ISA {

/// The axes of tangent space, in the world.
template <Lanes F>
struct TangentBasis {
  Vec3<F> T, B, N;

  Vec3<F> to_world(const Vec3<F>& v) const { return T * v.x + B * v.y + N * v.z; }
  Vec3<F> from_world(const Vec3<F>& v) const { return {dot(v, T), dot(v, B), dot(v, N)}; }
};

/// MikkTSpace uses the interpolated vectors as they are, because that is what the baker of the normal map did.
template <Lanes F>
TangentBasis<F> tangent_basis(const PointColumns& point, int i, const SurfaceOptions& options) {
  Vec3<F> N = load<F>(point.normal, i);
  const Vec4<F> tangent = load<F>(point.tangent, i);
  Vec3<F> T = xyz(tangent);
  if (options.tangent_frame == TangentFrame::gram_schmidt) {
    N = normalize(N);
    T = normalize(T - N * dot(T, N));
  }
  const auto handed = [&](F component) { return options.tangent_sign ? times_sign(component, tangent.w) : component; };
  return {T, each(cross(N, T), handed), N};
}

/// A normal map's texel as a vector, with its tilt scaled.
template <Lanes F>
Vec3<F> decode_normal(const Vec3<F>& texel, float scale, const SurfaceOptions& options) {
  const float green_scale = options.normal_green == NormalGreen::up ? scale : -scale;
  return {(texel.x * 2.0F - 1.0F) * scale, (texel.y * 2.0F - 1.0F) * green_scale, texel.z * 2.0F - 1.0F};
}

/// The variance of the normals that filtering averaged, from how much it shortened them (Toksvig 2005).
template <Lanes F>
F normal_map_variance(const Vec3<F>& texel) {
  constexpr float kRoundingOfTexels = 3e-4F;
  const F mean_length = max(length(texel * 2.0F - splat<F>(1.0F)), 0.1F);
  return max((1.0F - kRoundingOfTexels - mean_length) / mean_length, 0.0F);
}

}  // namespace tessera::inline TESSERA_ISA
