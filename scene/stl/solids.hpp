#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include <tessera/core/vector_types.hpp>

// Internal: what an STL file says. `file` is its name, for messages.
namespace tessera::stl {

/// Facets share no vertices. Their normals are not kept: many writers leave them zero, and the corners say the same.
struct Solid {
  std::string name;
  std::vector<glm::dvec3> corners;  ///< Three for each triangle, all within the range of floats.
  std::vector<Float4> colors;       ///< Linear. Empty, or one for each triangle.
};

bool is_binary(std::string_view contents);
Solid parse_binary(std::string_view contents, const std::string& file, std::vector<std::string>& warnings);
std::vector<Solid> parse_text(std::string_view text, const std::string& file, std::vector<std::string>& warnings);

}  // namespace tessera::stl
