#include <list>
#include <map>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/shading/material_table.hpp>
#include <tessera/shading/metals.hpp>

#include "python/binding/binding.hpp"

namespace tessera::python {
namespace {

using Texture = Shared<TextureImage>;
using Environment = Shared<FloatImage>;
using Triple = std::array<float, 3>;

Texture texture_from_samples(const py::object& samples, int width, int height, int channels, bool is_wide) {
  const Borrowed memory(samples);
  return {is_wide ? make_texture(width, height, channels, memory.as<const std::uint16_t>())
                  : make_texture(width, height, channels, memory.as<const std::uint8_t>())};
}

Environment environment_from_pixels(const py::object& pixels, int width, int height) {
  return {std::make_shared<const FloatImage>(image_of<Float4>(pixels, width, height))};
}

py::tuple with_warnings(TextureImage image) {
  const Texture texture = {std::make_shared<const TextureImage>(std::move(image))};
  return py::make_tuple(texture, texts_of(texture.object->warnings));
}

py::tuple with_warnings(FloatImage image, const std::vector<std::string>& warnings) {
  return py::make_tuple(Environment{std::make_shared<const FloatImage>(std::move(image))}, texts_of(warnings));
}

py::tuple texture_from_file(const std::string& path) {
  return with_warnings(without_gil([&] { return read_texture(path); }));
}

py::tuple texture_from_bytes(const py::bytes& contents) {
  const Borrowed memory(contents);
  return with_warnings(without_gil([&] { return decode_texture(memory.as<const std::uint8_t>(), "the texture"); }));
}

py::tuple environment_from_file(const std::string& path) {
  std::vector<std::string> warnings;
  return with_warnings(without_gil([&] { return read_float_image(path, &warnings); }), warnings);
}

py::tuple environment_from_bytes(const py::bytes& contents) {
  const Borrowed memory(contents);
  std::vector<std::string> warnings;
  const auto decode = [&] { return decode_float_image(memory.as<const std::uint8_t>(), "the environment", &warnings); };
  return with_warnings(without_gil(decode), warnings);
}

/// (name, is a colour, least, most, the map that it scales or -1) for each field.
py::list material_fields() {
  py::list fields;
  for (const MaterialField& field : material_table()) {
    fields.append(py::make_tuple(field.name, field.color != nullptr, field.limits.min, field.limits.max,
                                 field.map ? static_cast<int>(*field.map) : -1));
  }
  return fields;
}

void bind_tables(py::module_& module) {
  py::list maps;
  for (const MapInfo& map : kMapTable) maps.append(map.name);
  py::dict metals;
  for (const Metal& metal : kMetals) metals[py::cast(metal.name)] = py::make_tuple(metal.f0.x, metal.f0.y, metal.f0.z);
  py::list levels;
  for (int level = 0; level < 256; ++level) levels.append(exact::srgb_to_linear(level / 255.0));
  module.attr("MAPS") = maps;
  module.attr("METALS") = metals;
  module.attr("MATERIAL_FIELDS") = material_fields();
  module.attr("LINEAR_OF_SRGB") = levels;
}

void bind_material(py::module_& module) {
  py::class_<Material>(module, "Material")
      .def(py::init<>())
      .def(py::init<const Material&>())
      .def_readwrite("double_sided", &Material::double_sided)
      .def_property(
          "name", [](const Material& material) { return text_of(material.name); },
          [](Material& material, const std::string& name) { material.name = name; })
      .def_property(
          "alpha_mode", [](const Material& material) { return static_cast<int>(material.alpha_mode); },
          [](Material& material, int mode) { material.alpha_mode = static_cast<AlphaMode>(mode); })
      .def_property(
          "workflow", [](const Material& material) { return static_cast<int>(material.workflow); },
          [](Material& material, int workflow) { material.workflow = static_cast<Workflow>(workflow); })
      .def("get",
           [](const Material& material, const std::string& name) {
             const Float3 value = find_material_field(name).get(material);
             return py::make_tuple(value.x, value.y, value.z);
           })
      .def("set",
           [](Material& material, const std::string& name, const Triple& value) {
             find_material_field(name).set(material, {value[0], value[1], value[2]});
           })
      .def("set_map",
           [](Material& material, int map, const Texture* texture, int channel) {
             TextureMap& slot = material.maps.at(map);
             slot.image = texture != nullptr ? texture->object : nullptr;
             slot.channel = channel;
           })
      .def("repeat_maps", [](Material& material, float across, float down) {
        for (const MapInfo& info : kMapTable) {
          if (info.map != Map::lightmap) material.map(info.map).transform = {{across, 0, 0}, {0, down, 0}};
        }
      });
}

Scene load(const std::string& source, const std::map<std::string, py::object>& files, const std::string& scene,
           const std::string& asset_root, int threads) {
  LoadOptions options = {.asset_root = asset_root, .scene = scene, .threads = threads, .compact = true};
  std::list<Borrowed> held;
  for (const auto& [name, contents] : files)
    options.memory[name] = held.emplace_back(contents).as<const std::uint8_t>();
  return without_gil([&] { return load_scene(source, options); });
}

/// `arrays` has the indices, positions, normals, colours and UVs. Any but the positions may be None.
int add_mesh(Scene& scene, int corners, const py::tuple& arrays, const Material& material, const Rows& transform,
             const std::string& name) {
  Mesh mesh = {.topology = static_cast<Topology>(corners),
               .indices = copy_of<std::uint32_t>(arrays[0]),
               .positions = copy_of<Float3>(arrays[1]),
               .normals = copy_of<Float3>(arrays[2]),
               .colors = copy_of<Float4>(arrays[3])};
  if (!arrays[4].is_none()) mesh.uv_sets.push_back(copy_of<Float2>(arrays[4]));
  const int node = add_object(scene, std::move(mesh), material, matrix_of(transform));
  scene.nodes[node].name = scene.primitives.back().name = name;
  if (material.name.empty()) scene.materials.back().name = name;
  return node;
}

template <auto kList>
py::list names_in(const Scene& scene) {
  py::list names;
  for (const auto& item : scene.*kList) names.append(text_of(item.name));
  return names;
}

}  // namespace

void bind_scenes(py::module_& module) {
  bind_tables(module);
  py::class_<Texture>(module, "Texture")
      .def(py::init(&texture_from_samples))
      .def_static("read", texture_from_file)
      .def_static("decode", texture_from_bytes)
      .def("shape", [](const Texture& texture) {
        return py::make_tuple(texture.object->height, texture.object->width, texture.object->channels);
      });
  py::class_<Environment>(module, "Environment")
      .def(py::init(&environment_from_pixels))
      .def_static("read", environment_from_file)
      .def_static("decode", environment_from_bytes);
  bind_material(module);
  py::class_<Scene>(module, "Scene")
      .def(py::init<>())
      .def_static("load", load)
      .def("add_mesh", add_mesh)
      .def("nodes", names_in<&Scene::nodes>)
      .def("materials", names_in<&Scene::materials>)
      .def("warnings", [](const Scene& scene) { return texts_of(scene.warnings); })
      .def("material", [](const Scene& scene, int index) { return scene.materials.at(index); })
      .def("transform", [](const Scene& scene, int node) { return rows_of(scene.nodes.at(node).transform); });
}

}  // namespace tessera::python
