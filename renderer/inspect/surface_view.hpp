#pragma once

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Draws the settings' view with the vector kernels, if its value is one that a batch still holds after its stages.
/// Returns whether it is. The numbers are those that `record_values` would give.
bool read_surface_values(FrameDriver& driver, const Settings& settings, FloatImage& values);

/// Draws a view of Part::triangle: what `explain` tells of the nearest triangle in each pixel.
void read_triangle_values(FrameDriver& driver, const Settings& settings, FloatImage& values);

}  // namespace tessera
