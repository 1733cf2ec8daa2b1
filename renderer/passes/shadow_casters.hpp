#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tessera/core/math/box_tree.hpp>
#include <tessera/renderer/prepare/prepared_scene.hpp>

namespace tessera {

/// Which objects cast shadows, and which of those matter to one light.
class ShadowCasters {
 public:
  /// The numbers of the objects for a map of `light` with this view, in order. They last until the next call.
  std::span<const int> for_map(const PreparedScene& scene, const Light& light, const View& view);

 private:
  int revision_ = -1;
  std::vector<int> all_, in_reach_;
  std::optional<BoxTree> tree_;  ///< Of the boxes of `all_`, once a light has a range.
};

}  // namespace tessera
