#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/mat4x3.hpp>

#include <tessera/core/exact_double.hpp>
#include <tessera/scene/gltf/accessor.hpp>
#include <tessera/scene/gltf/node_parts.hpp>

namespace tessera::gltf {
namespace {

int required_choice(const Json& json, std::initializer_list<std::string_view> names) {
  if (!json) json.fail("is missing");
  return json.choice(names);
}

float not_negative(double value) { return static_cast<float>(std::max(value, 0.0)); }

template <class T>
std::vector<T> read_or_fill(Document& document, const Json& index, std::size_t count, T fill) {
  constexpr int kComponents = sizeof(T) / sizeof(float);
  if (!index) return std::vector<T>(count, fill);
  const Accessor accessor(document, index, kComponents, kComponents);
  if (accessor.count() != count)
    index.fail(fmt::format("has {} elements, but there are {} instances", accessor.count(), count));
  return accessor.read<T>();
}

}  // namespace

Camera read_camera(const Json& json) {
  Camera camera{.name = json["name"].text()};
  camera.projection = static_cast<Projection>(required_choice(json["type"], {"perspective", "orthographic"}));
  const Json lens = json[json["type"].text()];
  const double near_plane = lens["znear"].number();
  if (camera.projection == Projection::perspective) {
    camera.fov = exact::degrees(lens["yfov"].number());
    if (camera.fov <= 0 || camera.fov >= 180) lens["yfov"].fail("must lie between 0 and pi");
    camera.aspect = std::max(lens["aspectRatio"].number(0), 0.0);
    if (near_plane > 0) camera.near_plane = near_plane;
  } else {
    camera.half_height = std::abs(lens["ymag"].number());
    if (camera.half_height == 0) lens["ymag"].fail("must not be 0");
    camera.aspect = std::abs(lens["xmag"].number(0)) / camera.half_height;
    camera.near_plane = near_plane;
  }
  if (const Json far_plane = lens["zfar"]) {
    if (far_plane.number() <= near_plane) far_plane.fail("must be greater than znear");
    camera.far_plane = far_plane.number();
  }
  return camera;
}

Light read_light(const Json& json) {
  Light light{.name = json["name"].text()};
  light.type = static_cast<LightType>(required_choice(json["type"], {"directional", "point", "spot"}));
  const auto [r, g, b] = json["color"].numbers<3>({1, 1, 1});
  light.color = {not_negative(r), not_negative(g), not_negative(b)};
  light.intensity = not_negative(json["intensity"].number(1));
  if (light.type != LightType::directional) light.range = not_negative(json["range"].number(0));
  const double outer = std::clamp(exact::degrees(json["spot"]["outerConeAngle"].number(exact::kPi / 4)), 0.0, 90.0);
  light.outer_angle = static_cast<float>(outer);
  light.inner_angle =
      static_cast<float>(std::clamp(exact::degrees(json["spot"]["innerConeAngle"].number(0)), 0.0, outer));
  return light;
}

Skin read_skin(Document& document, const Json& json) {
  Skin skin;
  const Json nodes = document.root()["nodes"];
  for (const Json& joint : json["joints"].items()) skin.joints.push_back({joint.index_into(nodes)});
  if (skin.joints.empty()) json.fail("has no joints");
  const Json index = json["inverseBindMatrices"];
  if (!index) return skin;

  const Accessor accessor(document, index, 16, 16);
  if (accessor.count() < skin.joints.size()) {
    index.fail(fmt::format("has {} matrices for {} joints", accessor.count(), skin.joints.size()));
  }
  document.reserve(accessor.count(), sizeof(glm::mat4), index);
  const std::vector<glm::mat4> matrices = accessor.read<glm::mat4>();
  for (std::size_t i = 0; i < skin.joints.size(); ++i)
    skin.joints[i].inverse_bind = glm::dmat4(glm::dmat4x3(matrices[i]));
  return skin;
}

std::uint64_t count_copies(Document& document, const Json& instancing) {
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (const Json index = instancing["attributes"][name])
      return document.follow(index, "accessors")["count"].integer();
  }
  return 1;
}

std::vector<glm::dmat4> read_copies(Document& document, const Json& instancing) {
  const std::size_t count = count_copies(document, instancing);
  document.reserve(count, sizeof(glm::dmat4), instancing);
  const Json attributes = instancing["attributes"];
  const auto translations = read_or_fill<Float3>(document, attributes["TRANSLATION"], count, {0, 0, 0});
  const auto rotations = read_or_fill<Float4>(document, attributes["ROTATION"], count, {0, 0, 0, 1});
  const auto scales = read_or_fill<Float3>(document, attributes["SCALE"], count, {1, 1, 1});
  std::vector<glm::dmat4> copies(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Float3 t = translations[i];
    const Float4 r = rotations[i];
    const Float3 s = scales[i];
    copies[i] = Trs{{t.x, t.y, t.z}, {r.w, r.x, r.y, r.z}, {s.x, s.y, s.z}}.matrix();
  }
  return copies;
}

}  // namespace tessera::gltf
