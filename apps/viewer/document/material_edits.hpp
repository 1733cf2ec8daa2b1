#pragma once

#include <map>
#include <utility>

#include <tessera/shading/material_table.hpp>

namespace tessera::viewer {

/// From a material and a row of `material_table` to the new value. A number stands in x.
using MaterialEdits = std::map<std::pair<int, int>, Float3>;

/// `material`, which is number `index` of its scene, with its edits made.
Material edited(Material material, int index, const MaterialEdits& edits);

}  // namespace tessera::viewer
