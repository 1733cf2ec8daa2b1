#include <glm/matrix.hpp>

#include <tessera/renderer/prepare/strokes.hpp>

namespace tessera {
namespace {

/// Adds a copy of `vertex` at `position`, with its directions turned into the world.
void add_corner(Mesh& quads, const Mesh& mesh, std::uint32_t vertex, const glm::dvec3& position,
                const glm::dmat3& linear) {
  quads.positions.push_back(to_float3(position));
  if (!mesh.normals.empty()) {
    const glm::dvec3 normal = glm::transpose(glm::inverse(linear)) * to_double(mesh.normals[vertex]);
    quads.normals.push_back(to_float3(unit_or(normal, {0, 0, 1})));
  }
  if (!mesh.tangents.empty()) {
    const Float4& t = mesh.tangents[vertex];
    quads.tangents.push_back(to_float4(unit_or(linear * glm::dvec3(t.x, t.y, t.z), {1, 0, 0}), t.w));
  }
  if (!mesh.colors.empty()) quads.colors.push_back(mesh.colors[vertex]);
  for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
    if (!mesh.uv_sets[set].empty()) quads.uv_sets[set].push_back(mesh.uv_sets[set][vertex]);
  }
}

}  // namespace

Instance stroke(const Instance& instance, const View& view, double width) {
  const Mesh& mesh = *instance.mesh;
  const glm::dmat4 relative = translation(-view.eye) * instance.transform;
  const bool perspective = view.projection == Projection::perspective;
  const double half_width = width * view.half_extent.y / view.size.y;
  const std::size_t corners = corners_of(mesh.topology);

  Mesh quads;
  quads.uv_sets.resize(mesh.uv_sets.size());
  for (std::size_t first = 0; first < mesh.indices.size(); first += corners) {
    const std::uint32_t ends[] = {mesh.indices[first], mesh.indices[first + corners - 1]};
    const glm::dvec3 at[] = {transformed(relative, to_double(mesh.positions[ends[0]])),
                             transformed(relative, to_double(mesh.positions[ends[1]]))};
    // The normal of the plane that holds the line and the eye, laid flat in the picture.
    const glm::dvec3 normal = glm::cross(perspective ? at[0] : view.forward, at[1] - at[0]);
    const glm::dvec3 across = unit_or(normal - view.forward * glm::dot(normal, view.forward), view.right);
    // A point is a line of no length, and gets its height from square caps.
    const glm::dvec3 cap = at[0] == at[1] ? view.up : glm::dvec3(0);

    const auto base = static_cast<std::uint32_t>(quads.positions.size());
    for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) quads.indices.push_back(base + corner);
    for (int end = 0; end < 2; ++end) {
      const double reach = half_width * (perspective ? glm::dot(at[end], view.forward) : 1);
      for (const double side : {-1.0, 1.0}) {
        const glm::dvec3 position = at[end] + (across * side + cap * (2.0 * end - 1)) * reach;
        add_corner(quads, mesh, ends[end], position, glm::dmat3(instance.transform));
      }
    }
  }

  Instance stroked = instance;
  stroked.mesh = std::make_shared<const Mesh>(std::move(quads));
  stroked.transform = translation(view.eye);
  return stroked;
}

}  // namespace tessera
