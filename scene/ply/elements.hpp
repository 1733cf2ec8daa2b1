#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/ply/header.hpp>
#include <tessera/scene/polygons/model.hpp>

// Internal: what the rows of a PLY file say.
namespace tessera::ply {

/// Faces of one texture, or edges. A corner has its position, and the UV that its face gives it.
struct Piece {
  polygons::Part part;
  std::vector<std::uint32_t>
      colors;  ///< Of the faces or edges, as places in `Contents::piece_colors`. It may end early.
};

inline constexpr int kUntextured = -1;
inline constexpr int kEdges = -2;

struct Contents {
  /// The vertices, whose positions may be NaN, and the UVs that faces give. It has no parts yet.
  polygons::Model model;
  std::vector<Float2> vertex_uvs;
  std::vector<Float4> piece_colors;
  std::map<int, Piece> pieces;  ///< By the number of their texture, or `kUntextured` or `kEdges`.
};

/// All the indices of the result are in range.
Contents read_elements(std::string_view contents, const Header& header);

}  // namespace tessera::ply
