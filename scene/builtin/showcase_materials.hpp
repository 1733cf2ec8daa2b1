#pragma once

#include <tessera/shading/material.hpp>

// Internal: the showcase's painted materials. Each repeats in u and v.
namespace tessera::builtin {

Material herringbone_oak();
Material glazed_tiles();
Material white_marble();
Material hammered_copper();
Material brushed_steel();
/// Porcelain with gold in its cracks.
Material mended_porcelain();

}  // namespace tessera::builtin
