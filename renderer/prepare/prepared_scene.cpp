#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <glm/vector_relational.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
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

/// The same, quickly. A cluster whose sphere lies inside the box so far cannot widen it, and a first round over the
/// clusters' first vertices makes that most of them.
Box vertex_bounds(const ClusteredMesh& mesh, const glm::dmat4& transform) {
  const auto place = [&](const Float3& position) { return transformed(transform, to_double(position)); };
  const glm::dmat3 rows = glm::transpose(glm::dmat3(transform));
  const glm::dvec3 stretch = {glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])};
  Box box;
  for (const Cluster& cluster : mesh.clusters()) box.add(place(mesh.position(cluster.first_vertex)));
  for (const Cluster& cluster : mesh.clusters()) {
    const glm::dvec3 centre = place(cluster.centre);
    const glm::dvec3 reach = stretch * double{cluster.radius} + glm::abs(centre) * 1e-12;
    if (glm::all(glm::greaterThan(centre - reach, box.low)) && glm::all(glm::lessThan(centre + reach, box.high)))
      continue;
    for (int i = 0; i < cluster.vertex_count; ++i) box.add(place(mesh.position(cluster.first_vertex + i)));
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

/// Whether a mesh gets the same tangents under both materials.
bool have_same_tangents(const Material& a, const Material& b) {
  const auto lies_alike = [&](Map map) {
    return a.has(map) == b.has(map) &&
           (!a.has(map) || (a.map(map).uv_set == b.map(map).uv_set && a.map(map).transform == b.map(map).transform));
  };
  return (a.anisotropy == 0) == (b.anisotropy == 0) && lies_alike(Map::normal) && lies_alike(Map::height) &&
         lies_alike(Map::clearcoat_normal) && lies_alike(Map::anisotropy);
}

/// Whether both materials stop the same light.
bool cast_same_shadows(const Material& a, const Material& b) {
  if (a.alpha_mode != b.alpha_mode || (a.transmission > 0) != (b.transmission > 0)) return false;
  return a.alpha_mode == AlphaMode::opaque ||
         (a.alpha == b.alpha && a.alpha_cutoff == b.alpha_cutoff && a.map(Map::alpha) == b.map(Map::alpha));
}

}  // namespace

PreparedScene::PreparedScene(Scene scene) : source_(std::move(scene)) { validate_scene(source_); }

void PreparedScene::set_material(int index, const Material& material) {
  if (index < 0 || static_cast<std::size_t>(index) >= source_.materials.size()) {
    throw DataError(fmt::format("there is no material {}: the scene has {}", index, source_.materials.size()));
  }
  validate_material(material);
  if (source_.materials[index] == material) return;
  repainted_.insert(index);
  ++edits_;
  source_.source = {};
  source_.materials[index] = material;
}

void PreparedScene::set_transform(int node, const glm::dmat4& transform) {
  if (node < 0 || node >= std::ssize(source_.nodes)) {
    throw DataError(fmt::format("there is no node {}: the scene has {}", node, source_.nodes.size()));
  }
  Node& moved = source_.nodes[node];
  if (const char* fault = fault_of_transform(transform)) {
    throw DataError(fmt::format("the transform for node {} \"{}\" {}", node, printable(moved.name), fault));
  }
  if (moved.transform == transform) return;
  source_.source = {};
  moved.transform = transform;
  if (key_) overridden_.nodes[node].transform = transform;
  has_moved_ = true;
  ++edits_;
}

