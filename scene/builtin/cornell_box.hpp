#pragma once

#include <tessera/scene/scene.hpp>

namespace tessera::builtin {

/// A room with a red and a green wall, a glowing panel and two blocks, after Goral et al. 1984. With `balls`, a mirror
/// and a glass ball take the blocks' place.
Scene make_cornell_box(bool balls);

}  // namespace tessera::builtin
