#pragma once

#include <tessera/shading/light/environment.hpp>

namespace tessera {

/// The built-in studio, as bake_studio.cpp worked it out while the library was built. Empty in a build that did not.
GreyEnvironment baked_studio();

}  // namespace tessera
