#pragma once

#include <tessera/shading/inputs/context.hpp>

namespace tessera {

/// Fills each entry with the mean of cos(2 pi detour / wavelength) over the spectrum, as red, green and blue see it.
void fill_fringe_table(FringeTable& table);

}  // namespace tessera
