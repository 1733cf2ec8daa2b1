#pragma once

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Puts a shadow map's depths in the largest square in the middle of the picture, of which `values` holds the region.
/// `number` counts the maps of all lights, in order.
void read_shadow_map(FrameDriver& driver, const Settings& settings, int number, FloatImage& values);

}  // namespace tessera
