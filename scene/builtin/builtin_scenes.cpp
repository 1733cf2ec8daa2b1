#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/builtin/cornell_box.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/builtin/showcase.hpp>
#include <tessera/scene/builtin/specimens.hpp>
#include <tessera/scene/builtin/staging.hpp>
#include <tessera/scene/builtin/surfaces.hpp>
#include <tessera/scene/loading/neutral_material.hpp>

namespace tessera {
namespace {

/// The whole numbers that follow a scene's name.
class Parameters {
 public:
  /// `text` is like ":segments=8:rings=4".
  Parameters(std::string_view text, std::span<const std::string_view> known) {
    while (!text.empty()) {
      const std::string_view item = text.substr(1, text.find_first_of(":,", 1) - 1);
      text.remove_prefix(1 + item.size());
      const std::string_view name = item.substr(0, item.find('='));
      if (std::ranges::find(known, name) == known.end()) {
        throw DataError(known.empty() ? "this scene takes no parameters"
                                      : fmt::format("unknown parameter '{}'; it takes {}", printable(name),
                                                    fmt::join(known, ", ")));
      }
      const std::string_view digits = item.substr(std::min(name.size() + 1, item.size()));
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), values_[name]);
      if (error != std::errc() || end != digits.data() + digits.size()) {
        throw DataError(fmt::format("{} needs a whole number, not '{}'", name, printable(digits)));
      }
    }
  }

  int get(std::string_view name, int otherwise) const { return values_.contains(name) ? values_.at(name) : otherwise; }

 private:
  std::map<std::string_view, int> values_;
};

Scene lone_shape(const std::string& name, Mesh mesh, const Material& material = neutral_material()) {
  Scene scene;
  builtin::add_object(scene, name, std::make_shared<const Mesh>(std::move(mesh)), material, {0, 0, 0});
  return scene;
}

/// The squares of a shape's surface, each of which is two triangles.
struct Lattice {
  int columns;
  int rows;

  double triangles() const { return 2.0 * std::max(columns, 0) * std::max(rows, 0); }
};

Lattice sphere_lattice(const Parameters& parameters, int usual_segments) {
  const int segments = parameters.get("segments", usual_segments);
  return {segments, parameters.get("rings", std::max(2, segments / 2))};
}

Lattice torus_lattice(const Parameters& parameters) {
  const int segments = parameters.get("segments", 128);
  return {segments, parameters.get("sides", std::max(3, segments / 2))};
}

Lattice square_lattice(const Parameters& parameters) {
  const int segments = parameters.get("segments", 1);
  return {segments, segments};
}

Mesh sphere_mesh(const Parameters& parameters, int usual_segments) {
  const Lattice lattice = sphere_lattice(parameters, usual_segments);
  return make_sphere(lattice.columns, lattice.rows);
}

/// The squares at the two poles are one triangle each.
double ball_triangles(Lattice lattice) { return Lattice{lattice.columns, std::max(lattice.rows, 1) - 1}.triangles(); }

Lattice grid_of_balls(const Parameters& parameters) {
  return {parameters.get("columns", 9), parameters.get("rows", 5)};
}

double sphere_triangles(const Parameters& parameters) { return ball_triangles(sphere_lattice(parameters, 128)); }
double torus_triangles(const Parameters& parameters) { return torus_lattice(parameters).triangles(); }
double plane_triangles(const Parameters& parameters) { return square_lattice(parameters).triangles(); }
double cube_triangles(const Parameters& parameters) { return 6 * plane_triangles(parameters); }
double grid_triangles(const Parameters& parameters) {
  return grid_of_balls(parameters).triangles() / 2 * ball_triangles(sphere_lattice(parameters, 64));
}

Scene sphere_scene(const Parameters& parameters) { return lone_shape("sphere", sphere_mesh(parameters, 128)); }

Scene cube_scene(const Parameters& parameters) {
  return lone_shape("cube", make_cube(square_lattice(parameters).columns));
}

Scene torus_scene(const Parameters& parameters) {
  const Lattice lattice = torus_lattice(parameters);
  return lone_shape("torus", make_torus(lattice.columns, lattice.rows));
}

Scene plane_scene(const Parameters& parameters) {
  Material material = neutral_material();
  material.double_sided = true;
  Scene scene = lone_shape("plane", make_plane(square_lattice(parameters).columns), material);
  // From +Z, a floor is only a line.
  builtin::add_camera(scene, {0, 2.3, 2.1}, {0, 0, 0.2}, 45);
  return scene;
}

Scene triangle_scene(const Parameters& /*parameters*/) {
  Material material = neutral_material();
  material.base_color = {1, 1, 1};
  material.double_sided = true;
  return lone_shape("triangle", make_triangle(), material);
}

