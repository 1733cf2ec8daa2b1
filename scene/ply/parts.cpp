#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/ply/parts.hpp>
#include <tessera/scene/polygons/colors.hpp>

namespace tessera::ply {
namespace {

using polygons::Corner;
using polygons::kAbsent;

/// Gives each corner the normal of its vertex, and its UV unless the face gave one.
void attach_vertex_attributes(Contents& contents) {
  polygons::Model& model = contents.model;
  const auto first_vertex_uv = static_cast<std::uint32_t>(model.uvs.size());
  // Faces repeat a UV at every corner. Where it is the vertex's last again, the corners can become one vertex.
  std::vector<std::uint32_t> latest_uv(model.uvs.empty() ? 0 : model.positions.size(), kAbsent);
  model.uvs.insert(model.uvs.end(), contents.vertex_uvs.begin(), contents.vertex_uvs.end());
  for (auto& [key, piece] : contents.pieces) {
    for (Corner& corner : piece.part.corners) {
      const glm::dvec3& position = model.positions[corner.position];
      if (std::isnan(position.x + position.y + position.z)) {
        throw DataError(
            fmt::format("{}: vertex {} has a position that is missing or not finite", model.file, corner.position));
      }
      if (!model.normals.empty()) corner.normal = corner.position;
      if (corner.uv != kAbsent) {
        std::uint32_t& latest = latest_uv[corner.position];
        if (latest == kAbsent || model.uvs[latest] != model.uvs[corner.uv]) latest = corner.uv;
        corner.uv = latest;
      } else if (!contents.vertex_uvs.empty()) {
        corner.uv = first_vertex_uv + corner.position;
      }
    }
  }
}

bool varies(std::span<const Float4> colors) {
  return std::ranges::any_of(colors, [&](const Float4& color) { return color != colors.front(); });
}

/// A mesh has colours only at its vertices, so a face of its own colour gets copies of them.
class Painter {
 public:
  explicit Painter(Contents& contents) : contents_(&contents) {}

  void paint(Piece& piece) {
    polygons::Model& model = contents_->model;
    if (latest_copy_.empty()) latest_copy_.assign(model.positions.size(), kAbsent);
    model.colors.resize(model.positions.size(), {1, 1, 1, 1});
    std::span<Corner> unpainted = piece.part.corners;
    for (std::size_t i = 0; i < piece.colors.size(); ++i) {
      const std::size_t count = piece.part.topology == Topology::lines ? 2 : piece.part.faces[i].corner_count;
      for (Corner& corner : unpainted.first(piece.colors[i] == kAbsent ? 0 : count)) {
        corner.position = copy_in_color(corner.position, contents_->piece_colors[piece.colors[i]]);
      }
      unpainted = unpainted.subspan(count);
    }
  }

 private:
  std::uint32_t copy_in_color(std::uint32_t vertex, const Float4& color) {
    polygons::Model& model = contents_->model;
    std::uint32_t& copy = latest_copy_[vertex];
    if (copy != kAbsent && model.colors[copy] == color) return copy;
    copy = static_cast<std::uint32_t>(model.positions.size());
    model.positions.push_back(model.positions[vertex]);
    model.colors.push_back(color);
    return copy;
  }

  Contents* contents_;
  std::vector<std::uint32_t> latest_copy_;
};

}  // namespace

std::vector<Material> make_parts(Contents& contents,
                                 const std::map<int, std::shared_ptr<const TextureImage>>& textures) {
  attach_vertex_attributes(contents);
  // Editors save colours for both vertices and faces, and fill the kind that was never painted with one value.
  const bool has_vertex_colors = !contents.model.colors.empty();
  const bool face_colors_win = !has_vertex_colors || (!varies(contents.model.colors) && varies(contents.piece_colors));

  Painter painter(contents);
  std::vector<Material> materials;
  for (auto& [key, piece] : contents.pieces) {
    const bool is_textured = textures.contains(key);
    const bool is_painted = !is_textured && !piece.colors.empty() && (key == kEdges || face_colors_win);
    if (is_painted) painter.paint(piece);
    // A scan's colours and its texture show the same thing, which a product of the two would darken.
    piece.part.shows_colors = !is_textured && (is_painted || has_vertex_colors);
    Material& material = materials.emplace_back(polygons::stand_in_material(is_textured || piece.part.shows_colors));
    if (is_textured) {
      material.name = fmt::format("texture {}", key);
      material.map(Map::base_color).image = textures.at(key);
    }
    contents.model.parts.push_back(std::move(piece.part));
  }
  return materials;
}

}  // namespace tessera::ply
