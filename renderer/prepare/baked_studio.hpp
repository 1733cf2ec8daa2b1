#pragma once

#include <span>

namespace tessera {

/// `PrefilteredMaps::grey_blurs` of the built-in studio, which bake_studio.cpp worked out while the library was built.
/// Empty in a build that did not run it.
std::span<const float> baked_studio_blurs();

}  // namespace tessera
