#pragma once

// The rendering equation over the environment, integrated per pixel with no split sum. Directions are drawn from the
// environment, from a GGX lobe and from the cosine, and weighted by the balance heuristic (Veach and Guibas 1995).
// Every pixel uses the same points, so there is no noise to hide what the split sum gets wrong.

#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/microfacet.hpp>

namespace tessera::inline TESSERA_ISA {

inline constexpr int kLobeSamples = 512;
inline constexpr int kCosineSamples = 256;

/// Point `index` of a Fibonacci spiral about N. `tangent_squared(u)` is tan^2 of the angle that holds the share u.
template <Lanes F, class TangentSquared>
Vec3<F> spiral_direction(const Vec3<F>& N, int index, int count, TangentSquared tangent_squared) {
  const float turns = to_float(index) * 0.381966011F;
  const float azimuth = (turns - floor(turns)) * (2 * kPi);
  const Vec3<F> T = perpendicular(N);
  const F tangent = sqrt(tangent_squared((to_float(index) + 0.5F) / to_float(count)));
  return normalize(N + (T * cos(azimuth) + cross(N, T) * sin(azimuth)) * tangent);
}

/// The texel that a direction falls in, unfiltered, for that is what the environment's samples were drawn from.
template <Lanes F>
Vec3<F> nearest_radiance(const EnvironmentMaps& maps, const Vec3<F>& direction) {
  const MipLevel& level = maps.equirectangular.levels[0];
  const Vec2<F> uv = equirectangular_uv(to_environment(maps, direction));
  const LaneArray<F> index((to_int(uv.y * level.height) + 1) * level.pitch + to_int(uv.x * level.width) + 1);
  return xyz(from_bits<F>(load_records<F>(maps.equirectangular.texels, index.lane)));
}

/// Makes sample `index` of all three kinds the current light.
template <Lanes F>
TESSERA_STAGE void draw_reference_sample(Batch& batch, const EnvironmentMaps& maps, float intensity, int index) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    Vec3<F> L;
    Vec3<F> radiance;
    if (index < kLobeSamples) {
      const auto ggx = [&](float u) { return square(point.alpha) * (u / (1 - u)); };
      L = mirror_direction(point.V, spiral_direction(point.N, index, kLobeSamples, ggx));
      radiance = nearest_radiance(maps, L);
    } else if (index < kLobeSamples + kCosineSamples) {
      L = spiral_direction(point.N, index - kLobeSamples, kCosineSamples, [](float u) { return F(u / (1 - u)); });
      radiance = nearest_radiance(maps, L);
    } else {
      const EnvironmentSample& sample = maps.samples[index - kLobeSamples - kCosineSamples];
      L = turn_about_y(broadcast<F>(sample.direction), maps.rotation.x, maps.rotation.y);
      radiance = broadcast<F>(sample.radiance);
    }

    const Incidence<F> light = incidence(point.N, point.V, L);
    const F lobe_density =
        ggx_distribution(point.N, light.H, point.alpha) * abs(dot(point.N, light.H)) / max(4.0F * light.VoH, 1e-6F);
    const F density = lobe_density * float{kLobeSamples} + light.NoL * (kInversePi * kCosineSamples) +
                      luminance(radiance) * (to_float(maps.sample_count) / max(maps.total_luminance, kTiny));
    store(batch.to_light, i, L);
    store(batch.irradiance, i, radiance * (point.occlusion * intensity / max(density, 1e-9F)));
  }
}

/// It records nothing: nobody wants the story of each of a thousand directions.
template <Lanes F>
void integrate_environment(Batch& batch, const ShadingContext& context) {
  const EnvironmentMaps& maps = *context.lighting->environment;
  const float intensity = maps.intensity * (context.terms.lost_pi == LostPi::environment ? kPi : 1);
  for (int index = 0; index < kLobeSamples + kCosineSamples + maps.sample_count; ++index) {
    draw_reference_sample<F>(batch, maps, intensity, index);
    context.shader.reflect(batch, context, nullptr);
  }
}

}  // namespace tessera::inline TESSERA_ISA
