#pragma once

#include <vector>

#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/renderer/prepare/prepared_scene.hpp>
#include <tessera/shading/light.hpp>

namespace tessera {

inline constexpr std::size_t kMostCascades = 8;

/// Fills `views` with those from which a light's shadow maps are drawn, in the order in which a lookup tries them:
/// cascades for a directional light, the finest first; one for a narrow spot light; and else the six faces of a cube,
/// at a quarter of `size`. They depend on the whole picture of `camera`, never on a region.
void shadow_views(const Light& light, const View& camera, const PreparedScene& scene, int size,
                  std::vector<View>& views);

}  // namespace tessera
