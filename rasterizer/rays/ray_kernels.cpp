#include <tessera/rasterizer/rays/traversal.hpp>

namespace tessera {

template <>
const RayKernels& kernels_for<RayKernels, Isa::TESSERA_ISA>() {
  static constexpr RayKernels kTable = {cast_ray<NativeFloat>};
  return kTable;
}

}  // namespace tessera
