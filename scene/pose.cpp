#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/loading/selection.hpp>
#include <tessera/scene/posing/deform.hpp>
#include <tessera/scene/posing/motion.hpp>
#include <tessera/scene/posing/pose_cache.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

namespace tessera {
namespace {

const glm::dmat4& checked(const glm::dmat4& transform, const Scene& scene, int node) {
  const char* fault = fault_of_transform(transform);
  if (fault == nullptr) return transform;
  throw DataError(
      fmt::format("node {} \"{}\" has a transform that {}", node, printable(scene.nodes[node].name), fault));
}

/// A quarter turn about X takes +Z to +Y, and the front of such a model, -Y, to +Z.
glm::dmat4 upright(const glm::dmat4& root, ModelUp up) {
  return up == ModelUp::y ? root : glm::dmat4(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)) * root;
}

std::vector<glm::dmat4> world_transforms(const Scene& scene, const Motion& motion, ModelUp up) {
  std::vector<glm::dmat4> world(scene.nodes.size());
  for (int i = 0; i < std::ssize(world); ++i) {
    const Node& node = scene.nodes[i];
    const glm::dmat4 local = node.transform * moved_or(motion.transforms, i, node.trs).matrix();
    world[i] = checked(node.parent < 0 ? upright(local, up) : world[node.parent] * local, scene, i);
  }
  return world;
}

/// By node: whether it and all its ancestors are visible.
std::vector<bool> find_shown(const Scene& scene, const Motion& motion) {
  std::vector<bool> shown(scene.nodes.size());
  for (int i = 0; i < std::ssize(shown); ++i) {
    const Node& node = scene.nodes[i];
    shown[i] = moved_or(motion.visible, i, node.visible) && (node.parent < 0 || shown[node.parent]);
  }
  return shown;
}

glm::dvec3 turned(const glm::dvec3& direction, const glm::dmat4& transform) {
  const glm::dvec3 result = transform * glm::dvec4(direction, 0);
  const double length = glm::length(result);
  return length > 0 ? result / length : direction;
}

void place_lights_and_cameras(const Scene& scene, const Motion& motion, const std::vector<glm::dmat4>& world,
                              const std::vector<bool>& shown, Pose& pose) {
  std::multimap<int, Camera> cameras;
  for (std::size_t i = 0; i < world.size(); ++i) {
    const Node& node = scene.nodes[i];
    if (node.light >= 0 && shown[i]) {
      Light& light = pose.lights.emplace_back(moved_or(motion.lights, node.light, scene.lights[node.light]));
      if (light.name.empty()) light.name = node.name;
      light.position = world[i] * glm::dvec4(light.position, 1);
      light.direction = turned(light.direction, world[i]);
    }
    if (node.camera >= 0) {
      Camera& camera =
          cameras.emplace(node.camera, moved_or(motion.cameras, node.camera, scene.cameras[node.camera]))->second;
      if (camera.name.empty()) camera.name = node.name;
      camera.eye = world[i] * glm::dvec4(camera.eye, 1);
      camera.forward = turned(camera.forward, world[i]);
      camera.up = turned(camera.up, world[i]);
    }
  }
  for (auto& [number, camera] : cameras) pose.cameras.push_back(std::move(camera));
}

bool is_complete(const Mesh& mesh, const MeshOptions& options, const TangentSource& tangents) {
  if (mesh.topology != Topology::triangles) return true;
  if (mesh.normals.empty() || options.normals != NormalSource::automatic) return false;
  const auto is_missing = [](const Float4& tangent) { return tangent == Float4{}; };
  if (tangents.uv_set && (mesh.tangents.empty() || std::ranges::any_of(mesh.tangents, is_missing))) return false;
  return std::all_of(mesh.normals.begin(), mesh.normals.end(),
                     [](Float3 n) { return std::abs(n.x * n.x + n.y * n.y + n.z * n.z - 1) < 1e-5F; });
}

/// A mesh that some instances wait for.
struct MeshJob {
  int primitive = 0;
  TangentSource tangents;
  std::span<const float> morph_weights;  ///< Empty if all are 0.
  const PosedSkin* skin = nullptr;
  std::shared_ptr<const Mesh> result;

  bool is_rigid() const { return morph_weights.empty() && skin == nullptr; }
};

std::shared_ptr<const Mesh> make_mesh(const MeshJob& job, const Primitive& primitive, const MeshOptions& options) {
  validate_mesh(*primitive.mesh);
  if (job.is_rigid() && is_complete(*primitive.mesh, options, job.tangents)) return primitive.mesh;
  Mesh mesh = *primitive.mesh;
  if (!job.morph_weights.empty()) apply_morph(mesh, primitive.deformation->morph_targets, job.morph_weights);
  if (job.skin != nullptr) apply_skin(mesh, primitive.deformation->joint_sets, job.skin->joint_matrices);
  if (!job.is_rigid()) validate_mesh(mesh);
  return std::make_shared<Mesh>(
      complete_mesh(std::move(mesh), primitive.smoothing, options, job.tangents.uv_set, job.tangents.transform));
}

void run_job(MeshJob& job, const Scene& scene, const MeshOptions& options, PoseCache& cache) {
  const Primitive& primitive = scene.primitives[job.primitive];
  PoseCache::Entry& kept = cache.primitives[job.primitive];
  if (job.is_rigid() && kept.source == primitive.mesh && kept.options == options && kept.tangents == job.tangents) {
    job.result = kept.completed;
    return;
  }
  try {
    job.result = make_mesh(job, primitive, options);
  } catch (const DataError& error) {
    throw DataError(fmt::format("primitive {} \"{}\": {}", job.primitive, printable(primitive.name), error.what()));
  }
  if (job.is_rigid()) kept = {primitive.mesh, options, job.tangents, job.result};
}

/// Lists the instances of a pose, and the meshes that they need.
class InstanceList {
 public:
  InstanceList(const Scene& scene, const Motion& motion, const std::vector<glm::dmat4>& world,
               const std::vector<bool>& shown, int variant)
      : scene_(scene), motion_(motion), world_(world), variant_(variant), rigid_jobs_(scene.primitives.size(), -1) {
    for (const Skin& skin : scene.skins) skins_.push_back(pose_skin(skin, world));
    for (int node = 0; node < std::ssize(scene.nodes); ++node) {
      if (!shown[node]) continue;
      for (const int primitive : scene.nodes[node].primitives) add(node, primitive);
    }
  }

