#pragma once

// Internal: which functions a user's shader has. One that is there by name, but cannot be called as it must be, is an
// error: to pass it over would let a wrong shader draw a picture.

#include <concepts>
#include <type_traits>

#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/custom/points.hpp>
#include <tessera/shading/surface/tangent_space.hpp>

namespace tessera::inline TESSERA_ISA {
namespace signatures {

template <class User, class F, class P>
concept PlainBrdf = requires(const ShadingPoint<F> point, const Incidence<F> light, const float* numbers,
                             const P probe) {
  { User::brdf(point, light, numbers, probe) } -> std::convertible_to<Reflection<F>>;
};
template <class User, class F, class P>
concept TangentBrdf = requires(const ShadingPoint<F> point, const Incidence<F> light, const TangentBasis<F> basis,
                               const float* numbers, const P probe) {
  { User::brdf(point, light, basis, numbers, probe) } -> std::convertible_to<Reflection<F>>;
};

// One that takes its point by value can be called, but changes only a copy.
template <class User, class F, class P>
concept PlainSurface = requires(SurfacePoint<F> point, const float* numbers, const P probe) {
  User::surface(point, numbers, probe);
}
&&!requires { static_cast<void (*)(SurfacePoint<F>, const float*, P)>(&User::surface); };
template <class User, class F, class P>
concept TangentSurface = requires(SurfacePoint<F> point, const TangentBasis<F> basis, const float* numbers,
                                  const P probe) {
  User::surface(point, basis, numbers, probe);
}
&&!requires { static_cast<void (*)(SurfacePoint<F>, const TangentBasis<F>&, const float*, P)>(&User::surface); };

template <class User, class F, class P>
concept HasBrdf = PlainBrdf<User, F, P> || TangentBrdf<User, F, P>;
template <class User, class F, class P>
concept HasSurface = PlainSurface<User, F, P> || TangentSurface<User, F, P>;
template <class User, class F, class P>
concept HasVertex = requires(VertexPoint<F> point, const float* numbers, const P probe) {
  User::vertex(point, numbers, probe);
}
&&!requires { static_cast<void (*)(VertexPoint<F>, const float*, P)>(&User::vertex); };

/// In this struct, each of the three names is ambiguous if the user's has it too, however it is declared there.
struct Names {
  int vertex, surface, brdf;
};
struct Nothing {};
template <class User>
struct Both : std::conditional_t<std::is_final_v<User>, Nothing, User>, Names {};

template <class User, Lanes F, Probe P>
constexpr void check() {
  constexpr bool kNamesVertex = !requires { &Both<User>::vertex; };
  constexpr bool kNamesSurface = !requires { &Both<User>::surface; };
  constexpr bool kNamesBrdf = !requires { &Both<User>::brdf; };
  constexpr bool kVertexFits = HasVertex<User, F, P>;
  constexpr bool kSurfaceFits = HasSurface<User, F, P>;
  constexpr bool kBrdfFits = HasBrdf<User, F, P>;
  static_assert(kVertexFits || !kNamesVertex,
                "`vertex` must be public, and declared as: template <Lanes F, Probe P> static void "
                "vertex(VertexPoint<F>& point, const float* parameters, P probe)");
  static_assert(kSurfaceFits || !kNamesSurface,
                "`surface` must be public, and declared as: template <Lanes F, Probe P> static void "
                "surface(SurfacePoint<F>& point, const float* parameters, P probe), with `const TangentBasis<F>& "
                "basis` before the parameters if it wants tangents");
  static_assert(kBrdfFits || !kNamesBrdf,
                "`brdf` must be public, and declared as: template <Lanes F, Probe P> static Reflection<F> brdf(const "
                "ShadingPoint<F>& point, const Incidence<F>& light, const float* parameters, P probe), with `const "
                "TangentBasis<F>& basis` before the parameters if it wants tangents");
  static_assert(kNamesVertex || kNamesSurface || kNamesBrdf || kVertexFits || kSurfaceFits || kBrdfFits,
                "A shader needs a static function template `vertex`, `surface` or `brdf`: see docs/shaders.md");
}

}  // namespace signatures
}  // namespace tessera::inline TESSERA_ISA
