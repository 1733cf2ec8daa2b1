#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/loading/selection.hpp>
#include <tessera/scene/posing/deform.hpp>
#include <tessera/scene/posing/pose_cache.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

namespace tessera {
namespace {

/// A name selects every animation that has it, so that copies of a model move together.
std::vector<const Animation*> select_animations(const Scene& scene, const std::string& wanted) {
  std::vector<const Animation*> selected;
  std::vector<std::string> names;
  for (const Animation& animation : scene.animations) {
    if (wanted.empty() ? animation.plays_by_default : animation.name == wanted) selected.push_back(&animation);
    names.push_back(animation.name);
  }
  if (!selected.empty() || wanted.empty()) return selected;
  return {&scene.animations[select_by_name_or_number(names, wanted, "animation")]};
}

/// What the animations have changed, by node.
struct Motion {
  std::map<int, Trs> transforms;
  std::map<int, std::vector<float>> morph_weights;
};

Motion animate(const Scene& scene, const PoseOptions& options) {
  const std::vector<const Animation*> animations = select_animations(scene, options.animation);
  Motion motion;
  if (!options.time && options.animation.empty()) return motion;
  for (const Animation* animation : animations) {
    for (const AnimationChannel& channel : animation->channels) {
      const std::vector<double> v = channel.sample(options.time.value_or(0));
      const auto trs = [&]() -> Trs& {
        return motion.transforms.try_emplace(channel.node, scene.nodes[channel.node].trs).first->second;
      };
      switch (channel.property) {
        case AnimatedProperty::translation: trs().translation = {v[0], v[1], v[2]}; break;
        case AnimatedProperty::rotation: trs().rotation = {v[3], v[0], v[1], v[2]}; break;
        case AnimatedProperty::scale: trs().scale = {v[0], v[1], v[2]}; break;
        case AnimatedProperty::morph_weights: motion.morph_weights[channel.node].assign(v.begin(), v.end()); break;
      }
    }
  }
  return motion;
}

const glm::dmat4& checked(const glm::dmat4& transform, const Scene& scene, int node) {
  const char* fault = fault_of_transform(transform);
  if (fault == nullptr) return transform;
  throw DataError(
      fmt::format("node {} \"{}\" has a transform that {}", node, printable(scene.nodes[node].name), fault));
}

std::vector<glm::dmat4> world_transforms(const Scene& scene, const Motion& motion) {
  std::vector<glm::dmat4> world(scene.nodes.size());
  for (int i = 0; i < std::ssize(world); ++i) {
    const Node& node = scene.nodes[i];
    const auto moved = motion.transforms.find(i);
    const glm::dmat4 local = node.transform * (moved == motion.transforms.end() ? node.trs : moved->second).matrix();
    world[i] = checked(node.parent < 0 ? local : world[node.parent] * local, scene, i);
  }
  return world;
}

/// Where a skin puts its meshes: `frame` after `joint_matrices`.
struct PosedSkin {
  glm::dmat4 frame{1};
  std::vector<glm::dmat4> joint_matrices;
};

/// The frame takes the first joint's position, which keeps the float vertices small, and its mirroring, which decides
/// the winding.
PosedSkin pose_skin(const Skin& skin, const std::vector<glm::dmat4>& world) {
  const glm::dmat4& first = world[skin.joints.front().node];
  PosedSkin posed;
  posed.frame[3] = first[3];
  if (glm::determinant(first * skin.joints.front().inverse_bind) < 0) posed.frame[0].x = -1;
  const glm::dmat4 to_frame = glm::inverse(posed.frame);
  for (const Joint& joint : skin.joints) {
    posed.joint_matrices.push_back(to_frame * world[joint.node] * joint.inverse_bind);
  }
  return posed;
}

glm::dvec3 turned(const glm::dvec3& direction, const glm::dmat4& transform) {
  const glm::dvec3 result = transform * glm::dvec4(direction, 0);
  const double length = glm::length(result);
  return length > 0 ? result / length : direction;
}

void place_lights_and_cameras(const Scene& scene, const std::vector<glm::dmat4>& world, Pose& pose) {
  std::multimap<int, Camera> cameras;
  for (std::size_t i = 0; i < world.size(); ++i) {
    const Node& node = scene.nodes[i];
    if (node.light >= 0) {
      Light& light = pose.lights.emplace_back(scene.lights[node.light]);
      if (light.name.empty()) light.name = node.name;
      light.position = world[i] * glm::dvec4(light.position, 1);
      light.direction = turned(light.direction, world[i]);
    }
    if (node.camera >= 0) {
      Camera& camera = cameras.emplace(node.camera, scene.cameras[node.camera])->second;
      if (camera.name.empty()) camera.name = node.name;
      camera.eye = world[i] * glm::dvec4(camera.eye, 1);
      camera.forward = turned(camera.forward, world[i]);
      camera.up = turned(camera.up, world[i]);
    }
  }
  for (auto& [number, camera] : cameras) pose.cameras.push_back(std::move(camera));
}

std::optional<int> tangent_uv_set(const Material& material, const Mesh& mesh) {
  std::optional<int> set;
  if (material.anisotropy != 0) set = 0;
  // The last one decides.
  for (const Map map : {Map::anisotropy, Map::clearcoat_normal, Map::height, Map::normal}) {
    if (material.has(map)) set = material.map(map).uv_set;
  }
  const auto exists = [&](int number) { return number < std::ssize(mesh.uv_sets) && !mesh.uv_sets[number].empty(); };
  // As in sampling, a set that the mesh lacks falls back to its first.
  if (set && !exists(*set)) set = 0;
  return set && exists(*set) ? set : std::nullopt;
}

bool is_complete(const Mesh& mesh, const MeshOptions& options, std::optional<int> tangent_set) {
  if (mesh.topology != Topology::triangles) return true;
  if (mesh.normals.empty() || options.normals != NormalSource::automatic) return false;
  if (tangent_set && mesh.tangents.empty()) return false;
  return std::all_of(mesh.normals.begin(), mesh.normals.end(),
                     [](Float3 n) { return std::abs(n.x * n.x + n.y * n.y + n.z * n.z - 1) < 1e-5F; });
}

/// A mesh that some instances wait for.
struct MeshJob {
  int primitive = 0;
  std::optional<int> tangent_set;
  std::span<const float> morph_weights;  ///< Empty if all are 0.
  const PosedSkin* skin = nullptr;
  std::shared_ptr<const Mesh> result;

