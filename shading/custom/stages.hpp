#pragma once

// Internal: fits the functions of a user's shader into the stages that the built-in ones use.

#include <tessera/shading/brdf/albedo_integral.hpp>
#include <tessera/shading/custom/signatures.hpp>
#include <tessera/shading/surface/surface.hpp>

namespace tessera::inline TESSERA_ISA {

/// Turns NaN and negative light into 0, and infinity into a number. A register that no light reaches is skipped, which
/// is the same as multiplying it by 0 only while its lanes are finite.
template <Lanes F>
Vec3<F> finite_light(const Vec3<F>& color) {
  constexpr float kMost = 1e15F;  // A mirror's BRDF reaches 1e12 at a grazing angle.
  return each(color, [](F channel) { return clamp(channel, 0.0F, kMost); });
}

/// Unit axes around `N`. As in normal mapping, all three turn round on a back face, whose `side` is -1.
template <Lanes F>
TangentBasis<F> unit_basis(const Vec3<F>& N, const Vec4<F>& tangent, F side) {
  const Vec3<F> across = xyz(tangent) - N * dot(xyz(tangent), N);
  const Vec3<F> T = select(length_squared(across) > 1e-12F, normalize(across), perpendicular(N));
  return {T * side, each(cross(N, T), [&](F x) { return times_sign(x, tangent.w); }), N};
}

template <class User, Lanes F, Probe P>
Reflection<F> call_brdf(const ShadingPoint<F>& point, const Incidence<F>& light, const float* parameters, P probe) {
  if constexpr (signatures::TangentBrdf<User, F, P>) {
    return User::brdf(point, light, unit_basis(point.N, point.tangent, point.side), parameters, probe);
  } else {
    return User::brdf(point, light, parameters, probe);
  }
}

template <class User>
struct CustomBrdf {
  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light, const ShadingContext& context,
                                P probe) {
    const Reflection<F> reflection = call_brdf<User>(point, light, context.shader_parameters, probe);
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
    const Reflection<F> brdf = call_brdf<User>(point, light, parameters, NoProbe());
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
    point.tangent = {1.0F, 0.0F, 0.0F, 1.0F};
    point.side = 1.0F;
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
  Batch scratch;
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
                             .emission = mapped<F>(batch, material, Map::emissive, i, material.emissive),
                             .uv_ddx = load<F>(batch.point.uv[0].ddx, i),
                             .uv_ddy = load<F>(batch.point.uv[0].ddy, i),
                             .time = context.time,
                             .maps = {&context, &scratch}};
    if constexpr (signatures::TangentSurface<User, F, P>) {
      const F side = load<F>(batch.point.side, i);
      const TangentBasis<F> basis =
          unit_basis(renormalize(load<F>(batch.point.normal, i), side), load<F>(batch.point.tangent, i), side);
      probe.note("tangent", basis.T);
      probe.note("bitangent", basis.B);
      User::surface(point, basis, context.shader_parameters, probe);
    } else {
      User::surface(point, context.shader_parameters, probe);
    }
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
TESSERA_STAGE void move_batch(Batch& batch, const ShadingContext& __restrict context, Recorder* recorder) {
  const P probe(recorder);
  Batch scratch;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    VertexPoint<F> point = {.position = load<F>(batch.point.position, i),
                            .N = load<F>(batch.point.normal, i),
                            .uv = load<F>(batch.point.uv[0].uv, i),
                            .time = context.time,
                            .maps = {&context, &scratch}};
    probe.note("unmoved", point.position);
    User::vertex(point, context.shader_parameters, probe);
    store(batch.point.position, i, point.position);
    store(batch.point.normal, i, point.N);
  }
}

template <class User, Lanes F, Probe P>
constexpr ShaderCode make_shader_code() {
  signatures::check<User, F, P>();
  ShaderCode code{};
  if constexpr (signatures::HasBrdf<User, F, P>) {
    code.shader = make_shader<CustomBrdf<User>, F, P>();
    code.integrate_albedo = integrate_custom_albedo<User, F>;
  }
  if constexpr (signatures::HasSurface<User, F, P>) code.shader.paint = paint_batch<User, F, P>;
  if constexpr (signatures::HasVertex<User, F, P>) code.move_vertices = move_batch<User, F, P>;
  code.reads_tangents = signatures::TangentBrdf<User, F, P> || signatures::TangentSurface<User, F, P>;
  return code;
}

}  // namespace tessera::inline TESSERA_ISA
