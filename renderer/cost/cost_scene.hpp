#pragma once

#include <vector>

#include <tessera/scene/scene.hpp>

namespace tessera {

/// A wall that fills the picture, with normals that bulge as on a dome. It is a dielectric with these maps. Its
/// settings are the plainest frame that still lights it: one sun, one sample, and nothing optional. The BRDFs are
/// whole, as users get them, so GGX has its multiple scattering.
Scene cost_scene(const std::vector<Map>& maps);

}  // namespace tessera
