#pragma once

#include <tessera/core/image.hpp>

// Internal: the environments that need no file.
namespace tessera::builtin {

/// A grey photo studio with soft boxes. Its mean radiance is about 0.7.
FloatImage make_studio();

/// A clear day over plain ground, with the sun at the upper left as seen from +Z.
FloatImage make_sky();

}  // namespace tessera::builtin
