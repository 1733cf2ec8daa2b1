#include <cmath>

#include <tessera/shading/material.hpp>

namespace tessera {

float roughness_of_shininess(float shininess) { return std::sqrt(std::sqrt(2 / (shininess + 2))); }

}  // namespace tessera