void PreparedScene::update(const Settings& settings) {
  const Key key = {settings.material,
                   {.filter = settings.texture.filter,
                    .normal_compression = settings.texture.normal_compression,
                    .decode_colors = settings.display.lighting_space == ColorSpace::linear,
                    .decode_data = settings.texture.data_maps == ColorSpace::srgb},
                   settings.pose,
                   settings.ground,
                   settings.shadow_catcher && settings.light.shadows && !settings.ground,
                   settings.normal_matrix,
                   settings.surface.relief == Relief::displacement,
                   list_demands(settings)};
  if (key_ == key && !has_moved_ && repainted_.empty()) return;
  // Without a key, a step that throws makes the next call start over.
  const std::optional<Key> old = std::exchange(key_, std::nullopt);
  Stale stale = {.pose = std::exchange(has_moved_, false) || !old || old->pose != key.pose,
                 .textures = !old || old->textures != key.textures || old->demands != key.demands,
                 .objects = old != key};

  const std::set<int> repainted = std::exchange(repainted_, {});
  if (!old || old->overrides != key.overrides) {
    overridden_ = overrider_.apply(source_, key.overrides);
    ++work_.overrides;
    stale.pose = true;
  } else {
    for (const int index : repainted) repaint(index, key.overrides, stale);
  }
  // A vertex function may read the material's maps.
  const bool moves =
      std::ranges::any_of(key.demands, [](const ShaderDemands& demands) { return demands.mover != nullptr; });
  stale.pose |= (old && old->demands != key.demands) || (moves && (stale.textures || !repainted.empty()));
  stale.pose |= (old && old->displaces != key.displaces) || (key.displaces && !repainted.empty());
  if (stale.pose) {
    pose_again(key.pose);
    if (key.displaces) {
      displacement_.apply(pose_.instances, overridden_.materials);
    } else {
      displacement_ = {};
    }
    run_shaders(key, stale, resolve_isa(settings.isa));
  }
  if (stale.pose || !old || old->shadow_catcher != key.shadow_catcher) {
    catcher_ = key.shadow_catcher ? catch_shadow(pose_.instances) : std::nullopt;
  }
  pack_materials(key, stale);
  if (stale.pose || stale.objects) ++revision_;
  if (stale.pose || stale.objects || stale.attributes) prepare_objects(key);
  key_ = key;
}

void PreparedScene::repaint(int index, const MaterialOverrides& overrides, Stale& stale) {
  Material& worn = overridden_.materials[index];
  const Material before = std::exchange(worn, overrider_.apply(source_.materials[index], overrides));
  const auto is_volume = [](const Material& material) { return material.transmission > 0 && material.thickness > 0; };
  // The pose holds the animated materials, and the scale of skinned volumes.
  stale.pose |= !have_same_tangents(before, worn) || pose_.materials.contains(index) ||
                (!source_.skins.empty() && is_volume(before) != is_volume(worn));
  stale.objects |= !cast_same_shadows(before, worn);
}

void PreparedScene::pose_again(const PoseOptions& options) {
  pose_ = pose_scene(overridden_, options, pose_cache_);
  ++work_.poses;
  source_materials_.clear();
  for (const Instance& instance : pose_.instances) source_materials_.push_back(instance.material);
}

std::vector<ShaderDemands> PreparedScene::list_demands(const Settings& settings) {
  shader_entries_ = match_material_shaders(settings, source_.materials);
  const ShaderDemands general = demands_of(ShaderChoice(settings, -1));
  if (shader_entries_.empty() && general == ShaderDemands()) return {};
  std::vector<ShaderDemands> demands(source_.materials.size() + 1, general);
  for (std::size_t i = 0; i < shader_entries_.size(); ++i)
    demands[i] = demands_of(ShaderChoice(settings, shader_entries_[i]));
  return demands;
}

void PreparedScene::run_shaders(const Key& key, Stale& stale, Isa isa) {
  if (key.demands.empty()) {
    shader_meshes_ = {};
    return;
  }
  pack_materials(key, stale);
  texture_store_.start_frame(isa);
  time_ = static_cast<float>(key.pose.time.value_or(0));
  shader_meshes_.apply(pose_.instances, {demands_, textures_, time_}, isa);
}

void PreparedScene::retell_vertex(std::size_t object, std::uint32_t vertex, Recorder& recorder) const {
  if (!is_stroke(object)) shader_meshes_.retell(object, vertex, {demands_, textures_, time_}, recorder);
}

