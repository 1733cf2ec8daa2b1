#include <iterator>

#include <tessera/scene/preparation/tangent_source.hpp>

namespace tessera {
namespace {

std::optional<int> tangent_uv_set(const Material& material, const Mesh& mesh) {
  std::optional<int> set;
  if (material.anisotropy != 0) set = 0;
  // The last one decides.
  for (const Map map : {Map::anisotropy, Map::clearcoat_normal, Map::height, Map::normal}) {
    if (material.has(map)) set = material.map(map).uv_set;
  }
  const auto exists = [&](int number) { return number < std::ssize(mesh.uv_sets) && !mesh.uv_sets[number].empty(); };
  // As in sampling, a set that the mesh lacks falls back to its first.
  if (set && !exists(*set)) set = 0;
  return set && exists(*set) ? set : std::nullopt;
}

/// The part of a normal map's transform that turns or mirrors its axes, which a shift or a plain stretch does not.
UvTransform turn_of_normal_map(const Material& material) {
  const Map map = material.has(Map::normal) ? Map::normal : Map::clearcoat_normal;
  // Parallax steps along the tangents in the mesh's own UVs.
  if (!material.has(map) || material.has(Map::height)) return {};
  const auto& [u, v] = material.map(map).transform;
  const bool only_stretches = u[1] == 0 && v[0] == 0 && u[0] > 0 && v[1] > 0;
  const bool collapses = u[0] * v[1] == u[1] * v[0];
  return only_stretches || collapses ? UvTransform() : UvTransform{{u[0], u[1], 0}, {v[0], v[1], 0}};
}

}  // namespace

TangentSource tangent_source(const Material& material, const Mesh& mesh) {
  return {tangent_uv_set(material, mesh), turn_of_normal_map(material)};
}

}  // namespace tessera
