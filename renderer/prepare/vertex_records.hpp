#pragma once

#include <vector>

#include <tessera/core/platform/buffer.hpp>
#include <tessera/rasterizer/geometry/clustered_mesh.hpp>
#include <tessera/renderer/settings.hpp>
#include <tessera/renderer/tile/frame.hpp>

namespace tessera {

/// What a mesh's normals are multiplied by, when its positions are by `linear`.
glm::dmat3 normal_transform(const glm::dmat3& linear, NormalMatrix kind);

/// The attributes of a mesh's cluster vertices, turned into world space. They are either kept, or worked out for each
/// batch that shows them, with the same bits.
class VertexRecords : RecordSource {
 public:
  /// The mesh and its clusters must outlive this.
  VertexRecords(const Mesh& mesh, const ClusteredMesh& clusters, const glm::dmat3& linear, NormalMatrix normal_matrix,
                std::vector<int> uv_sets, bool tangents);

  /// What keeping them takes.
  std::size_t bytes() const { return record_count() * sizeof(Float4); }
  bool is_kept() const { return kept_.size() > 0; }
  void keep();
  void forget() { kept_ = {}; }
  VertexAttributes attributes() const;

 private:
  static const Float4* work_out_vertices(const RecordSource& source, std::int32_t* places, int count, int slot);
  std::size_t record_count() const { return static_cast<std::size_t>(clusters_.vertex_count()) * layout_.stride; }
  void fill(int cluster_vertex, Float4* record) const;

  const Mesh& mesh_;
  const ClusteredMesh& clusters_;
  glm::dmat3 linear_, for_normals_;
  bool mirrored_;
  std::vector<int> uv_sets_;
  VertexAttributes layout_;
  Buffer<Float4> kept_;
};

}  // namespace tessera
