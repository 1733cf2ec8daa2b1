#pragma once

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Warns if the picture that `driver` has just drawn is empty, or washed out by the scene's own lights. The picture
/// must have its `stats`.
void add_picture_warnings(FrameDriver& driver, Picture& picture);

}  // namespace tessera
