#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/probe.hpp>
#include <tessera/renderer/passes/vertex_lighting.hpp>

namespace tessera {
namespace {

/// Puts a draw's vertices or faces into a batch, in the place of fragments.
class PointSource {
 public:
  PointSource(const Draw& draw, const DrawConstants& constants, const View& view)
      : mesh_(*draw.mesh),
        constants_(constants),
        view_(view),
        relative_(translation(-view.eye) * draw.world_from_object),
        context_(*constants.context),
        // Textures are read as blurred as a typical triangle is large.
        uv_step_(1 / sqrt(to_float(std::max(mesh_.triangle_count(), 1)))) {
    // Relief lives between the vertices, where there is no lighting to show it.
    context_.material.maps &= ~(1U << static_cast<int>(Map::normal) | 1U << static_cast<int>(Map::clearcoat_normal));
    context_.material.height_group = nullptr;
    context_.surface.specular_aa = false;
  }

  const ShadingContext& context() const { return context_; }

  void put_vertex(Batch& batch, int i, int vertex, bool back) const {
    put(batch, i, position(vertex), xyz(record(vertex, 0)), back, [&](int at) { return record(vertex, at); });
  }

  /// A face is lit at its centroid, with its own normal.
  void put_face(Batch& batch, int i, const Cluster& cluster, int triangle, bool back) const {
    const int v[] = {mesh_.vertex(cluster, triangle, 0), mesh_.vertex(cluster, triangle, 1),
                     mesh_.vertex(cluster, triangle, 2)};
    const glm::dvec3 p[] = {position(v[0]), position(v[1]), position(v[2])};
    const glm::dvec3 normal = unit_or(glm::cross(p[1] - p[0], p[2] - p[0]), {0, 0, 1});
    put(batch, i, (p[0] + p[1] + p[2]) / 3.0, to_float3(constants_.mirrored ? -normal : normal), back,
        [&](int at) { return (record(v[0], at) + record(v[1], at) + record(v[2], at)) * (1.0F / 3); });
  }

 private:
  glm::dvec3 position(int vertex) const { return transformed(relative_, to_double(mesh_.position(vertex))); }
  Float4 record(int vertex, int at) const {
    const VertexAttributes& layout = constants_.attributes;
    std::int32_t place = vertex * layout.stride;
    const Float4* records =
        layout.records != nullptr ? layout.records : layout.source->work_out(*layout.source, &place, 1, 0);
    return records[place + at];
  }

  template <class Attribute>
  void put(Batch& batch, int i, const glm::dvec3& at, const Float3& normal, bool back, Attribute attribute) const {
    PointColumns& point = batch.point;
    const VertexAttributes& layout = constants_.attributes;
    batch.object = constants_.object;
    store(point.position, i, to_float3(at));
    store(point.view, i,
          to_float3(view_.projection == Projection::perspective ? unit_or(-at, -view_.forward) : -view_.forward));
    store(point.normal, i, normal);
    store(point.side, i, back ? -1.0F : 1.0F);
    if (layout.tangent_at != 0) store(point.tangent, i, attribute(layout.tangent_at));
    if (layout.color_at != 0) store(point.color, i, attribute(layout.color_at));
    for (int slot = 0; slot < layout.uv_slots; ++slot) {
      store(point.uv[slot].uv, i, xy(attribute(layout.uv_at + slot)));
      store(point.uv[slot].ddx, i, Float2{uv_step_, 0});
      store(point.uv[slot].ddy, i, Float2{0, uv_step_});
    }
  }

  const ClusteredMesh& mesh_;
  const DrawConstants& constants_;
  const View& view_;
  glm::dmat4 relative_;
  ShadingContext context_;
  float uv_step_;
};

void light_cluster(const PointSource& source, const Cluster& cluster, bool flat, bool back, Batch& batch, Isa isa,
                   Float4* records) {
  const int begin = flat ? cluster.first_triangle : cluster.first_vertex;
  const int end = begin + (flat ? cluster.triangle_count : cluster.vertex_count);
  for (int first = begin; first < end; first += kBatchSize) {
    const int count = std::min(end - first, kBatchSize);
    batch.count = (count + kMaxLanes - 1) & -kMaxLanes;
    for (int i = 0; i < batch.count; ++i) {
      const int point = first + std::min(i, count - 1);
      flat ? source.put_face(batch, i, cluster, point, back) : source.put_vertex(batch, i, point, back);
    }
    kernels<FrameKernels>(isa).light_points(batch, source.context(), nullptr);
    for (int i = 0; i < count; ++i) {
      records[2L * (first + i)] = with_w(load<float>(batch.reflected.diffuse, i), 0.0F);
      records[2L * (first + i) + 1] = with_w(load<float>(batch.reflected.specular, i), 0.0F);
    }
  }
}

}  // namespace

std::span<const VertexLight> VertexLighting::light(const DrawList& list, const View& view, ShadingRate rate,
                                                   TileWorkers& workers, Isa isa) {
  const bool flat = rate == ShadingRate::flat;
  std::size_t total = 0;
  tasks_.clear();
  lights_.assign(list.draws().size(), {});
  for (int index = 0; index < static_cast<int>(list.draws().size()); ++index) {
    const Draw& draw = list.draws()[index];
    if (list.constants()[index].context->brdf == Brdf::unlit) continue;
    for (int c = 0; c < static_cast<int>(draw.mesh->clusters().size()); ++c) tasks_.push_back({index, c, total});
    const int per_side = 2 * (flat ? draw.mesh->triangle_count() : draw.mesh->vertex_count());
    lights_[index].back_records = draw.faces == Faces::both ? per_side : 0;
    total += per_side + lights_[index].back_records;
  }
  records_.reserve(total);
  for (const Task& task : tasks_) lights_[task.draw].records = &records_[task.first_record];

  parallel_for(static_cast<int>(tasks_.size()), [&](int i) {
    const Task& task = tasks_[i];
    const Draw& draw = list.draws()[task.draw];
    const PointSource source(draw, list.constants()[task.draw], view);
    for (const bool back : {false, true}) {
      if (draw.faces == (back ? Faces::front : Faces::back)) continue;
      light_cluster(source, draw.mesh->clusters()[task.cluster], flat, back, workers.workspace().batch, isa,
                    &records_[task.first_record + (back ? lights_[task.draw].back_records : 0)]);
    }
  });
  return lights_;
}

void VertexLighting::retell(const Draw& draw, const DrawConstants& constants, int triangle, bool back, const View& view,
                            ShadingRate rate, Batch& batch, Recorder& recorder) {
  const PointSource source(draw, constants, view);
  const Cluster& cluster = draw.mesh->cluster_of(triangle);
  const RecordingProbe probe(&recorder);
  const bool flat = rate == ShadingRate::flat;
  batch.count = 1;
  for (int corner = 0; corner < (flat ? 1 : 3); ++corner) {
    flat ? source.put_face(batch, 0, cluster, triangle, back)
         : source.put_vertex(batch, 0, draw.mesh->vertex(cluster, triangle, corner), back);
    probe.stage(flat ? "face" : "vertex", flat ? -1 : corner);
    probe.note("position-from-eye", load<float>(batch.point.position, 0));
    probe.note("to-eye", load<float>(batch.point.view, 0));
    recording_kernels().light_points(batch, source.context(), &recorder);
    probe.stage(flat ? "face-light" : "vertex-light", flat ? -1 : corner);
    probe.note("diffuse-light", load<float>(batch.reflected.diffuse, 0));
    probe.note("specular-light", load<float>(batch.reflected.specular, 0));
  }
}

}  // namespace tessera
