#pragma once

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Draws the view that `settings.view` names: raw in `picture.linear`, and on a colour scale in `picture.bytes`.
void draw_view(FrameDriver& driver, const Settings& settings, Picture& picture);

}  // namespace tessera
