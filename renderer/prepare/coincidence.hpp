#pragma once

// Where two surfaces lie in each other, rounding would pick the visible one sample by sample, in stripes. A bias on all
// depths would move every picture, so the objects that need one are found here, from some of their faces.

#include <span>
#include <vector>

#include <tessera/renderer/prepare/prepared_scene.hpp>

namespace tessera {

inline bool shows_both_sides(const Material& material, Culling culling) {
  return culling == Culling::off || (culling == Culling::automatic && material.double_sided);
}

/// How an object stands to the surfaces that it lies in.
struct Standing {
  int level = 0;            ///< 1 for a decal, 2 for a decal on that one, and so on.
  bool is_doubled = false;  ///< It has faces that lie back to back with others, so its back faces give way.
  bool is_stroke_in_face = false;

  bool operator==(const Standing&) const = default;
};

class Coincidence {
 public:
  /// Does nothing while the objects, and which of their sides show, stay the same.
  void update(const PreparedScene& scene, Culling culling);
  /// One for each object, or none if no two coincide.
  std::span<const Standing> standings() const { return standings_; }

 private:
  std::vector<Standing> standings_;
  int revision_ = -1;
  std::vector<bool> two_sided_;  ///< Per material.
};

}  // namespace tessera
