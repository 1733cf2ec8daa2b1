#include <map>
#include <utility>

#include <tessera/core/files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/builtin/surfaces.hpp>
#include <tessera/scene/loading/draw_count.hpp>
#include <tessera/scene/loading/merge.hpp>
#include <tessera/scene/posing/properties.hpp>
#include <tessera/scene/scene_file.hpp>
#include <tessera/scene/toml/materials.hpp>
#include <tessera/scene/toml/settings.hpp>

namespace tessera {
namespace scene_file {
namespace {

constexpr std::int64_t kVersion = 1;
constexpr double kMaxCoordinate = 1e15;
constexpr double kMaxDegrees = 1e6;

void check_version(const toml::table& file) {
  const toml::node* version = file.get("version");
  if (version == nullptr) fail(file, fmt::format("a scene file starts with 'version = {}'", kVersion));
  if (!version->is_number() || version->value<double>() != kVersion) {
    fail(*version, fmt::format("this Tessera reads only scene files of 'version = {}'", kVersion));
  }
}

glm::dmat3 rotation_about(int axis, double degrees) {
  const glm::dvec2 turn = builtin::on_circle(degrees / 360);
  const int from = (axis + 1) % 3;
  const int to = (axis + 2) % 3;
  glm::dmat3 rotation(1);
  rotation[from][from] = rotation[to][to] = turn.x;
  rotation[from][to] = turn.y;
  rotation[to][from] = -turn.y;
  return rotation;
}

/// Scales; turns about X, then Y, then Z; and moves.
glm::dmat4 read_transform(const Section& model) {
  const glm::dvec3 scale = model.triple("scale", -kMaxCoordinate, kMaxCoordinate).value_or(glm::dvec3(1));
  if (const toml::node* angles = model.find("rotation"); angles != nullptr && !angles->is_array()) {
    fail(*angles, "rotation must be a list of 3 angles in degrees, about X, Y and Z");
  }
  const glm::dvec3 degrees = model.triple("rotation", -kMaxDegrees, kMaxDegrees).value_or(glm::dvec3(0));
  glm::dmat3 axes(1);
  for (int axis = 0; axis < 3; ++axis) axes[axis] *= scale[axis];
  for (int axis = 0; axis < 3; ++axis) axes = rotation_about(axis, degrees[axis]) * axes;
  glm::dmat4 transform(axes);
  transform[3] = glm::dvec4(model.triple("position", -kMaxCoordinate, kMaxCoordinate).value_or(glm::dvec3(0)), 1);
  return transform;
}

void drop_channels(Scene& model, PropertyOwner owner) {
  for (Animation& animation : model.animations) {
    std::erase_if(animation.channels,
                  [&](const AnimationChannel& channel) { return owner_of(channel.property) == owner; });
  }
}

void dress(Scene& model, const MaterialChoice& choice) {
  drop_channels(model, PropertyOwner::material);
  for (Material& material : model.materials) {
    const bool double_sided = choice.double_sided.value_or(material.double_sided);
    material = choice.material;
    material.double_sided = double_sided;
  }
}

void drop_cameras(Scene& model) {
  drop_channels(model, PropertyOwner::camera);
  model.cameras.clear();
  for (Node& node : model.nodes) node.camera = -1;
}

/// A few words can ask for gigabytes of built-in shapes, so those are counted before any is made.
void check_builtin_sizes(const toml::array& models) {
  DrawCount drawn;
  for (const toml::node& model : models) {
    const toml::node* source = model.is_table() ? model.as_table()->get("source") : nullptr;
    if (source == nullptr || !source->is_string()) continue;
    const std::string& name = source->as_string()->get();
    if (name.starts_with(kBuiltinPrefix))
      on_behalf_of(*source, [&] { drawn.add_node(1, 1, builtin_triangle_count(name)); });
  }
}

class Reader {
 public:
  Reader(const std::filesystem::path& path, const LoadOptions& options)
      : files_(path, options.asset_root),
        folder_(path.parent_path()),
        asset_root_(options.asset_root),
        compact_(options.compact) {}

