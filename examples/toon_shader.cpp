// Cel shading: light in a few flat bands, a hard highlight, and ink where the surface turns away.

#include <tessera/shading/define_shader.hpp>

namespace {

using namespace tessera;

struct Toon {
  template <Lanes F, Probe P>
  static void surface(SurfacePoint<F>& point, const float* parameters, P probe) {
    const float outline = parameters[1];
    const F paper = select(dot(point.N, point.V) < outline, F(0.0F), F(1.0F));
    probe.note("paper", paper);
    point.base_color = point.base_color * paper;
  }

  template <Lanes F, Probe P>
  static Reflection<F> brdf(const ShadingPoint<F>& point, const Incidence<F>& light, const float* parameters, P probe) {
    const float bands = parameters[0];
    const F band = floor(light.NoL * bands + 0.5F) / bands;
    const F glint = select(dot(point.N, light.H) > 0.99F, F(0.3F), F(0.0F));
    probe.note("band", band);
    // The renderer multiplies by N.L, and the bands are to take its place.
    return {.diffuse = splat<F>(band / light.NoL * kInversePi), .specular = splat<F>(glint)};
  }
};

}  // namespace

TESSERA_DEFINE_SHADER(toon, Toon);
