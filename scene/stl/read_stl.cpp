#include <memory>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/polygons/colors.hpp>
#include <tessera/scene/polygons/extent.hpp>
#include <tessera/scene/preparation/vertices.hpp>
#include <tessera/scene/stl/read_stl.hpp>
#include <tessera/scene/stl/solids.hpp>

namespace tessera {
namespace {

Primitive faceted_primitive(stl::Solid solid, const glm::dvec3& origin) {
  Mesh mesh;
  mesh.positions.reserve(solid.corners.size());
  for (const glm::dvec3& corner : solid.corners) mesh.positions.push_back(preparation::narrow(corner - origin));
  mesh.colors.reserve(3 * solid.colors.size());
  for (const Float4& color : solid.colors) mesh.colors.insert(mesh.colors.end(), 3, color);
  mesh.indices.resize(mesh.positions.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
  return {.name = std::move(solid.name),
          .mesh = std::make_shared<const Mesh>(std::move(mesh)),
          .smoothing = {.flat = true}};
}

}  // namespace

Scene read_stl(std::string_view contents, const std::filesystem::path& path) {
  const std::string file = printable(path.string());
  Scene scene;
  std::vector<stl::Solid> solids;
  if (stl::is_binary(contents)) {
    solids.push_back(stl::parse_binary(contents, file, scene.warnings));
  } else {
    solids = stl::parse_text(contents, file, scene.warnings);
  }
  std::erase_if(solids, [](const stl::Solid& solid) { return solid.corners.empty(); });
  if (solids.empty()) throw DataError(fmt::format("{}: it holds no facets", file));
  scene.materials.push_back(polygons::stand_in_material(!solids.front().colors.empty()));

  polygons::Extent extent;
  for (const stl::Solid& solid : solids) {
    for (const glm::dvec3& corner : solid.corners) extent.add(corner);
  }
  Node root{.name = path.stem().string()};
  root.transform[3] = glm::dvec4(extent.origin(), 1);
  for (stl::Solid& solid : solids) {
    root.primitives.push_back(static_cast<int>(scene.primitives.size()));
    scene.primitives.push_back(faceted_primitive(std::move(solid), extent.origin()));
  }
  scene.nodes.push_back(std::move(root));
  return scene;
}

}  // namespace tessera
