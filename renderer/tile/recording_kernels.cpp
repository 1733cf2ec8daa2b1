#include <tessera/renderer/tile/pipeline.hpp>

namespace tessera {

const FrameKernels& recording_kernels() {
  static constexpr FrameKernels kTable = {.custom_code = &CustomShader::recording,
                                          .shader = builtin_shader<float, RecordingProbe>,
                                          .draw_tile = draw_tile<float, RecordingProbe>,
                                          .light_points = light_points<float, RecordingProbe>};
  return kTable;
}

}  // namespace tessera
