#pragma once

#include <tessera/shading/material.hpp>

namespace tessera {

/// What a shape wears if nothing gives it a material: a light grey satin that shows form and highlights alike.
inline Material neutral_material() { return {.name = "neutral", .base_color = {0.5F, 0.5F, 0.5F}, .roughness = 0.4F}; }

}  // namespace tessera
