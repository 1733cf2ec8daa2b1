#pragma once

#include <tessera/renderer/geometry_buffers.hpp>
#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

GeometryBuffers record_geometry(FrameDriver& driver, const Settings& settings);

}  // namespace tessera
