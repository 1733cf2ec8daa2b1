#pragma once

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Draws any value that a stage notes, by listening to the scalar kernels. `values` has the size of the region.
void record_values(FrameDriver& driver, const Settings& settings, FloatImage& values);

}  // namespace tessera
