#pragma once

#include <tessera/renderer/prepare/framing.hpp>

namespace tessera {

/// Moves a camera, without turning it, until the scene's vertices fill the picture up to the settings' margin. A target
/// that the settings give stays in the middle. Otherwise the outline is centred. The scene must not be empty.
AimedCamera fit_outline(AimedCamera aimed, const PreparedScene& scene, const Settings& settings);

}  // namespace tessera