  bool is_rigid() const { return morph_weights.empty() && skin == nullptr; }
};

std::shared_ptr<const Mesh> make_mesh(const MeshJob& job, const Primitive& primitive, const MeshOptions& options) {
  validate_mesh(*primitive.mesh);
  if (job.is_rigid() && is_complete(*primitive.mesh, options, job.tangent_set)) return primitive.mesh;
  Mesh mesh = *primitive.mesh;
  if (!job.morph_weights.empty()) apply_morph(mesh, primitive.deformation->morph_targets, job.morph_weights);
  if (job.skin != nullptr) apply_skin(mesh, primitive.deformation->joint_sets, job.skin->joint_matrices);
  if (!job.is_rigid()) validate_mesh(mesh);
  return std::make_shared<Mesh>(complete_mesh(std::move(mesh), primitive.smoothing, options, job.tangent_set));
}

void run_job(MeshJob& job, const Scene& scene, const MeshOptions& options, PoseCache& cache) {
  const Primitive& primitive = scene.primitives[job.primitive];
  PoseCache::Entry& kept = cache.primitives[job.primitive];
  if (job.is_rigid() && kept.source == primitive.mesh && kept.options == options &&
      kept.tangent_uv_set == job.tangent_set) {
    job.result = kept.completed;
    return;
  }
  try {
    job.result = make_mesh(job, primitive, options);
  } catch (const DataError& error) {
    throw DataError(fmt::format("primitive {} \"{}\": {}", job.primitive, printable(primitive.name), error.what()));
  }
  if (job.is_rigid()) kept = {primitive.mesh, options, job.tangent_set, job.result};
}

/// Lists the instances of a pose, and the meshes that they need.
class InstanceList {
 public:
  InstanceList(const Scene& scene, const Motion& motion, const std::vector<glm::dmat4>& world, int variant)
      : scene_(scene), motion_(motion), world_(world), variant_(variant), rigid_jobs_(scene.primitives.size(), -1) {
    for (const Skin& skin : scene.skins) skins_.push_back(pose_skin(skin, world));
    for (int node = 0; node < std::ssize(scene.nodes); ++node) {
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
    std::span<const float> weights = scene_.nodes[node].morph_weights;
    if (const auto moved = motion_.morph_weights.find(node); moved != motion_.morph_weights.end())
      weights = moved->second;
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

    MeshJob job{primitive_index, tangent_uv_set(scene_.materials[material], *primitive.mesh)};
    if (primitive.deformation) {
      job.morph_weights = morph_weights(node_index, *primitive.deformation);
      if (node.skin >= 0 && !primitive.deformation->joint_sets.empty()) job.skin = &skins_[node.skin];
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
  std::vector<PosedSkin> skins_;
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
  const Motion motion = animate(scene, options);
  const std::vector<glm::dmat4> world = world_transforms(scene, motion);

  Pose pose;
  pose.instances = InstanceList(scene, motion, world, variant).finish(options.mesh, cache);
  place_lights_and_cameras(scene, world, pose);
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