  std::vector<Instance> finish(const MeshOptions& options, PoseCache& cache) {
    cache.primitives.resize(scene_.primitives.size());
    parallel_for(static_cast<int>(jobs_.size()), [&](int i) { run_job(jobs_[i], scene_, options, cache); });
    for (std::size_t i = 0; i < instances_.size(); ++i) instances_[i].mesh = jobs_[instance_jobs_[i]].result;
    return std::move(instances_);
  }

 private:
  std::span<const float> morph_weights(int node, const Deformation& deformation) const {
    std::span<const float> weights = moved_or(motion_.morph_weights, node, scene_.nodes[node].morph_weights);
    if (weights.empty()) weights = deformation.morph_weights;
    const bool at_rest = std::all_of(weights.begin(), weights.end(), [](float weight) { return weight == 0; });
    return at_rest ? std::span<const float>() : weights;
  }

  int enlist(const MeshJob& job) {
    int& rigid = rigid_jobs_[job.primitive];
    if (job.is_rigid() && rigid >= 0) return rigid;
    const int number = static_cast<int>(jobs_.size());
    if (job.is_rigid()) rigid = number;
    jobs_.push_back(job);
    return number;
  }

  void add(int node_index, int primitive_index) {
    const Node& node = scene_.nodes[node_index];
    const Primitive& primitive = scene_.primitives[primitive_index];
    if (primitive.mesh->indices.empty()) return;
    const auto worn = primitive.variant_materials.find(variant_);
    const int material = worn == primitive.variant_materials.end() ? primitive.material : worn->second;
    const Material& look = moved_or(motion_.materials, material, scene_.materials[material]);

    MeshJob job{primitive_index, tangent_source(look, *primitive.mesh)};
    if (primitive.deformation) {
      job.morph_weights = morph_weights(node_index, *primitive.deformation);
      if (node.skin >= 0 && !primitive.deformation->joint_sets.empty()) job.skin = &skins_[node.skin];
      if (job.skin != nullptr && look.transmission > 0 && look.thickness > 0) {
        job.skin = &skins_.emplace_back(with_scale_in_frame(*job.skin, primitive.deformation->joint_sets));
      }
    }
    const int job_index = enlist(job);
    const auto place = [&](const glm::dmat4& copy) {
      const glm::dmat4 transform = job.skin != nullptr ? copy * job.skin->frame : world_[node_index] * copy;
      instances_.push_back({nullptr, checked(transform, scene_, node_index), node_index, primitive_index, material});
      instance_jobs_.push_back(job_index);
    };
    if (node.copies.empty()) place(glm::dmat4(1));
    for (const glm::dmat4& copy : node.copies) place(copy);
  }

  const Scene& scene_;
  const Motion& motion_;
  const std::vector<glm::dmat4>& world_;
  int variant_;
  std::deque<PosedSkin> skins_;  ///< The scene's, and then those of volumes. Jobs point at them.
  std::vector<MeshJob> jobs_;
  std::vector<int> rigid_jobs_;  ///< By primitive.
  std::vector<Instance> instances_;
  std::vector<int> instance_jobs_;
};

}  // namespace

Pose pose_scene(const Scene& scene, const PoseOptions& options, PoseCache& cache) {
  const StandardFloatEnvironment environment;
  validate_scene(scene);
  const int variant =
      options.variant.empty() ? -1 : select_by_name_or_number(scene.variants, options.variant, "variant");
  Motion motion = animate(scene, options);
  const std::vector<glm::dmat4> world = world_transforms(scene, motion, options.model_up);
  const std::vector<bool> shown = find_shown(scene, motion);

  Pose pose;
  pose.instances = InstanceList(scene, motion, world, shown, variant).finish(options.mesh, cache);
  place_lights_and_cameras(scene, motion, world, shown, pose);
  pose.materials = std::move(motion.materials);
  return pose;
}

Pose pose_scene(const Scene& scene, const PoseOptions& options) {
  PoseCache cache;
  return pose_scene(scene, options, cache);
}

double animation_duration(const Scene& scene, const std::string& animation) {
  double duration = 0;
  for (const Animation* selected : select_animations(scene, animation))
    duration = std::max(duration, selected->duration());
  return duration;
}

}  // namespace tessera
