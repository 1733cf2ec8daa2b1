#pragma once

#include <tessera/renderer/explanation.hpp>
#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Does nothing. `explain` calls it once all that the pixel depends on is ready: from here on, one thread runs the
/// scalar stages for that pixel alone. Break here, and then set breakpoints in the stages.
void explain_begin();

Explanation explain_pixel(FrameDriver& driver, const Settings& settings, Vec2<int> pixel);

}  // namespace tessera
