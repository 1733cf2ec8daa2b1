#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include <tessera/rasterizer/camera.hpp>
#include <tessera/rasterizer/mesh.hpp>
#include <tessera/scene/animation.hpp>
#include <tessera/scene/deformation.hpp>
#include <tessera/scene/mesh_options.hpp>
#include <tessera/shading/light.hpp>
#include <tessera/shading/material.hpp>

namespace tessera {

/// A mesh with the material that it wears.
struct Primitive {
  std::string name;
  std::shared_ptr<const Mesh> mesh;  ///< Only what its indices list is drawn.
  int material = 0;
  Smoothing smoothing;
  std::shared_ptr<const Deformation> deformation;  ///< Null for a rigid mesh.
  std::map<int, int> variant_materials;            ///< From a variant to the material worn in it.
};

/// A place in the scene's tree, and what stands there. Numbers index the scene's lists.
struct Node {
  std::string name;
  int parent = -1;          ///< -1 for a root. A parent comes before its children.
  glm::dmat4 transform{1};  ///< The node's place in its parent is `transform * trs.matrix()`.
  std::vector<int> primitives;
  int light = -1;
  int camera = -1;
  int skin = -1;
  Trs trs;                           ///< An animation replaces parts of this.
  std::vector<float> morph_weights;  ///< If empty, each primitive's own.
  /// If not empty, the primitives are drawn once under each of these, in the node's space.
  std::vector<glm::dmat4> copies;
  bool visible = true;  ///< If not, its primitives and its light are left out, and so are those of all nodes below it.
};

/// A setting that a scene brings along, as the command line would spell it.
struct SceneSetting {
  std::string name;
  std::string value;
  std::string origin;  ///< For messages: the file and line.
};

/// What `load_scene` was asked for.
struct SceneSource {
  /// A path, or a built-in scene. Pictures record it, so the functions that change a scene clear it.
  std::string name;
  std::string scene;  ///< Which of a glTF file's scenes, if one was chosen.
};

/// Everything that a file describes. A light or a camera counts only where a node carries it, and is in that node's
/// space.
struct Scene {
  std::vector<Node> nodes;
  std::vector<Primitive> primitives;
  std::vector<Material> materials;
  std::vector<Light> lights;
  std::vector<Camera> cameras;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
  std::vector<std::string> variants;  ///< The names of alternative sets of materials.
  std::vector<SceneSetting> settings;
  /// What was wrong with the file, but did not stop it from loading.
  std::vector<std::string> warnings;
  SceneSource source;
  /// The files that it was read from: its own, and its buffers, textures, material libraries and models.
  std::set<std::filesystem::path> files;
};

/// Throws DataError if a number points outside its list or its range, and LimitError if there is too much to draw.
/// Transforms and the meshes' arrays are checked as they are posed.
void validate_scene(const Scene& scene);

}  // namespace tessera
