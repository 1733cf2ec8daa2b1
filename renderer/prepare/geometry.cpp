#include <algorithm>
#include <set>
#include <utility>

#include <glm/matrix.hpp>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/prepare/geometry.hpp>

namespace tessera {
namespace {

bool needs_tangents(const Material& material) {
  return material.has(Map::normal) || material.has(Map::height) || material.has(Map::clearcoat_normal) ||
         material.anisotropy > 0;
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

/// Moves `key`'s entry from `old` to `kept`, or makes one there from the arguments. The flag says whether it is new.
template <class Entries, class Key, class... Arguments>
std::pair<typename Entries::mapped_type*, bool> carry_over(Entries& old, Entries& kept, const Key& key,
                                                           const Arguments&... arguments) {
  kept.insert(old.extract(key));
  const auto [entry, is_new] = kept.try_emplace(key, arguments...);
  return {&entry->second, is_new};
}

/// Each mesh keeps its records once. A copy that is turned or scaled differently needs its own, and copies keep theirs
/// only within a budget, so that a forest takes memory for its trees and not for every one of them.
void keep_within_budget(const std::vector<Object>& objects, const std::vector<VertexRecords*>& records) {
  constexpr std::size_t kLeastBudget = 32 << 20;
  std::set<const ClusteredMesh*> meshes;
  std::set<const VertexRecords*> seen;
  std::vector<VertexRecords*> to_keep;
  std::vector<VertexRecords*> copies;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (seen.insert(records[i]).second)
      (meshes.insert(objects[i].clusters).second ? to_keep : copies).push_back(records[i]);
  }
  std::size_t budget = kLeastBudget;
  for (const VertexRecords* first : to_keep) budget += 2 * first->bytes();
  for (VertexRecords* copy : copies) {
    if (copy->bytes() > budget) {
      copy->forget();
    } else {
      budget -= copy->bytes();
      to_keep.push_back(copy);
    }
  }
  std::erase_if(to_keep, [](const VertexRecords* kept) { return kept->is_kept(); });
  parallel_for(static_cast<int>(to_keep.size()), [&](int i) { to_keep[i]->keep(); });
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
  std::vector<VertexRecords*> records_of_objects;
  for (Instance& instance : instances) {
    const glm::dmat4& m = instance.transform;
    const AttributeKey key = {
        instance.mesh,
        {m[0].x, m[0].y, m[0].z, m[1].x, m[1].y, m[1].z, m[2].x, m[2].y, m[2].z},
        normal_matrix,
        textures[instance.material].uv_sets,
        needs_tangents(materials[instance.material]) || textures[instance.material].shader_reads_tangents};
    Object& object =
        objects.emplace_back(Object{.instance = std::move(instance), .clusters = clusters[key.mesh].get()});
    describe(object, normal_matrix);
    object.bounds = object.clusters->bounds().through(object.instance.transform);
    records_of_objects.push_back(carry_over(old_records, records, key, *key.mesh, *object.clusters,
                                            glm::dmat3(object.instance.transform), normal_matrix, key.uv_sets,
                                            key.tangents)
                                     .first);
  }
  old_records.clear();
  keep_within_budget(objects, records_of_objects);
  for (std::size_t i = 0; i < objects.size(); ++i) objects[i].attributes = records_of_objects[i]->attributes();

  clusters_ = std::move(clusters);
  records_ = std::move(records);
  return objects;
}

}  // namespace tessera
