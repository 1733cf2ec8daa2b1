#pragma once

#include <tessera/shading/brdf/classic_brdfs.hpp>
#include <tessera/shading/brdf/cook_torrance.hpp>
#include <tessera/shading/brdf/coupled_brdfs.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F, Probe P>
Shader builtin_shader(Brdf brdf) {
  switch (brdf) {
    case Brdf::lambert: return make_shader<Lambert, F, P>();
    case Brdf::oren_nayar: return make_shader<OrenNayar, F, P>();
    case Brdf::phong: return make_shader<Phong, F, P>();
    case Brdf::blinn_phong: return make_shader<BlinnPhong, F, P>();
    case Brdf::hybrid: return make_shader<Hybrid, F, P>();
    case Brdf::burley: return make_shader<Burley, F, P>();
    case Brdf::ashikhmin_shirley: return make_shader<AshikhminShirley, F, P>();
    default: return make_shader<CookTorrance, F, P>();
  }
}

}  // namespace tessera::inline TESSERA_ISA
