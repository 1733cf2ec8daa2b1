#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tessera/rasterizer/mesh.hpp>

// Internal: what an OBJ or PLY file says, before it becomes meshes.
namespace tessera::polygons {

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
  std::uint32_t line;  ///< For messages. 0 if it is unknown.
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
  bool shows_colors = true;  ///< Whether the model's colours apply to it.
};

struct Model {
  std::string file;  ///< For messages.
  std::vector<glm::dvec3> positions;
  std::vector<Float4> colors;  ///< Linear. Empty, or one per position.
  std::vector<Float2> uvs;     ///< From the top left.
  std::vector<Float3> normals;
  std::vector<Part> parts;
  bool has_smoothing_groups = false;
  std::vector<std::string> warnings;
};

}  // namespace tessera::polygons
