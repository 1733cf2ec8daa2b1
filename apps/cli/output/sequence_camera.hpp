#pragma once

#include <tessera/renderer/renderer.hpp>

#include "cli/output/sequence.hpp"

namespace tessera::app {

/// One automatically framed camera for all frames. It is the first frame's if that loses nothing in the others.
CameraSettings held_camera(Renderer& renderer, const Settings& settings, const Sequence& sequence);

}  // namespace tessera::app
