#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/scene/ply/color_columns.hpp>
#include <tessera/scene/ply/elements.hpp>
#include <tessera/scene/ply/rows.hpp>

namespace tessera::ply {
namespace {

using polygons::Corner;

std::array<Column, 2> uv_columns(const Element& vertices) {
  const Column u = vertices.find({"s", "u", "texture_u", "texture_s"});
  const Column v = vertices.find({"t", "v", "texture_v", "texture_t"});
  return u && v ? std::array{u, v} : std::array<Column, 2>{};
}

Column index_column(const Element& element) {
  return element.find({"vertex_indices", "vertex_index", "vertex_list", "indices"});
}

const Element& find_vertices(const Header& header) {
  const auto is_vertices = [](const Element& element) {
    return element.name == "vertex" || element.name == "vertices";
  };
  const auto found = std::ranges::find_if(header.elements, is_vertices);
  if (found == header.elements.end() || found->rows == 0) {
    throw DataError(fmt::format("{}: it holds no vertices", header.file));
  }
  if (!found->find({"x"}) || !found->find({"y"})) {
    throw DataError(fmt::format("{}: its vertices lack the properties x and y", header.file));
  }
  if (found->rows > 3 * kMaxTriangles) {
    throw LimitError(fmt::format("{}: the model is past the limit of {} vertices", header.file, 3 * kMaxTriangles));
  }
  return *found;
}

class ElementReader {
 public:
  ElementReader(std::string_view contents, const Header& header)
      : header_(&header), vertices_(&find_vertices(header)), rows_(contents, header, repairs_) {
    contents_.model.file = header.file;
  }

  Contents read() && {
    for (const Element& element : header_->elements) {
      rows_.start(element);
      if (&element == vertices_) {
        read_vertices(element);
      } else if (element.rows > 0) {
        read_other(element);
      }
    }
    rows_.finish();
    repairs_.report(contents_.model.warnings);
    return std::move(contents_);
  }

 private:
  void read_vertices(const Element& element) {
    const std::array position = {element.find({"x"}), element.find({"y"}), element.find({"z"})};
    const std::array normal = {element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                               element.find({"nz", "normal_z"})};
    const auto [u, v] = uv_columns(element);
    const ColorColumns color(element);
    polygons::Model& model = contents_.model;
    model.positions.reserve(element.rows);
    while (rows_.next()) {
      const double z = position[2] ? rows_.number(position[2]) : 0;
      model.positions.emplace_back(rows_.number(position[0]), rows_.number(position[1]), z);
      if (normal[0]) model.normals.push_back(read_normal(normal));
      if (u) contents_.vertex_uvs.push_back(to_uv(rows_.number(u), rows_.number(v)));
      if (color.exist()) model.colors.push_back(color.read(rows_, repairs_));
    }
    color.decode(model.colors);
  }

  Float3 read_normal(const std::array<Column, 3>& columns) {
    const auto axis = [&](std::size_t i) { return static_cast<float>(rows_.number(columns.at(i))); };
    const Float3 normal = {axis(0), axis(1), axis(2)};
    if (!std::isnan(normal.x) && !std::isnan(normal.y) && !std::isnan(normal.z)) return normal;
    repairs_.note(polygons::kBadNormal, rows_);
    return {};
  }

  Float2 to_uv(double u, double v) {
    if (std::isnan(u) || std::isnan(v)) repairs_.note(polygons::kBadUv, rows_);
    return {std::isnan(u) ? 0 : static_cast<float>(u), std::isnan(v) ? 1 : static_cast<float>(1 - v)};
  }

  void read_other(const Element& element) {
    if (element.name == "face" || element.name == "faces") return read_faces(element);
    if (element.name == "tristrips") return read_strips(element);
    if (element.name == "edge") return read_edges(element);
    skip_rows();
  }

  void skip_rows() {
    while (rows_.next()) {
    }
  }

  Column require_indices(const Element& element) const {
    const Column column = index_column(element);
    if (column && element.properties[*column].length_type != nullptr) return column;
    throw DataError(fmt::format("{}: the element '{}' lacks the list vertex_indices", header_->file, element.name));
  }

  void read_faces(const Element& element) {
    const Column indices = require_indices(element);
    const Column uvs = element.find({"texcoord", "texcoords"});
    const Column texture = element.find({"texnumber"});
    const ColorColumns color(element);
    const std::size_t first_color = contents_.piece_colors.size();
    while (rows_.next()) {
      read_corners(rows_.list(indices));
      if (corners_.size() < 2) {
        repairs_.note("a face has fewer than two corners, so it is left out", rows_);
      } else if (corners_.size() == 2) {
        add_color(add_edge(), color);
      } else {
        const bool has_uvs = read_corner_uvs(rows_.list(uvs)) || vertices_have_uvs_;
        add_color(add_face(has_uvs ? texture_of(texture) : kUntextured), color);
      }
    }
    color.decode(std::span(contents_.piece_colors).subspan(first_color));
  }

