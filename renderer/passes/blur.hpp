#pragma once

// Both functions start from a picture in the first level of a pyramid, and work in place.

#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

/// Fills the other levels with ever smaller and smoother copies of the picture.
void make_halvings(FloatPyramid& pyramid, Isa isa);

/// Blurs the picture at every scale at once: a glow with a sharp core and a long tail, as a lens gives. Luminance above
/// `firefly_clamp` is cut off first, unless that is 0.
void make_glow(FloatPyramid& pyramid, float firefly_clamp, Isa isa);

}  // namespace tessera
