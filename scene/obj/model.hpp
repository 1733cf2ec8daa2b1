#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include <tessera/rasterizer/mesh.hpp>

// Internal: what an OBJ file says, before it becomes meshes.
namespace tessera::obj {

inline constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

/// Places in the model's lists, from 0.
struct Corner {
  std::uint32_t position = kAbsent;
  std::uint32_t uv = kAbsent;
  std::uint32_t normal = kAbsent;

  bool operator==(const Corner&) const = default;
};

struct Face {
  std::uint32_t corner_count;
  std::uint32_t smoothing_group;
  std::uint32_t line;
};

/// A name, and the file and line that give it.
struct Mention {
  std::string name;
  std::string place;
};

/// One object's faces, lines or points in one material.
struct Part {
  std::string object;
  std::optional<Mention> material;
  Topology topology = Topology::triangles;
  std::vector<Corner> corners;  ///< Face by face; or two per line; or one per point.
  std::vector<Face> faces;
};

struct Model {
  std::string file;  ///< For messages.
  std::vector<glm::dvec3> positions;
  std::vector<Float4> colors;  ///< Linear. Empty, or one per position.
  std::vector<Float2> uvs;     ///< From the top left.
  std::vector<Float3> normals;
  std::vector<Part> parts;
  bool has_smoothing_groups = false;
  std::vector<Mention> libraries;
  std::vector<std::string> warnings;
};

/// The result has at least one part, and all its indices are in range.
Model parse_model(std::string_view text, std::string_view file);

}  // namespace tessera::obj
