#include <algorithm>
#include <utility>

#include <glm/matrix.hpp>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/prepare/vertex_records.hpp>

namespace tessera {
namespace {

/// A normal, a tangent, a colour and the UV sets.
constexpr int kMostRecords = 3 + kUvSlots;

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

}  // namespace

/// Normals go by the inverse transpose. The cofactor matrix times the determinant's sign points the same way, and
/// survives a zero scale.
glm::dmat3 normal_transform(const glm::dmat3& linear, NormalMatrix kind) {
  if (kind == NormalMatrix::model) return linear;
  const glm::dmat3 cofactor = cofactors_of(linear);
  return kind == NormalMatrix::inverse_transpose && glm::determinant(linear) < 0 ? -cofactor : cofactor;
}

VertexRecords::VertexRecords(const Mesh& mesh, const ClusteredMesh& clusters, const glm::dmat3& linear,
                             NormalMatrix normal_matrix, std::vector<int> uv_sets, bool tangents)
    : RecordSource{work_out_vertices},
      mesh_(mesh),
      clusters_(clusters),
      linear_(linear),
      for_normals_(normal_transform(linear, normal_matrix)),
      mirrored_(glm::determinant(linear) < 0),
      uv_sets_(std::move(uv_sets)),
      layout_(lay_out(mesh, uv_sets_.size(), tangents)) {}

/// Each normal is made unit length here: after an uneven scale, a long one would dominate the interpolation.
void VertexRecords::fill(int cluster_vertex, Float4* record) const {
  const std::uint32_t vertex = clusters_.sources()[cluster_vertex];
  const glm::dvec3 normal = mesh_.normals.empty() ? glm::dvec3(0) : to_double(mesh_.normals[vertex]);
  record[0] = to_float4(unit_or(for_normals_ * normal, {0, 0, 1}), 0);
  if (layout_.tangent_at != 0) {
    const Float4 tangent = mesh_.tangents.empty() ? Float4{0, 0, 0, 1} : mesh_.tangents[vertex];
    record[layout_.tangent_at] =
        to_float4(unit_or(linear_ * glm::dvec3(tangent.x, tangent.y, tangent.z), glm::dvec3(0)),
                  (tangent.w < 0) != mirrored_ ? -1 : 1);
  }
  for (std::size_t slot = 0; slot < uv_sets_.size(); ++slot) {
    const Float2 uv = uv_of(mesh_, uv_sets_[slot], vertex);
    record[layout_.uv_at + slot] = {uv.x, uv.y, 0, 0};
  }
  if (layout_.color_at != 0) record[layout_.color_at] = mesh_.colors[vertex];
}

void VertexRecords::keep() {
  constexpr int kVerticesPerTask = 8192;
  const int count = clusters_.vertex_count();
  Buffer<Float4> records(record_count());
  parallel_for((count + kVerticesPerTask - 1) / kVerticesPerTask, [&](int task) {
    for (int i = task * kVerticesPerTask; i < std::min(count, (task + 1) * kVerticesPerTask); ++i) {
      fill(i, &records[static_cast<std::size_t>(i) * layout_.stride]);
    }
  });
  kept_ = std::move(records);
}

const Float4* VertexRecords::work_out_vertices(const RecordSource& source, std::int32_t* places, int count, int slot) {
  thread_local Buffer<Float4> scratch(std::size_t{kRecordSlots} * kMostRecords);
  const auto& self = static_cast<const VertexRecords&>(source);
  const int stride = self.layout_.stride;
  for (std::int32_t i = 0, last = -1, free = slot * stride; i < count; ++i) {
    if (std::exchange(last, places[i]) == places[i]) {
      places[i] = places[i - 1];
    } else {
      self.fill(places[i] / stride, &scratch[free]);
      places[i] = std::exchange(free, free + stride);
    }
  }
  return scratch.data();
}

VertexAttributes VertexRecords::attributes() const {
  VertexAttributes attributes = layout_;
  attributes.records = kept_.data();
  attributes.source = this;
  return attributes;
}

}  // namespace tessera
