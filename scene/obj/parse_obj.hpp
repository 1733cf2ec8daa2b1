#pragma once

#include <string_view>
#include <vector>

#include <tessera/scene/polygons/model.hpp>

namespace tessera::obj {

/// Internal: what an OBJ file says. The model has at least one part, and all its indices are in range.
struct ObjFile {
  polygons::Model model;
  std::vector<polygons::Mention> libraries;
};

ObjFile parse_obj(std::string_view text, std::string_view file);

}  // namespace tessera::obj
