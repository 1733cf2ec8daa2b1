#pragma once

#include <array>
#include <span>
#include <vector>

#include <tessera/core/math/box_tree.hpp>
#include <tessera/renderer/prepare/geometry.hpp>

namespace tessera {

/// A triangle in the world. A line or a point repeats its last corner, and has no normal.
struct Face {
  std::array<glm::dvec3, 3> corners;
  glm::dvec3 normal;  ///< Of its front, and twice as long as its area is large.
};

Face face_of(const Instance& instance, std::size_t number, bool mirrored);

/// A triangle in which the middle of another face lies, parallel to it.
struct Contact {
  int object;
  bool is_opposed;  ///< The two face opposite ways.
  bool shares_edge;
};

/// Finds the triangles that a face lies in, to within the rounding of their coordinates.
class FaceSearch {
 public:
  /// Only the objects whose `bounds` are not empty are searched.
  FaceSearch(std::span<const Object> objects, const std::vector<Box>& bounds) : objects_(objects), tree_(bounds) {}

  /// Adds to `contacts` those of a face of `object`. Where very many triangles crowd around it, some are passed over.
  void find_contacts(int object, const Face& face, std::vector<Contact>& contacts) const;

 private:
  std::span<const Object> objects_;
  BoxTree tree_;
};

}  // namespace tessera
