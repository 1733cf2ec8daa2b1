#pragma once

#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

/// The picture blurred at every scale at once: a glow with a sharp core and a long tail, as a lens gives. It is in the
/// first level of the result. Luminance above `firefly_clamp` is cut off first, unless that is 0.
FloatPyramid make_glow(FloatImage picture, float firefly_clamp);

}  // namespace tessera
