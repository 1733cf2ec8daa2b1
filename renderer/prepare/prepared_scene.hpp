#pragma once

#include <optional>
#include <set>
#include <vector>

#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/renderer/prepare/displacement.hpp>
#include <tessera/renderer/prepare/geometry.hpp>
#include <tessera/renderer/prepare/overrides.hpp>
#include <tessera/renderer/prepare/shader_meshes.hpp>
#include <tessera/renderer/prepare/shadow_catcher.hpp>
#include <tessera/scene/posing/pose_cache.hpp>

namespace tessera {

/// A scene with its overrides, textures, pose and geometry. Each is redone only when a setting that it depends on
/// changes.
class PreparedScene {
 public:
  explicit PreparedScene(Scene scene);

  void set_material(int index, const Material& material);
  void set_transform(int node, const glm::dmat4& transform);
  void update(const Settings& settings);
  /// Call after `update`, before each frame that is drawn.
  void start_frame(Isa isa) { texture_store_.start_frame(isa); }
  /// Points and lines are as wide in pixels wherever they are, so they are made anew for each view.
  void update_strokes(const View& view, const Settings& settings);
  /// So is the shadow catcher, whose shadow ends inside the picture.
  void update_catcher(const View& view, const Settings& settings);

  const Scene& source() const { return source_; }
  /// About the files that were read to prepare it.
  std::vector<std::string> warnings() const { return overrider_.warnings(); }
  /// The scene's with their overrides, then those of the ground and of points and lines without normals.
  const std::vector<Material>& materials() const { return materials_; }
  const std::vector<MaterialTextures>& textures() const { return textures_; }
  /// In the order of the pose, then the ground or the shadow catcher, which counts as ground.
  const std::vector<Object>& objects() const { return objects_; }
  bool is_catcher(int object) const { return catcher_ && object + 1 == std::ssize(objects_); }
  const std::vector<Light>& lights() const { return pose_.lights; }
  const std::vector<Camera>& cameras() const { return pose_.cameras; }
  /// Leaves out the ground.
  const Box& bounds() const { return bounds_; }
  const Box& bounds_with_ground() const { return bounds_with_ground_; }
  bool is_stroke(std::size_t object) const {
    return object < pose_.instances.size() && pose_.instances[object].mesh->topology != Topology::triangles;
  }
  bool is_ground(std::size_t object) const { return object >= pose_.instances.size(); }
  /// Which of the source's materials an object wears; -1 for the ground.
  int source_material(std::size_t object) const { return is_ground(object) ? -1 : source_materials_[object]; }
  /// The entry in `Settings::material_shaders` for one of `materials`, or -1.
  int shader_entry(std::size_t material) const {
    return shader_entries_.empty() || origins_[material] < 0 ? -1 : shader_entries_[origins_[material]];
  }
  /// Runs the vertex function again, if one has moved this vertex of an object's mesh.
  void retell_vertex(std::size_t object, std::uint32_t vertex, Recorder& recorder) const;
  /// With the meshes as the shaders left them.
  const Pose& pose() const { return pose_; }
  /// Changes whenever the shadows that the objects cast may have.
  int revision() const { return revision_; }

  /// How often `set_material` and `set_transform` have changed something.
  int edits() const { return edits_; }

  /// How often each step has run.
  struct Work {
    int overrides = 0, poses = 0, packings = 0, placings = 0;

    bool operator==(const Work&) const = default;
  };
  const Work& work() const { return work_; }
  const TextureStore& texture_store() const { return texture_store_; }

 private:
  struct Key {
    MaterialOverrides overrides;
    TextureOptions textures;
    PoseOptions pose;
    bool ground;
    bool shadow_catcher;
    NormalMatrix normal_matrix;
    bool displaces;
    std::vector<ShaderDemands> demands;  ///< Of the source's materials and then of the ground. Empty if there are none.

    bool operator==(const Key&) const = default;
  };

  /// What an update must make again.
  struct Stale {
    bool pose = false, textures = false;
    bool objects = false;     ///< And their shadows.
    bool attributes = false;  ///< Of the objects, whose shadows stay.
  };

  void repaint(int index, const MaterialOverrides& overrides, Stale& stale);
  void pose_again(const PoseOptions& options);
  std::vector<ShaderDemands> list_demands(const Settings& settings);
  void run_shaders(const Key& key, Stale& stale, Isa isa);
  void pack_materials(const Key& key, Stale& stale);
  /// Also dresses points and lines in theirs.
  std::vector<Material> materials_to_draw(const MaterialOverrides& overrides);
  void prepare_objects(const Key& key);

  Scene source_;
  std::optional<Key> key_;
  /// Edits since the last update.
  std::set<int> repainted_;
  bool has_moved_ = false;
  int revision_ = 0, edits_ = 0;
  Work work_;

  Overrider overrider_;
  Scene overridden_;
  PoseCache pose_cache_;
  Pose pose_;
  std::optional<ShadowCatcher> catcher_;
  std::vector<int> source_materials_;
  std::vector<Material> materials_;
  std::vector<int> origins_;  ///< Which of the source's materials each of those stems from; -1 for the ground's.
  std::vector<int> shader_entries_;
  std::vector<ShaderDemands> demands_;  ///< Per material, or empty.
  float time_ = 0;
  Displacement displacement_;
  ShaderMeshes shader_meshes_;
  TextureStore texture_store_;
  std::vector<MaterialTextures> textures_;
  GeometryStore geometry_, stroke_geometry_, catcher_geometry_;
  std::vector<Object> objects_;
  std::vector<std::size_t> strokes_;
  Box bounds_, bounds_with_ground_;
};

}  // namespace tessera
