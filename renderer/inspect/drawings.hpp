#pragma once

// Drawings over the dimmed picture. Each takes the whole picture, whatever the settings' region.

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

ByteImage draw_wireframe(FrameDriver& driver, const Settings& settings);
/// Arrows stand on a grid of pixels, so that a dense mesh stays legible and a normal map shows.
ByteImage draw_arrows(FrameDriver& driver, const Settings& settings, bool with_tangents);
ByteImage draw_tiles(FrameDriver& driver, const Settings& settings);

}  // namespace tessera
