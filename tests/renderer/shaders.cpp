#include <tessera/shading/define_shader.hpp>

namespace {

using namespace tessera;

/// Lambert times the first parameter, and a constant specular lobe that is the second times F0.
struct Even {
  template <Lanes F, Probe P>
  static Reflection<F> brdf(const ShadingPoint<F>& point, const Incidence<F>& light, const float* parameters, P probe) {
    probe.note("twice-n-dot-l", light.NoL * 2.0F);
    return {splat<F>(parameters[0] * kInversePi), point.f0 * (parameters[1] * kInversePi)};
  }
};

/// The textbook's GGX highlight, without Fresnel.
struct Highlight {
  template <Lanes F, Probe P>
  static Reflection<F> brdf(const ShadingPoint<F>& point, const Incidence<F>& light, const float* /*parameters*/,
                            P /*probe*/) {
    const F visibility = correlated_visibility(light.NoL, point.NoV, smith_extent(light.NoL, point.alpha),
                                               smith_extent(point.NoV, point.alpha));
    return {splat<F>(0.0F), point.f0 * (ggx_distribution(point.N, light.H, point.alpha) * visibility)};
  }
};

/// Infinite or NaN wherever the light is behind the surface.
struct Careless {
  template <Lanes F, Probe P>
  static Reflection<F> brdf(const ShadingPoint<F>& /*point*/, const Incidence<F>& light, const float* /*parameters*/,
                            P /*probe*/) {
    return {splat<F>(0.1F / light.NoL), splat<F>(square(light.NoL) / light.NoL)};
  }
};

/// Shows where it is in the emission, and takes the rest from the parameters.
struct Painter {
  template <Lanes F, Probe P>
  static void surface(SurfacePoint<F>& point, const float* parameters, P /*probe*/) {
    point.emission = point.emission + Vec3<F>{point.uv.x, point.uv.y, point.position.x} * parameters[0];
    point.base_color = point.base_color * parameters[1];
    point.metallic = parameters[2];
    point.roughness = point.roughness * parameters[3];
    point.N.x = point.N.x + parameters[4];
  }
};

}  // namespace

TESSERA_DEFINE_SHADER(even, Even);
TESSERA_DEFINE_SHADER(highlight, Highlight);
TESSERA_DEFINE_SHADER(careless, Careless);
TESSERA_DEFINE_SHADER(painter, Painter);
