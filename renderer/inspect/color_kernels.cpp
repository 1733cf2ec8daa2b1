#include <tessera/core/isa_kinds.hpp>
#include <tessera/renderer/inspect/color_kernels.hpp>

namespace tessera {

template <>
const ColorKernels& kernels_for<ColorKernels, Isa::TESSERA_ISA>() {
  static constexpr ColorKernels kTable = {paint_values<NativeFloat>};
  return kTable;
}

}  // namespace tessera
