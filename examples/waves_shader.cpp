// Moves vertices: a wave runs along x and lifts them. The parameters are its height and its length, in scene units.
//   tessera view builtin:torus --shader waves_shader.cpp --shader-parameters 0.1,0.7

#include <tessera/shading/define_shader.hpp>

namespace {

using namespace tessera;

struct Waves {
  template <Lanes F, Probe P>
  static void vertex(VertexPoint<F>& point, const float* parameters, P probe) {
    const float height = parameters[0];
    const float frequency = 2 * kPi / parameters[1];
    const F phase = frequency * point.position.x - 2 * kPi * point.time;
    probe.note("phase", phase);
    point.position.y += height * sin(phase);
    // The wave shears the surface, and a normal goes by the inverse transpose of that shear.
    point.N.x -= height * frequency * cos(phase) * point.N.y;
  }
};

}  // namespace

TESSERA_DEFINE_SHADER(waves, Waves);
