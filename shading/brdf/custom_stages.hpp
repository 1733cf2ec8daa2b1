#pragma once

// Internal: fits the functions of a user's shader into the stages that the built-in ones use.

#include <tessera/shading/brdf/albedo_integral.hpp>
#include <tessera/shading/surface/surface.hpp>

namespace tessera::inline TESSERA_ISA {

/// What a surface function is given: the material at one point, after its maps.
template <Lanes F>
struct SurfacePoint {
  // It may read these...
  Vec3<F> position;  ///< In the world.
  Vec3<F> V;
  Vec2<F> uv;  ///< The set that the material's first map uses, or else the mesh's first.
  // ...and change these.
  Vec3<F> N;  ///< It is made unit length afterwards.
  Vec3<F> base_color;
  F opacity;  ///< It matters where the material is blended.
  F metallic, roughness, occlusion;
  Vec3<F> emission;
};

template <class User>
concept HasBrdf = requires(ShadingPoint<float> point, Incidence<float> light, const float* parameters) {
  User::brdf(point, light, parameters, NoProbe());
};

template <class User>
concept HasSurface = requires(SurfacePoint<float> point, const float* parameters) {
  User::surface(point, parameters, NoProbe());
};

/// Turns NaN and negative light into 0, and infinity into a number. A register that no light reaches is skipped, which
/// is the same as multiplying it by 0 only while its lanes are finite.
template <Lanes F>
Vec3<F> finite_light(const Vec3<F>& color) {
  constexpr float kMost = 1e15F;  // A mirror's BRDF reaches 1e12 at a grazing angle.
  return each(color, [](F channel) { return clamp(channel, 0.0F, kMost); });
}

template <class User>
struct CustomBrdf {
  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light, const ShadingContext& context,
                                P probe) {
    const Reflection<F> reflection = User::brdf(point, light, context.shader_parameters, probe);
    return {finite_light(reflection.diffuse), finite_light(reflection.specular)};
  }

  /// Between those of a dielectric and of a white metal.
  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& point, const Vec4<F>& table, const ShadingContext& /*context*/,
                          P /*probe*/) {
    const float least = f0_of_ior(1.5F);
    return {splat<F>(lerp<F>(table.w, table.z, point.diffuse_weight)),
            each(point.f0, [&](F f0) { return max(lerp<F>(table.x, table.y, (f0 - least) / (1 - least)), 0.0F); }),
            splat<F>(0.0F)};
  }
};

/// The specular and the diffuse albedo.
template <class User, Lanes F>
Vec2<F> integrate_custom_brdf(const ShadingPoint<F>& point, const float* parameters) {
  return integrate_any_lobe(point, [&](const Incidence<F>& light) {
    const Reflection<F> brdf = User::brdf(point, light, parameters, NoProbe());
    const Vec3<F> thirds = splat<F>(1.0F / 3);
    return Vec2<F>{dot(finite_light(brdf.specular), thirds), dot(finite_light(brdf.diffuse), thirds)};
  });
}

template <class User, Lanes F>
TESSERA_STAGE void integrate_custom_albedo(const float* parameters, int row, AlbedoTable& table) {
  for (int column = 0; column < AlbedoTable::kColumns; column += kLanes<F>) {
    ShadingPoint<F> point = albedo_table_point<F>(row, column);
    point.base_color = splat<F>(1.0F);
    point.diffuse_weight = 1.0F;
    const Vec2<F> dielectric = integrate_custom_brdf<User>(point, parameters);
    point.f0 = splat<F>(1.0F);
    point.diffuse_weight = 0.0F;
    const Vec2<F> metal = integrate_custom_brdf<User>(point, parameters);
    store_records<F>(table.entries + row * (AlbedoTable::kColumns + 1) + column,
                     {to_bits(dielectric.x), to_bits(metal.x), to_bits(dielectric.y), to_bits(metal.y)});
  }
}

template <Lanes F>
void store_painted(Batch& batch, int i, const SurfacePoint<F>& point) {
  store(batch.surface.N, i, point.N);
  store(batch.surface.NoV, i, clamp(dot(point.N, load<F>(batch.point.view, i)), kLeastNoV, 1.0F));
  store(batch.surface.base_color, i, point.base_color);
  store(batch.surface.opacity, i, point.opacity);
  store(batch.channels[first_channel(Map::metallic)], i, point.metallic);
  store(batch.channels[first_channel(Map::roughness)], i, point.roughness);
  store(batch.channels[first_channel(Map::occlusion)], i, saturate(point.occlusion));
  const Vec3<F> emission = finite_light(point.emission);
  store(batch.channels[first_channel(Map::emissive)], i, emission.x);
  store(batch.channels[first_channel(Map::emissive) + 1], i, emission.y);
  store(batch.channels[first_channel(Map::emissive) + 2], i, emission.z);
}

template <class User, Lanes F, Probe P>
TESSERA_STAGE void paint_batch(Batch& batch, const ShadingContext& __restrict context, Recorder* recorder) {
  const P probe(recorder);
  const MaterialConstants& material = context.unpainted;
  probe.stage("shader");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    SurfacePoint<F> point = {.position = load<F>(batch.point.position, i) + broadcast<F>(context.lighting->eye),
                             .V = load<F>(batch.point.view, i),
                             .uv = load<F>(batch.point.uv[0].uv, i),
                             .N = load<F>(batch.surface.N, i),
                             .base_color = load<F>(batch.surface.base_color, i),
                             .opacity = load<F>(batch.surface.opacity, i),
                             .metallic = mapped<F>(batch, material, Map::metallic, i, material.metallic),
                             .roughness = roughness_at<F>(batch, material, i),
                             .occlusion = occlusion_at<F>(batch, material, i),
                             .emission = mapped<F>(batch, material, Map::emissive, i, material.emissive)};
    User::surface(point, context.shader_parameters, probe);
    point.N = normalize(each(point.N, [](F x) { return clamp(x, -1e9F, 1e9F); }));
    point.base_color = finite_light(point.base_color);
    point.opacity = saturate(point.opacity);
    probe.note("base-color", point.base_color);
    probe.note("opacity", point.opacity);
    probe.note("normal", point.N);
    store_painted(batch, i, point);
  }
}

template <class User, Lanes F, Probe P>
constexpr ShaderCode make_shader_code() {
  static_assert(HasBrdf<User> || HasSurface<User>,
                "A shader needs a static function template `brdf` or `surface`: see shading/define_shader.hpp");
  ShaderCode code{};
  if constexpr (HasBrdf<User>) code = {make_shader<CustomBrdf<User>, F, P>(), integrate_custom_albedo<User, F>};
  if constexpr (HasSurface<User>) code.shader.paint = paint_batch<User, F, P>;
  return code;
}

}  // namespace tessera::inline TESSERA_ISA
