#include <tessera/renderer/tile/pipeline.hpp>

namespace tessera {

template <>
const FrameKernels& kernels_for<FrameKernels, Isa::TESSERA_ISA>() {
  return kFrameKernels<NativeFloat, NoProbe>;
}

}  // namespace tessera
