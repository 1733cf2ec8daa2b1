#pragma once

#include <tessera/renderer/frame/frame_driver.hpp>

namespace tessera {

/// Draws the value that `settings.view` names: raw in `picture.linear`, and on a colour scale in `picture.bytes`.
/// A view has one sample at the centre of each pixel, so no value is a blend of two surfaces.
void draw_view(FrameDriver& driver, const Settings& settings, Picture& picture);

}  // namespace tessera
