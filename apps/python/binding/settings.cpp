#include <map>

#include <glm/matrix.hpp>

#include <tessera/renderer/cameras.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/open_scene.hpp"
#include "python/binding/binding.hpp"

namespace tessera::python {
namespace {

using Size = std::array<int, 2>;

/// As the command line makes them from its flags.
Settings make_settings(const Scene& scene, const std::map<std::string, std::string>& texts,
                       const std::map<int, Shared<TextureImage>>& maps, const Shared<FloatImage>* environment) {
  std::vector<SceneSetting> flags;
  flags.reserve(texts.size());
  for (const auto& [name, value] : texts) flags.push_back({name, value});
  Settings settings = app::settings_with_flags(scene, flags);
  for (const auto& [map, texture] : maps) settings.material.map_images[static_cast<Map>(map)] = texture.object;
  if (environment != nullptr) settings.light.environment_image = environment->object;
  return settings;
}

/// Inverted here and not by NumPy, whose last bits differ from machine to machine.
glm::dmat4 view_of(const Rows& matrix, bool is_inverse) {
  return is_inverse ? glm::inverse(matrix_of(matrix)) : matrix_of(matrix);
}

py::dict opencv_camera(const std::array<double, 4>& lens, const Rows& matrix, bool is_inverse, const Size& size) {
  const Intrinsics intrinsics = {lens[0], lens[1], lens[2], lens[3]};
  const Vec2<int> pixels = {size[0], size[1]};
  return camera_texts(camera_from_intrinsics(intrinsics, view_of(matrix, is_inverse), pixels), pixels);
}

py::dict opengl_camera(const Rows& projection, const Rows& matrix, bool is_inverse, const Size& size) {
  const Vec2<int> pixels = {size[0], size[1]};
  return camera_texts(camera_from_matrices(view_of(matrix, is_inverse), matrix_of(projection), pixels), pixels);
}

}  // namespace

py::dict camera_texts(const CameraSettings& camera, Vec2<int> size) {
  const Settings settings = {.size = size, .camera = camera};
  py::dict texts;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.group != SettingGroup::camera && setting.name != "size") continue;
    texts[py::cast(setting.name)] = get_setting(settings, setting.name);
  }
  return texts;
}

void bind_settings(py::module_& module) {
  py::list rows;
  for (const SettingInfo& setting : settings_table()) {
    rows.append(py::make_tuple(setting.name, group_title(setting.group), describe_values(setting),
                               setting.default_value, setting.help, setting.form.type == SettingType::lights));
  }
  module.attr("SETTINGS") = rows;
  py::class_<Settings>(module, "Settings").def(py::init(&make_settings));
  module.def("opencv_camera", opencv_camera);
  module.def("opengl_camera", opengl_camera);
}

}  // namespace tessera::python
