#include <utility>

#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::preparation {
namespace {

template <class Visit>
void for_each_attribute(Mesh& mesh, const Visit& visit) {
  const auto visit_if_present = [&](auto& values) {
    if (!values.empty()) visit(values);
  };
  visit_if_present(mesh.positions);
  visit_if_present(mesh.normals);
  visit_if_present(mesh.tangents);
  visit_if_present(mesh.colors);
  for (std::vector<Float2>& uvs : mesh.uv_sets) visit_if_present(uvs);
}

}  // namespace

void copy_vertices(Mesh& mesh, std::span<const std::uint32_t> originals) {
  for_each_attribute(mesh, [&](auto& values) {
    values.reserve(values.size() + originals.size());
    for (const std::uint32_t original : originals) values.push_back(values[original]);
  });
}

void order_vertices_by_use(Mesh& mesh) {
  std::vector<std::uint32_t> new_number(mesh.positions.size(), kNoVertex);
  std::uint32_t used = 0;
  for (std::uint32_t& index : mesh.indices) {
    if (new_number[index] == kNoVertex) new_number[index] = used++;
    index = new_number[index];
  }
  for_each_attribute(mesh, [&]<class Value>(std::vector<Value>& values) {
    std::vector<Value> ordered(used);
    for (std::size_t old = 0; old < values.size(); ++old) {
      if (new_number[old] != kNoVertex) ordered[new_number[old]] = values[old];
    }
    values = std::move(ordered);
  });
}

}  // namespace tessera::preparation
