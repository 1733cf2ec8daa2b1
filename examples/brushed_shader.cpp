// Reads tangents: Ward's anisotropic highlight (Ward 1992). The parameters are its widths along u and along v.
//   tessera view builtin:sphere --shader brushed_shader.cpp --shader-parameters 0.08,0.4 --metallic 1 --sun 1,1,1

#include <tessera/shading/define_shader.hpp>
#include <tessera/shading/shader_functions.hpp>

namespace {

using namespace tessera;

struct Brushed {
  template <Lanes F, Probe P>
  static Reflection<F> brdf(const ShadingPoint<F>& point, const Incidence<F>& light, const TangentBasis<F>& basis,
                            const float* parameters, P probe) {
    const float width_u = parameters[0];
    const float width_v = parameters[1];
    const F tilt = square(dot(light.H, basis.T) / width_u) + square(dot(light.H, basis.B) / width_v);
    const F lobe = exp(-tilt / square(light.NoH)) / (4 * kPi * width_u * width_v * sqrt(light.NoL * point.NoV));
    probe.note("lobe", lobe);
    return {.diffuse = splat<F>(point.diffuse_weight / kPi), .specular = lobe * point.f0};
  }
};

}  // namespace

TESSERA_DEFINE_SHADER(brushed, Brushed);
