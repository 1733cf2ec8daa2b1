#pragma once

#include <tessera/shading/light.hpp>
#include <tessera/shading/material.hpp>

// A program may fill these structs itself. Each function throws DataError for what the kernels could not read, or
// would turn into NaN.
namespace tessera {

/// Throws LimitError for one that is too large.
void validate_texture(const TextureImage& image);
void validate_material(const Material& material);
void validate_light(const Light& light);

}  // namespace tessera
