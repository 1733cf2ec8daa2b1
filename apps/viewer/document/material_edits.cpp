#include "viewer/document/material_edits.hpp"

namespace tessera::viewer {

Material edited(Material material, int index, const MaterialEdits& edits) {
  for (const auto& [which, value] : edits) {
    if (which.first == index) material_table()[which.second].set(material, value);
  }
  return material;
}

}  // namespace tessera::viewer
