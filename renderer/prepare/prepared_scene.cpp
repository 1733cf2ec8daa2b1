#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/prepare/contexts.hpp>
#include <tessera/renderer/prepare/prepared_scene.hpp>
#include <tessera/renderer/prepare/strokes.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/shading/inputs/validation.hpp>

namespace tessera {
namespace {

/// Exact, for framing: the box of a turned box can be much larger than the mesh.
Box vertex_bounds(const Instance& instance) {
  Box box;
  for (const std::uint32_t index : instance.mesh->indices) {
    box.add(transformed(instance.transform, to_double(instance.mesh->positions[index])));
  }
  return box;
}

bool keeps_axes(const glm::dmat4& m) {
  const auto axes_touched = [&](int c) { return int{m[c].x != 0} + int{m[c].y != 0} + int{m[c].z != 0}; };
  return axes_touched(0) <= 1 && axes_touched(1) <= 1 && axes_touched(2) <= 1;
}

Instance ground_under(const Box& scene, int material) {
  const double radius = scene.radius();
  glm::dmat4 transform = translation({scene.centre().x, scene.low.y - radius * 1e-4, scene.centre().z});
  for (int axis = 0; axis < 3; ++axis) transform[axis][axis] = radius * 200;
  return {std::make_shared<const Mesh>(make_plane(1)), transform, -1, -1, material};
}

}  // namespace

PreparedScene::PreparedScene(Scene scene) : source_(std::move(scene)) { validate_scene(source_); }

void PreparedScene::set_material(int index, const Material& material) {
  if (index < 0 || static_cast<std::size_t>(index) >= source_.materials.size()) {
    throw DataError(fmt::format("there is no material {}: the scene has {}", index, source_.materials.size()));
  }
  validate_material(material);
  if (source_.materials[index] != material) source_.source = {};
  source_.materials[index] = material;
  key_.reset();
}

void PreparedScene::set_transform(int node, const glm::dmat4& transform) {
  if (node < 0 || node >= std::ssize(source_.nodes)) {
    throw DataError(fmt::format("there is no node {}: the scene has {}", node, source_.nodes.size()));
  }
  Node& moved = source_.nodes[node];
  if (const char* fault = fault_of_transform(transform)) {
    throw DataError(fmt::format("the transform for node {} \"{}\" {}", node, printable(moved.name), fault));
  }
  if (moved.transform != transform) source_.source = {};
  moved.transform = transform;
  key_.reset();
}

void PreparedScene::update(const Settings& settings) {
  const Key key = {settings.material,
                   {.filter = settings.texture.filter,
                    .normal_compression = settings.texture.normal_compression,
                    .decode_colors = settings.display.lighting_space == ColorSpace::linear,
                    .decode_data = settings.texture.data_maps == ColorSpace::srgb},
                   settings.pose,
                   settings.ground,
                   settings.normal_matrix,
                   has_surface_function(settings)};
  if (key_ == key) return;
  // Without a key, a step that throws makes the next call start over.
  const std::optional<Key> old = std::exchange(key_, std::nullopt);
  ++revision_;

  if (!old || old->overrides != key.overrides) overridden_ = overrider_.apply(source_, key.overrides);
  pose_ = pose_scene(overridden_, key.pose, pose_cache_);
  add_extra_materials();
  textures_ = texture_store_.pack(materials_, key.textures);
  for (MaterialTextures& textures : textures_) {
    if (key.always_uvs && textures.uv_sets.empty()) textures.uv_sets = {0};
  }
  prepare_objects(key);
  key_ = key;
}

void PreparedScene::add_extra_materials() {
  // A material that nothing wears in this pose needs no texels.
  std::vector<bool> worn(overridden_.materials.size());
  source_materials_.clear();
  for (const Instance& instance : pose_.instances) {
    worn[instance.material] = true;
    source_materials_.push_back(instance.material);
  }
  materials_ = overridden_.materials;
  for (std::size_t i = 0; i < worn.size(); ++i) {
    if (!worn[i]) materials_[i].maps = {};
    if (materials_[i].workflow == Workflow::unlit) materials_[i].emissive = {0, 0, 0};  // As KHR_materials_unlit says.
  }
  materials_.push_back({.name = "ground", .base_color = {0.4F, 0.4F, 0.4F}, .roughness = 0.9F});

  // glTF draws points and lines that have no normals unlit, but with their emission.
  std::map<int, int> unlit_twins;
  for (Instance& instance : pose_.instances) {
    if (instance.mesh->topology == Topology::triangles || !instance.mesh->normals.empty()) continue;
    const auto [twin, is_new] = unlit_twins.try_emplace(instance.material, static_cast<int>(materials_.size()));
    if (is_new) materials_.emplace_back(Material(materials_[instance.material])).workflow = Workflow::unlit;
    instance.material = twin->second;
  }
}

void PreparedScene::prepare_objects(const Key& key) {
  std::vector<Instance> instances = pose_.instances;
  const auto nothing = std::make_shared<const Mesh>();
  strokes_.clear();
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (!is_stroke(i)) continue;
    strokes_.push_back(i);
    instances[i].mesh = nothing;
  }
  const int ground_material = static_cast<int>(overridden_.materials.size());
  if (key.ground) instances.push_back(ground_under({glm::dvec3(-1), glm::dvec3(1)}, ground_material));
  objects_ = geometry_.prepare(std::move(instances), materials_, textures_, key.normal_matrix);

  parallel_for(static_cast<int>(pose_.instances.size()), [&](int i) {
    const Instance& instance = pose_.instances[i];
    if (is_stroke(i) || !keeps_axes(instance.transform)) objects_[i].bounds = vertex_bounds(instance);
  });
  bounds_ = {};
  for (std::size_t i = 0; i < pose_.instances.size(); ++i) bounds_.add(objects_[i].bounds);
  bounds_with_ground_ = bounds_;
  if (key.ground && !bounds_.empty()) {
    // Only its place and size change, which its attributes do not depend on.
    Object& ground = objects_.back();
    ground.instance.transform = ground_under(bounds_, ground_material).transform;
    ground.bounds = ground.clusters->bounds().through(ground.instance.transform);
    bounds_with_ground_.add(ground.bounds);
  }
}

void PreparedScene::update_strokes(const View& view, const Settings& settings) {
  if (strokes_.empty()) return;
  std::vector<Instance> instances(strokes_.size());
  parallel_for(static_cast<int>(strokes_.size()),
               [&](int i) { instances[i] = stroke(pose_.instances[strokes_[i]], view, settings.line_width); });
  std::vector<Object> stroked =
      stroke_geometry_.prepare(std::move(instances), materials_, textures_, settings.normal_matrix);
  for (std::size_t i = 0; i < strokes_.size(); ++i) objects_[strokes_[i]] = std::move(stroked[i]);
}

}  // namespace tessera
