#include <utility>

#include <glm/matrix.hpp>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/prepare/geometry.hpp>

namespace tessera {
namespace {

/// Normals go by the inverse transpose. The cofactor matrix times the determinant's sign points the same way, and
/// survives a zero scale.
glm::dmat3 normal_transform(const glm::dmat3& m, NormalMatrix kind) {
  if (kind == NormalMatrix::model) return m;
  const glm::dmat3 cofactor = cofactors_of(m);
  return kind == NormalMatrix::inverse_transpose && glm::determinant(m) < 0 ? -cofactor : cofactor;
}

bool needs_tangents(const Material& material) {
  return material.has(Map::normal) || material.has(Map::height) || material.has(Map::clearcoat_normal) ||
         material.anisotropy > 0;
}

VertexAttributes lay_out(const Mesh& mesh, std::size_t uv_slots, bool tangents) {
  VertexAttributes layout = {.stride = 1, .uv_slots = static_cast<int>(uv_slots)};
  const auto take = [&](std::size_t records) {
    return records == 0 ? 0 : std::exchange(layout.stride, layout.stride + static_cast<int>(records));
  };
  layout.tangent_at = take(tangents ? 1 : 0);
  layout.uv_at = take(uv_slots);
  layout.color_at = take(mesh.colors.empty() ? 0 : 1);
  return layout;
}

/// A set that the mesh lacks falls back to its first, and then to (0, 0).
Float2 uv_of(const Mesh& mesh, int uv_set, std::uint32_t vertex) {
  for (const std::size_t set : {uv_set, 0}) {
    if (set < mesh.uv_sets.size() && !mesh.uv_sets[set].empty()) return mesh.uv_sets[set][vertex];
  }
  return {0, 0};
}

/// Each normal is made unit length here: after an uneven scale, a long one would dominate the interpolation.
void fill_records(const Object& object, const std::vector<int>& uv_sets, NormalMatrix kind, Float4* records) {
  constexpr int kVerticesPerTask = 8192;
  const Mesh& mesh = *object.instance.mesh;
  const VertexAttributes& layout = object.attributes;
  const glm::dmat3 linear(object.instance.transform);
  const glm::dmat3 for_normals = normal_transform(linear, kind);
  const int count = object.clusters->vertex_count();
  parallel_for((count + kVerticesPerTask - 1) / kVerticesPerTask, [&](int task) {
    for (int i = task * kVerticesPerTask; i < std::min(count, (task + 1) * kVerticesPerTask); ++i) {
      const std::uint32_t vertex = object.clusters->sources()[i];
      Float4* record = records + static_cast<std::size_t>(i) * layout.stride;
      const glm::dvec3 normal = mesh.normals.empty() ? glm::dvec3(0) : to_double(mesh.normals[vertex]);
      record[0] = to_float4(unit_or(for_normals * normal, {0, 0, 1}), 0);
      if (layout.tangent_at != 0) {
        const Float4 tangent = mesh.tangents.empty() ? Float4{0, 0, 0, 1} : mesh.tangents[vertex];
        record[layout.tangent_at] =
            to_float4(unit_or(linear * glm::dvec3(tangent.x, tangent.y, tangent.z), glm::dvec3(0)),
                      (tangent.w < 0) != object.mirrored ? -1 : 1);
      }
      for (std::size_t slot = 0; slot < uv_sets.size(); ++slot) {
        const Float2 uv = uv_of(mesh, uv_sets[slot], vertex);
        record[layout.uv_at + slot] = {uv.x, uv.y, 0, 0};
      }
      if (layout.color_at != 0) record[layout.color_at] = mesh.colors[vertex];
    }
  });
}

void describe(Object& object, NormalMatrix kind) {
  const glm::dmat3 linear(object.instance.transform);
  glm::dmat3 rows = glm::transpose(normal_transform(linear, kind));
  rows /= std::max({glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]), 1e-300});
  object.mirrored = glm::determinant(linear) < 0;
  object.constants = {
      .has_colors = !object.instance.mesh->colors.empty(),
      .normal_to_world = {to_float3(rows[0]), to_float3(rows[1]), to_float3(rows[2])},
      .scale = static_cast<float>((glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2])) / 3)};
}

/// Moves `key`'s entry from `old` to `kept`, or makes an empty one there. The flag says whether it is new.
template <class Entries, class Key>
std::pair<typename Entries::mapped_type*, bool> carry_over(Entries& old, Entries& kept, const Key& key) {
  kept.insert(old.extract(key));
  const auto [entry, is_new] = kept.try_emplace(key);
  return {&entry->second, is_new};
}

}  // namespace

std::vector<Object> GeometryStore::prepare(std::vector<Instance> instances, std::span<const Material> materials,
                                           std::span<const MaterialTextures> textures, NormalMatrix normal_matrix) {
  // The store stays empty until all is built, so that an exception leaves no half-made entry in it.
  auto old_clusters = std::exchange(clusters_, {});
  auto old_records = std::exchange(records_, {});
  decltype(clusters_) clusters;
  decltype(records_) records;

  std::vector<std::pair<const Mesh*, std::unique_ptr<ClusteredMesh>*>> to_cut;
  for (const Instance& instance : instances) {
    const auto [entry, is_new] = carry_over(old_clusters, clusters, instance.mesh);
    if (is_new) to_cut.emplace_back(instance.mesh.get(), entry);
  }
  old_clusters.clear();
  parallel_for(static_cast<int>(to_cut.size()),
               [&](int i) { *to_cut[i].second = std::make_unique<ClusteredMesh>(*to_cut[i].first); });

  std::vector<Object> objects;
  objects.reserve(instances.size());
  std::vector<std::pair<std::size_t, Float4*>> to_fill;
  for (Instance& instance : instances) {
    const glm::dmat4& m = instance.transform;
    const AttributeKey key = {instance.mesh,
                              {m[0].x, m[0].y, m[0].z, m[1].x, m[1].y, m[1].z, m[2].x, m[2].y, m[2].z},
                              normal_matrix,
                              textures[instance.material].uv_sets,
                              needs_tangents(materials[instance.material])};
    Object& object =
        objects.emplace_back(Object{.instance = std::move(instance), .clusters = clusters[key.mesh].get()});
    describe(object, normal_matrix);
    object.bounds = object.clusters->bounds().through(object.instance.transform);
    object.attributes = lay_out(*key.mesh, key.uv_sets.size(), key.tangents);
    const auto [entry, is_new] = carry_over(old_records, records, key);
    if (is_new) {
      entry->reserve(static_cast<std::size_t>(object.clusters->vertex_count()) * object.attributes.stride);
      to_fill.emplace_back(objects.size() - 1, entry->data());
    }
    object.attributes.records = entry->data();
  }
  old_records.clear();
  parallel_for(static_cast<int>(to_fill.size()), [&](int i) {
    const Object& object = objects[to_fill[i].first];
    fill_records(object, textures[object.instance.material].uv_sets, normal_matrix, to_fill[i].second);
  });

  clusters_ = std::move(clusters);
  records_ = std::move(records);
  return objects;
}

}  // namespace tessera
