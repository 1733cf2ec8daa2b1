#pragma once

#include <map>
#include <span>
#include <utility>

#include <tessera/shading/material.hpp>

namespace tessera::viewer {

/// A number or a colour of a material, under the name that scene files give it.
struct MaterialKnob {
  const char* section;
  const char* name;
  const char* help;
  float Material::*number = nullptr;
  Float3 Material::*color = nullptr;
  float min = 0;
  float max = 1;
};

std::span<const MaterialKnob> material_knobs();

/// From a material and one of `material_knobs` to the new value. A number stands in x.
using MaterialEdits = std::map<std::pair<int, int>, Float3>;

/// `material`, which is number `index` of its scene, with its edits made.
Material edited(Material material, int index, const MaterialEdits& edits);

}  // namespace tessera::viewer