void PreparedScene::pack_materials(const Key& key, Stale& stale) {
  std::vector<Material> materials = materials_to_draw(key.overrides);
  if (!stale.textures && materials == materials_) return;
  materials_ = std::move(materials);
  const std::vector<MaterialTextures> before = std::exchange(textures_, texture_store_.pack(materials_, key.textures));
  ++work_.packings;
  demands_.clear();
  for (std::size_t i = 0; i < textures_.size() && !key.demands.empty(); ++i) {
    const ShaderDemands& demands =
        demands_.emplace_back(origins_[i] < 0 ? key.demands.back() : key.demands[origins_[i]]);
    if (demands.uvs && textures_[i].uv_sets.empty()) textures_[i].uv_sets = {0};
    textures_[i].shader_reads_tangents = demands.tangents;
  }
  stale.attributes |=
      !std::ranges::equal(before, textures_, {}, &MaterialTextures::uv_sets, &MaterialTextures::uv_sets);
}

std::vector<Material> PreparedScene::materials_to_draw(const MaterialOverrides& overrides) {
  // A material that nothing wears in this pose needs no texels.
  std::vector<bool> worn(overridden_.materials.size());
  for (const int material : source_materials_) worn[material] = true;
  std::vector<Material> materials;
  materials.reserve(worn.size() + 1);
  materials = overridden_.materials;
  // A setting outranks an animation.
  for (const auto& [number, material] : pose_.materials) materials[number] = overrider_.apply(material, overrides);
  for (std::size_t i = 0; i < worn.size(); ++i) {
    if (!worn[i]) materials[i].maps = {};
    if (materials[i].workflow == Workflow::unlit) materials[i].emissive = {0, 0, 0};  // As KHR_materials_unlit says.
  }
  materials.push_back({.name = "ground", .base_color = {0.4F, 0.4F, 0.4F}, .roughness = 0.9F});
  if (catcher_) materials.back() = catcher_->material;
  origins_.resize(materials.size());
  std::iota(origins_.begin(), origins_.end(), 0);
  origins_.back() = -1;

  // glTF draws points and lines that have no normals unlit, but with their emission.
  std::map<int, int> unlit_twins;
  for (std::size_t i = 0; i < pose_.instances.size(); ++i) {
    Instance& instance = pose_.instances[i];
    if (instance.mesh->topology == Topology::triangles || !instance.mesh->normals.empty()) continue;
    const auto [twin, is_new] = unlit_twins.try_emplace(source_materials_[i], static_cast<int>(materials.size()));
    if (is_new) {
      materials.emplace_back(Material(materials[source_materials_[i]])).workflow = Workflow::unlit;
      origins_.push_back(source_materials_[i]);
    }
    instance.material = twin->second;
  }
  return materials;
}

void PreparedScene::prepare_objects(const Key& key) {
  ++work_.placings;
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
  if (catcher_) instances.push_back({catcher_->mesh, catcher_->transform, -1, -1, ground_material});
  objects_ = geometry_.prepare(std::move(instances), materials_, textures_, key.normal_matrix);

  parallel_for(static_cast<int>(pose_.instances.size()), [&](int i) {
    const Instance& instance = pose_.instances[i];
    if (is_stroke(i)) {
      objects_[i].bounds = vertex_bounds(instance);
    } else if (!keeps_axes(instance.transform)) {
      objects_[i].bounds = vertex_bounds(*objects_[i].clusters, instance.transform);
    }
  });
  bounds_ = {};
  for (std::size_t i = 0; i < pose_.instances.size(); ++i) bounds_.add(objects_[i].bounds);
  bounds_with_ground_ = bounds_;
  if (catcher_) bounds_with_ground_.add(objects_.back().bounds);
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

void PreparedScene::update_catcher(const View& view, const Settings& settings) {
  if (!catcher_) return;
  const Instance faded = faded_in_margin(objects_.back().instance, view, settings.camera.margin.value_or(0));
  objects_.back() = catcher_geometry_.prepare({faded}, materials_, textures_, settings.normal_matrix)[0];
}

}  // namespace tessera
