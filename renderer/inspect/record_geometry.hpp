#pragma once

#include <tessera/renderer/frame/frame_driver.hpp>
#include <tessera/renderer/geometry_buffers.hpp>

namespace tessera {

GeometryBuffers record_geometry(FrameDriver& driver, const Settings& settings);

}  // namespace tessera
