// Shaders that move vertices, and that show what they can read.

#include <tessera/shading/define_shader.hpp>
#include <tessera/shading/shader_functions.hpp>

namespace {

using namespace tessera;

/// By the first three parameters, by the fourth times the time along x, and by the fifth times the height map along N.
/// The sixth tilts the normal.
struct Shift {
  template <Lanes F, Probe P>
  static void vertex(VertexPoint<F>& point, const float* parameters, P probe) {
    const Float3 step = {parameters[0] + parameters[3] * point.time, parameters[1], parameters[2]};
    probe.note("step", step);
    point.position += step + parameters[4] * point.texture(Map::height, point.uv) * point.N;
    point.N.x += parameters[5];
  }
};

/// Emits the input that the first parameter picks.
struct Show {
  template <Lanes F, Probe P>
  static void surface(SurfacePoint<F>& point, const TangentBasis<F>& basis, const float* parameters, P /*probe*/) {
    const auto map = static_cast<Map>(static_cast<int>(parameters[1]));
    const Vec3<F> inputs[] = {0.5F + basis.T / 2,
                              0.5F + basis.B / 2,
                              {point.uv_ddx.x, point.uv_ddy.y, point.time},
                              point.texture(map, point.uv + Float2{parameters[2], 0}),
                              point.texture(map, point.uv, {1.0F, 0.0F}, {0.0F, 1.0F})};
    point.emission = inputs[static_cast<int>(parameters[0])];
    point.base_color *= 0;
  }
};

/// Its diffuse colour is N.H, and the light's direction along the tangent and the bitangent.
struct Angles {
  template <Lanes F, Probe P>
  static Reflection<F> brdf(const ShadingPoint<F>& /*point*/, const Incidence<F>& light, const TangentBasis<F>& basis,
                            const float* /*parameters*/, P /*probe*/) {
    return {Vec3<F>{light.NoH, dot(light.L, basis.T), dot(light.L, basis.B)} / light.NoL, splat<F>(0.0F)};
  }
};

/// Emits what each operator makes of the first three parameters.
struct Sums {
  template <Lanes F, Probe P>
  static void surface(SurfacePoint<F>& point, const float* parameters, P /*probe*/) {
    const Vec3<F> v = {parameters[0], parameters[1], parameters[2]};
    F x = max(v.x, 0);
    x -= 0.5F;
    x /= 0.25F;
    Vec3<F> assigned = v;
    assigned += 1;
    assigned -= v / 2;
    assigned *= v;
    assigned /= x;
    const Vec4<F> four = -(2 * with_w(v, x) / 4.0F) + 8;
    const Vec3<F> results[] = {x * v,
                               8 / v + v / v,
                               assigned,
                               xyz(four),
                               Float3{1, 2, 3} * x - 1,
                               mix(v, Float3{0, 0, 8}, 0.25F),
                               {step(2.0F, v.y), smoothstep(0.0F, 4.0F, v.x), fract(-v.x / 4)},
                               min(max(v, 1.5F), Float3{9, 9, 3}),
                               pow(v, 2) + sqrt(v * v) + abs(-v) + saturate(v),
                               {exp(v.x), log(v.z), length(Vec2<F>{3.0F, v.z})},
                               reflect(Vec3<F>{1.0F, -2.0F, 0.0F}, Vec3<F>{0.0F, 1.0F, 0.0F})};
    point.emission = results[static_cast<int>(parameters[3])];
    point.base_color *= 0;
  }
};

}  // namespace

TESSERA_DEFINE_SHADER(shift, Shift);
TESSERA_DEFINE_SHADER(show, Show);
TESSERA_DEFINE_SHADER(angles, Angles);
TESSERA_DEFINE_SHADER(sums, Sums);

// What a shader had to define for itself in release 0.1.0 still wins over what the headers now offer.
namespace own_operators {

struct Own {};

template <Lanes F>
Own operator/(const Vec3<F>& vector, Same<F> number);
template <Lanes F>
Own operator*(F number, const Vec3<F>& vector);
template <Lanes F>
Own operator+=(Vec3<F>& a, const Vec3<F>& b);
template <Lanes F>
Own operator/=(Vec3<F>& a, Same<F> b);

template <class F>
concept KeepsThem = requires(Vec3<F> v, F x) {
  { v / 2.0F } -> std::same_as<Own>;
  { v / x } -> std::same_as<Own>;
  { x* v } -> std::same_as<Own>;
  { v += v } -> std::same_as<Own>;
  { v /= 2 } -> std::same_as<Own>;
};
static_assert(KeepsThem<NativeFloat>);

}  // namespace own_operators
