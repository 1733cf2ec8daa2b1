#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>
#include <tessera/renderer/prepare/shader_meshes.hpp>
#include <tessera/renderer/tile/frame.hpp>
#include <tessera/scene/preparation/tangents.hpp>

namespace tessera {
namespace {

/// Each copy of a mesh moves in its own way, and so takes memory of its own.
constexpr std::size_t kMostMovedVertices = 20'000'000;

/// The set that a shader's `uv` comes from, or -1 if the mesh has none.
int shader_uv_set(const Mesh& mesh, const MaterialTextures& textures) {
  for (const int set : {textures.uv_sets.empty() ? 0 : textures.uv_sets[0], 0}) {
    if (set < std::ssize(mesh.uv_sets) && !mesh.uv_sets[set].empty()) return set;
  }
  return -1;
}

/// Takes an instance's vertices into the world, through its vertex function, and back.
class VertexMover {
 public:
  VertexMover(const Instance& instance, const ShaderMeshes::Wardrobe& wardrobe)
      : mesh_(*instance.mesh),
        transform_(instance.transform),
        demands_(wardrobe.demands[instance.material]),
        uv_set_(shader_uv_set(mesh_, wardrobe.textures[instance.material])) {
    const glm::dmat3 linear(transform_);
    const double determinant = glm::determinant(linear);
    for_normals_ = cofactors_of(linear) * (determinant < 0 ? -1.0 : 1.0);
    // A mesh that is squashed flat cannot be moved out of its plane, and so stays.
    inverse_ = determinant == 0 ? glm::dmat3(0) : glm::transpose(cofactors_of(linear)) / determinant;

    const MaterialTextures& textures = wardrobe.textures[instance.material];
    context_.shader_parameters = demands_.parameters.data();
    context_.unpainted.color_is_weighted = textures.color_is_weighted;
    context_.unpainted.groups = textures.groups.data();
    context_.unpainted.group_count = static_cast<int>(textures.groups.size());
    context_.heights = textures.height ? &*textures.height : nullptr;
    context_.time = wardrobe.time;
  }

  /// Runs the function on `count` vertices from `first` on, and leaves them in the batch.
  void run(const ShaderCode* CustomShader::*code, std::size_t first, int count, Batch& batch,
           Recorder* recorder) const {
    batch.count = recorder != nullptr ? count : (count + kMaxLanes - 1) & -kMaxLanes;
    for (int i = 0; i < batch.count; ++i) {
      const std::size_t vertex = first + std::min(i, count - 1);
      store(batch.point.position, i, world_position(vertex));
      store(batch.point.normal, i, world_normal(vertex));
      store(batch.point.uv[0].uv, i, uv_set_ < 0 ? Float2{0, 0} : mesh_.uv_sets[uv_set_][vertex]);
    }
    (demands_.mover->*code)->move_vertices(batch, context_, recorder);
  }

  /// Only the change goes back into the mesh, so what the function leaves alone keeps its bits.
  void write_back(const Batch& batch, std::size_t first, int count, Mesh& moved) const {
    for (int i = 0; i < count; ++i) {
      const std::size_t vertex = first + i;
      const glm::dvec3 step = to_double(load<float>(batch.point.position, i)) - to_double(world_position(vertex));
      const Float3 position = to_float3(to_double(mesh_.positions[vertex]) + inverse_ * step);
      const Float3 normal = load<float>(batch.point.normal, i);
      if (!std::isfinite(dot(position, Float3{}) + dot(normal, Float3{}))) {
        throw DataError(
            fmt::format("the shader {} gives a vertex a position or normal that is not finite; look for a "
                        "division by a parameter that is 0",
                        printable(demands_.mover->name)));
      }
      moved.positions[vertex] = position;
      if (mesh_.normals.empty() || normal == world_normal(vertex)) continue;
      const glm::dvec3 in_mesh = glm::transpose(glm::dmat3(transform_)) * to_double(normal);
      moved.normals[vertex] = to_float3(unit_or(in_mesh, to_double(mesh_.normals[vertex])));
    }
  }

 private:
  Float3 world_position(std::size_t vertex) const {
    return to_float3(transformed(transform_, to_double(mesh_.positions[vertex])));
  }
  Float3 world_normal(std::size_t vertex) const {
    if (mesh_.normals.empty()) return {0, 0, 0};
    return to_float3(unit_or(for_normals_ * to_double(mesh_.normals[vertex]), {0, 0, 1}));
  }

  const Mesh& mesh_;
  glm::dmat4 transform_;
  glm::dmat3 for_normals_{}, inverse_{};
  const ShaderDemands& demands_;
  int uv_set_;
  ShadingContext context_{};
};

std::shared_ptr<const Mesh> moved_mesh(const Instance& instance, const ShaderMeshes::Wardrobe& wardrobe, Isa isa) {
  const VertexMover mover(instance, wardrobe);
  const auto moved = std::make_shared<Mesh>(*instance.mesh);
  const std::size_t vertices = moved->positions.size();
  parallel_for(static_cast<int>((vertices + kBatchSize - 1) / kBatchSize), [&](int number) {
    const std::size_t first = static_cast<std::size_t>(number) * kBatchSize;
    const int count = static_cast<int>(std::min<std::size_t>(vertices - first, kBatchSize));
    Batch batch;
    mover.run(kernels<FrameKernels>(isa).custom_code, first, count, batch, nullptr);
    mover.write_back(batch, first, count, *moved);
  });
  return moved;
}

}  // namespace

void ShaderMeshes::apply(std::vector<Instance>& instances, const Wardrobe& wardrobe, Isa isa) {
  add_tangents(instances, wardrobe);
  unmoved_.clear();
  std::vector<Instance*> to_move;
  std::size_t vertices = 0;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (wardrobe.demands[instances[i].material].mover == nullptr) continue;
    vertices += instances[i].mesh->positions.size();
    if (vertices > kMostMovedVertices) {
      throw LimitError(fmt::format("a shader can move at most {} vertices, copies included", kMostMovedVertices));
    }
    unmoved_[i] = instances[i];
    to_move.push_back(&instances[i]);
  }
  parallel_for(static_cast<int>(to_move.size()),
               [&](int i) { to_move[i]->mesh = moved_mesh(*to_move[i], wardrobe, isa); });
}

void ShaderMeshes::add_tangents(std::vector<Instance>& instances, const Wardrobe& wardrobe) {
  auto old = std::exchange(with_tangents_, {});
  for (Instance& instance : instances) {
    const Mesh& mesh = *instance.mesh;
    if (!wardrobe.demands[instance.material].tangents || mesh.topology != Topology::triangles) continue;
    const int uv_set = shader_uv_set(mesh, wardrobe.textures[instance.material]);
    if (uv_set < 0 || !mesh.tangents.empty()) continue;
    with_tangents_.insert(old.extract({instance.mesh, uv_set}));
    std::shared_ptr<const Mesh>& completed = with_tangents_[{instance.mesh, uv_set}];
    if (!completed) {
      Mesh copy = mesh;
      preparation::complete_tangents(copy, uv_set, {});
      completed = std::make_shared<const Mesh>(std::move(copy));
    }
    instance.mesh = completed;
  }
}

void ShaderMeshes::retell(std::size_t instance, std::uint32_t vertex, const Wardrobe& wardrobe,
                          Recorder& recorder) const {
  if (!unmoved_.contains(instance)) return;
  Batch batch;
  VertexMover(unmoved_.at(instance), wardrobe).run(&CustomShader::recording, vertex, 1, batch, &recorder);
}

}  // namespace tessera
