#pragma once

#include <tessera/renderer/frame/frame_driver.hpp>

namespace tessera {

/// The value that `settings.view` names, over the settings' region. One number fills red, green and blue alike. Alpha
/// is 1, or 0 where the pixel has no such value.
FloatImage record_value(FrameDriver& driver, const Settings& settings);

/// For a FrameDriver::DrawTile that draws nothing: keeps the last tile's fragments from being counted again.
inline void skip_tile(Workspace& work) { work.queue.fragment_count = work.queue.covered_pixels = 0; }

}  // namespace tessera
