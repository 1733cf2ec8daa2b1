#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>
#include <tessera/scene/preparation/normals.hpp>
#include <tessera/scene/preparation/tangents.hpp>

namespace tessera {

Mesh complete_mesh(Mesh mesh, const Smoothing& smoothing, const MeshOptions& options, std::optional<int> tangent_uv_set,
                   const UvTransform& uv_transform) {
  if (mesh.topology != Topology::triangles) return mesh;
  const std::size_t triangles = mesh.indices.size() / 3;
  if (!smoothing.groups.empty() && smoothing.groups.size() != triangles) {
    throw DataError(
        fmt::format("the mesh has {} smoothing groups for {} triangles", smoothing.groups.size(), triangles));
  }
  const StandardFloatEnvironment environment;

  const bool replace_normals = options.normals != NormalSource::automatic;
  if (replace_normals) mesh.normals.clear();
  // Tangents belong to the normals that they came with.
  if (mesh.normals.empty()) mesh.tangents.clear();

  const Smoothing replacement{.flat = options.normals == NormalSource::flat};
  preparation::complete_normals(mesh, replace_normals ? replacement : smoothing, options);
  if (tangent_uv_set) preparation::complete_tangents(mesh, *tangent_uv_set, uv_transform);
  return mesh;
}

}  // namespace tessera
