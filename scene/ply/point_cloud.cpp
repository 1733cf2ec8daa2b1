#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/scene/ply/point_cloud.hpp>
#include <tessera/scene/polygons/colors.hpp>
#include <tessera/scene/polygons/extent.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::ply {

void add_point_cloud(Scene& scene, const polygons::Model& model) {
  // A depth camera writes NaN for each ray that found nothing.
  std::vector<std::uint32_t> found;
  polygons::Extent extent;
  for (std::uint32_t i = 0; i < model.positions.size(); ++i) {
    const glm::dvec3& position = model.positions[i];
    if (std::isnan(position.x + position.y + position.z)) continue;
    found.push_back(i);
    extent.add(position);
  }
  if (found.empty()) throw DataError(fmt::format("{}: none of its points has a finite position", model.file));
  if (found.size() > kMaxTriangles) {
    throw LimitError(fmt::format("{}: the model is past the limit of {} points", model.file, kMaxTriangles));
  }
  if (found.size() < model.positions.size()) {
    scene.warnings.push_back(fmt::format("{}: {} of its {} points have no finite position, so they are left out",
                                         model.file, model.positions.size() - found.size(), model.positions.size()));
  }

  // A scan's colours hold its light already. Without them, only normals can show the shape.
  const bool is_lit =
      model.colors.empty() && std::ranges::any_of(model.normals, [](Float3 n) { return n != Float3{}; });
  const glm::dvec3 origin = extent.origin();
  Mesh mesh{.topology = Topology::points};
  for (const std::uint32_t i : found) {
    mesh.positions.push_back(preparation::narrow(model.positions[i] - origin));
    if (!model.colors.empty()) mesh.colors.push_back(model.colors[i]);
    if (!is_lit) continue;
    const Float3 normal = model.normals[i] == Float3{} ? Float3{0, 0, 1} : model.normals[i];
    mesh.normals.push_back(preparation::narrow(glm::normalize(preparation::widen(normal))));
  }
  mesh.indices = std::move(found);
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);

  scene.materials.push_back(polygons::stand_in_material(!model.colors.empty()));
  scene.primitives.push_back({.mesh = std::make_shared<const Mesh>(std::move(mesh))});
  scene.nodes.front().primitives = {0};
  scene.nodes.front().transform[3] = glm::dvec4(origin, 1);
}

}  // namespace tessera::ply
