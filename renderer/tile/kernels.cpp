#include <tessera/renderer/tile/pipeline.hpp>
#include <tessera/renderer/tile/surfaces.hpp>

namespace tessera {

template <>
const FrameKernels& kernels_for<FrameKernels, Isa::TESSERA_ISA>() {
  return kFrameKernels<NativeFloat, NoProbe>;
}

template <>
const SurfaceKernels& kernels_for<SurfaceKernels, Isa::TESSERA_ISA>() {
  return kSurfaceKernels<NativeFloat>;
}

}  // namespace tessera