  Scene read(const toml::table& file) && {
    check_version(file);
    for (const Entry& entry : entries_of(file)) {
      if (entry.key == "material") {
        read_materials(*entry.value);
      } else if (entry.key != "version" && entry.key != "model" && entry.key != "edit") {
        for (SceneSetting& setting : read_settings(entry, files_, folder_)) add_setting(std::move(setting));
      }
    }
    const toml::node* models = file.get("model");
    if (models == nullptr) fail(file, "the scene is empty: add a [[model]] table with a source");
    if (const toml::array* list = models->as_array(); list != nullptr && !list->empty()) {
      check_builtin_sizes(*list);
      for (const toml::node& model : *list) place_model(model, list->size() == 1);
    } else {
      place_model(*models, true);
    }
    if (const toml::node* edits = file.get("edit")) {
      if (!edits->is_array()) fail(*edits, "each edit needs a table of its own: write [[edit]]");
      for (const toml::node& edit : *edits->as_array()) edit_material(edit, scene_.materials);
    }
    scene_.files.merge(files_.found());
    return std::move(scene_);
  }

 private:
  /// TOML itself refuses a repeated key, but a camera's can stand both at the top and in [camera].
  void add_setting(SceneSetting setting) {
    const bool repeatable = setting.name == "sun" || setting.name.ends_with("-light");
    const auto [earlier, is_new] = origins_.try_emplace(setting.name, setting.origin);
    if (!is_new && !repeatable) {
      throw DataError(fmt::format("{}: {} is set at {} already", setting.origin, setting.name, earlier->second));
    }
    scene_.settings.push_back(std::move(setting));
  }

  void read_materials(const toml::node& tables) {
    constexpr std::string_view kForm = "each material needs a table with its name, such as [material.gold]";
    if (!tables.is_table()) fail(tables, kForm);
    for (const auto& [name, table] : entries_of(*tables.as_table())) {
      if (!table->is_table()) fail(*table, kForm);
      materials_[std::string(name)] = read_material(*table, std::string(name), files_, images_);
    }
  }

  MaterialChoice find_material(const toml::node& value) {
    if (!value.is_string()) return read_material(value, "", files_, images_);
    const std::string& wanted = value.as_string()->get();
    if (materials_.contains(wanted)) return materials_.at(wanted);
    std::vector<std::string_view> names;
    for (const auto& [name, material] : materials_) names.push_back(name);
    const std::string hint =
        names.empty() ? "" : fmt::format("; did you mean '{}'?", printable(nearest_name(wanted, names)));
    fail(value, fmt::format("there is no [material.{}] table{}", printable(wanted), hint));
  }

  /// A model that is placed again shares its meshes and textures.
  Scene load_model(const std::string& source, const std::string& which_scene) {
    const std::pair key(source.starts_with(kBuiltinPrefix) ? source : files_.find(source).string(), which_scene);
    if (extension_of(key.first) == ".toml") throw DataError("a scene file cannot place another scene file");
    if (models_.contains(key)) return models_.at(key);
    Scene model = load_scene(key.first, {.asset_root = asset_root_, .scene = which_scene, .compact = compact_});
    scene_.files.merge(model.files);
    models_[key] = model;
    models_[key].warnings.clear();
    return model;
  }

  void count(const Scene& model) {
    drawn_.add_node(1, 0, 0);
    for (const Node& node : model.nodes) drawn_.add_node(model, node);
  }

  void place_model(const toml::node& table, bool is_alone) {
    const Section section(table, "[[model]]", {"source", "scene", "name", "position", "rotation", "scale", "material"});
    const toml::node& source_value = section.require("source");
    const std::string source = section.text("source").value_or("");
    const std::string which_scene = section.text("scene").value_or("");
    const glm::dmat4 transform = read_transform(section);

    Scene model = on_behalf_of(source_value, [&] { return load_model(source, which_scene); });
    on_behalf_of(source_value, [&] { count(model); });
    if (const toml::node* material = section.find("material")) dress(model, find_material(*material));
    // A built-in scene's camera frames that scene, and nothing that stands beside it.
    if (source.starts_with(kBuiltinPrefix) && !is_alone) drop_cameras(model);
    const std::size_t root = scene_.nodes.size();
    append_scene(scene_, std::move(model), transform);
    scene_.nodes[root].name = section.text("name").value_or(source);
  }

  AssetFiles files_;
  std::filesystem::path folder_;
  std::filesystem::path asset_root_;
  bool compact_;
  Scene scene_;
  DrawCount drawn_;
  ImageCache images_;
  std::map<std::string, std::string> origins_;
  std::map<std::string, MaterialChoice> materials_;
  std::map<std::pair<std::string, std::string>, Scene> models_;
};

}  // namespace
}  // namespace scene_file

Scene parse_scene_file(std::string_view text, const std::filesystem::path& path, const LoadOptions& options) {
  Scene scene;
  with_threads(options.threads,
               [&] { scene = scene_file::Reader(path, options).read(scene_file::parse_toml(text, path)); });
  return scene;
}

}  // namespace tessera