/// Roughness rises from 0 on the left to 1, and metallic from 0 at the bottom to 1.
Scene grid_scene(const Parameters& parameters) {
  constexpr double kSpacing = 2.3;
  constexpr int kMostInLine = 100;
  const auto [columns, rows] = grid_of_balls(parameters);
  if (std::min(columns, rows) < 2 || std::max(columns, rows) > kMostInLine) {
    throw DataError(fmt::format("columns and rows must be from 2 to {}", kMostInLine));
  }
  const double segments = parameters.get("segments", 64);
  builtin::check_square_count(segments * segments / 2 * columns * rows);
  const auto sphere = std::make_shared<const Mesh>(sphere_mesh(parameters, 64));

  Scene scene;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      Material material{.base_color = {0.7F, 0.24F, 0.08F},
                        .metallic = static_cast<float>(row) / static_cast<float>(rows - 1),
                        .roughness = static_cast<float>(column) / static_cast<float>(columns - 1)};
      material.name = fmt::format("roughness {:.3g}, metallic {:.3g}", material.roughness, material.metallic);
      const glm::dvec3 place(column - (columns - 1) / 2.0, row - (rows - 1) / 2.0, 0);
      builtin::add_object(scene, material.name, sphere, material, kSpacing * place);
    }
  }
  return scene;
}

Scene showcase_scene(const Parameters& /*parameters*/) { return builtin::make_showcase(); }

Scene checker_scene(const Parameters& parameters) {
  Scene scene = plane_scene(parameters);
  scene.materials[0] = builtin::checkerboard(parameters.get("squares", 8));
  return scene;
}

Scene bricks_scene(const Parameters& parameters) {
  return lone_shape("wall", builtin::make_wall(parameters.get("mirrored", 0) != 0), builtin::bricks());
}

Scene dimples_scene(const Parameters& parameters) {
  return lone_shape("ball", sphere_mesh(parameters, 128), builtin::dimples(parameters.get("repeats", 2)));
}

Scene fan_scene(const Parameters& /*parameters*/) {
  return lone_shape("fan", builtin::make_fan(),
                    {.name = "film", .workflow = Workflow::unlit, .alpha = 0.5F, .alpha_mode = AlphaMode::blend});
}

Scene cornell_scene(const Parameters& parameters) { return builtin::make_cornell_box(parameters.get("balls", 0) != 0); }

struct Recipe {
  std::string_view name;
  std::vector<std::string_view> parameters;
  Scene (*make)(const Parameters&);
  double (*count_triangles)(const Parameters&) = nullptr;
};

std::vector<Recipe> recipes() {
  return {{"showcase", {}, showcase_scene},
          {"grid", {"columns", "rows", "segments"}, grid_scene, grid_triangles},
          {"sphere", {"segments", "rings"}, sphere_scene, sphere_triangles},
          {"cube", {"segments"}, cube_scene, cube_triangles},
          {"plane", {"segments"}, plane_scene, plane_triangles},
          {"torus", {"segments", "sides"}, torus_scene, torus_triangles},
          {"triangle", {}, triangle_scene},
          {"fan", {}, fan_scene},
          {"checker", {"squares", "segments"}, checker_scene, plane_triangles},
          {"bricks", {"mirrored"}, bricks_scene},
          {"dimples", {"repeats"}, dimples_scene},
          {"cornell", {"balls"}, cornell_scene}};
}

/// Returns `use(recipe, parameters)` for the scene that `source` names. An error gets that name in front.
template <class Use>
auto with_recipe(std::string_view source, const Use& use) {
  const std::string_view request = source.substr(source.starts_with(kBuiltinPrefix) ? kBuiltinPrefix.size() : 0);
  const std::string_view name = request.substr(0, request.find(':'));
  try {
    std::vector<std::string_view> names;
    for (const Recipe& recipe : recipes()) {
      if (recipe.name == name) return use(recipe, Parameters(request.substr(name.size()), recipe.parameters));
      names.push_back(recipe.name);
    }
    throw DataError(fmt::format("no such built-in scene; the nearest is '{}', of {}", nearest_name(name, names),
                                fmt::join(names, ", ")));
  } catch (const DataError& error) {
    throw DataError(fmt::format("{}: {}", printable(source), error.what()));
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("{}: {}", printable(source), error.what()));
  }
}

}  // namespace

std::vector<std::string> builtin_scene_names() {
  std::vector<std::string> names;
  for (const Recipe& recipe : recipes()) names.push_back(fmt::format("{}{}", kBuiltinPrefix, recipe.name));
  return names;
}

Scene make_builtin_scene(std::string_view source) {
  const StandardFloatEnvironment environment;
  return with_recipe(source,
                     [](const Recipe& recipe, const Parameters& parameters) { return recipe.make(parameters); });
}

std::uint64_t builtin_triangle_count(std::string_view source) {
  const double count = with_recipe(source, [](const Recipe& recipe, const Parameters& parameters) {
    return recipe.count_triangles != nullptr ? recipe.count_triangles(parameters) : 0;
  });
  return static_cast<std::uint64_t>(std::min(count, 1e18));
}

}  // namespace tessera