  bool read_corner_uvs(std::span<const double> numbers) {
    if (numbers.empty()) return false;
    if (numbers.size() != 2 * corners_.size()) {
      repairs_.note("a face lacks two texture coordinates for each corner, so they are left out", rows_);
      return false;
    }
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      corners_[i].uv = static_cast<std::uint32_t>(contents_.model.uvs.size());
      contents_.model.uvs.push_back(to_uv(numbers[2 * i], numbers[2 * i + 1]));
    }
    return true;
  }

  int texture_of(Column column) {
    const double number = column ? rows_.number(column) : 0;
    if (number < 0 || header_->textures.empty()) return kUntextured;
    if (number < static_cast<double>(header_->textures.size())) return static_cast<int>(number);
    repairs_.note("a face's texnumber has no TextureFile, so it is drawn without a texture", rows_);
    return kUntextured;
  }

  /// An index of -1 ends a strip. Every second triangle is turned over, so that all wind alike.
  void read_strips(const Element& element) {
    const Column column = require_indices(element);
    while (rows_.next()) {
      const std::span<const double> indices = rows_.list(column);
      std::size_t length = 0;
      for (std::size_t i = 0; i < indices.size(); ++i) {
        const bool ends_strip = indices[i] == -1 || indices[i] == polygons::kAbsent;
        length = ends_strip ? 0 : length + 1;
        if (length < 3) continue;
        read_corners(indices.subspan(i - 2, 3));
        if (length % 2 == 0) std::swap(corners_[0], corners_[1]);
        const bool is_stitch = corners_[0] == corners_[1] || corners_[1] == corners_[2] || corners_[0] == corners_[2];
        if (!is_stitch) add_face(vertices_have_uvs_ ? texture_of({}) : kUntextured);
      }
    }
  }

  void read_edges(const Element& element) {
    const Column from = element.find({"vertex1", "v1"});
    const Column to = element.find({"vertex2", "v2"});
    const Column list = from && to ? Column() : require_indices(element);
    const ColorColumns color(element);
    const std::size_t first_color = contents_.piece_colors.size();
    while (rows_.next()) {
      const std::array ends = {rows_.number(from), rows_.number(to)};
      const std::span<const double> chain = list ? rows_.list(list) : std::span<const double>(ends);
      for (std::size_t i = 1; i < chain.size(); ++i) {
        read_corners(chain.subspan(i - 1, 2));
        add_color(add_edge(), color);
      }
    }
    color.decode(std::span(contents_.piece_colors).subspan(first_color));
  }

  void read_corners(std::span<const double> indices) {
    corners_.clear();
    for (const double index : indices) {
      if (index != std::floor(index)) rows_.fail("a vertex index is missing, or no whole number");
      if (index < 0 || index >= static_cast<double>(vertices_->rows)) {
        rows_.fail(fmt::format("vertex index {:.0f} is out of range: the file has {}", index, vertices_->rows));
      }
      corners_.push_back({.position = static_cast<std::uint32_t>(index)});
    }
  }

  Piece& add_face(int texture) {
    Piece& piece = add_corners(texture, corners_.size() - 2);
    piece.part.faces.push_back({.corner_count = static_cast<std::uint32_t>(corners_.size())});
    return piece;
  }

  Piece& add_edge() {
    Piece& piece = add_corners(kEdges, 1);
    piece.part.topology = Topology::lines;
    return piece;
  }

  Piece& add_corners(int key, std::size_t triangles) {
    triangles_ += triangles;
    if (triangles_ > kMaxTriangles) {
      throw LimitError(fmt::format("{}: the model is past the limit of {} triangles", rows_.place(), kMaxTriangles));
    }
    Piece& piece = contents_.pieces[key];
    piece.part.corners.insert(piece.part.corners.end(), corners_.begin(), corners_.end());
    return piece;
  }

  /// Colours the piece's latest face or edge.
  void add_color(Piece& piece, const ColorColumns& color) {
    if (!color.exist()) return;
    piece.colors.resize(shape_count(piece.part), polygons::kAbsent);
    piece.colors.back() = static_cast<std::uint32_t>(contents_.piece_colors.size());
    contents_.piece_colors.push_back(color.read(rows_, repairs_));
  }

  static std::size_t shape_count(const polygons::Part& part) {
    return part.topology == Topology::lines ? part.corners.size() / 2 : part.faces.size();
  }

  const Header* header_;
  const Element* vertices_;
  bool vertices_have_uvs_ = uv_columns(*vertices_)[0].has_value();
  polygons::Repairs repairs_;
  Rows rows_;
  Contents contents_;
  std::vector<Corner> corners_;
  std::uint64_t triangles_ = 0;
};

}  // namespace

Contents read_elements(std::string_view contents, const Header& header) {
  return ElementReader(contents, header).read();
}

}  // namespace tessera::ply
