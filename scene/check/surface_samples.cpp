#include <cmath>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/scene/check/surface_samples.hpp>

namespace tessera::check {
namespace {

constexpr int kSamples = 4096;

int wrapped_texel(double coordinate, int size, Wrap wrap) {
  double share = std::isfinite(coordinate) ? coordinate : 0;
  if (wrap == Wrap::repeat) share -= std::floor(share);
  if (wrap == Wrap::mirror) share = std::abs(share - 2 * std::floor(share / 2 + 0.5));
  return std::min(static_cast<int>(std::clamp(share, 0.0, 1.0) * size), size - 1);
}

/// A point inside a triangle.
struct Place {
  const Mesh& mesh;
  std::size_t first_index;
  glm::dvec3 weights;

  template <class Value>
  double blend(const std::vector<Value>& values, float Value::*component) const {
    double sum = 0;
    for (int k = 0; k < 3; ++k) sum += weights[k] * (values[mesh.indices[first_index + k]].*component);
    return sum;
  }

  /// White if there is no map.
  glm::dvec4 texel(const TextureMap& map) const {
    if (!map.image) return glm::dvec4(1);
    glm::dvec3 uv(0, 0, 1);
    if (map.uv_set < std::ssize(mesh.uv_sets) && !mesh.uv_sets[map.uv_set].empty()) {
      uv = {blend(mesh.uv_sets[map.uv_set], &Float2::x), blend(mesh.uv_sets[map.uv_set], &Float2::y), 1};
    }
    const auto along = [&](const float(&row)[3]) { return glm::dot(uv, {row[0], row[1], row[2]}); };
    const int x = wrapped_texel(along(map.transform.u_row), map.image->width, map.sampler.wrap_u);
    const int y = wrapped_texel(along(map.transform.v_row), map.image->height, map.sampler.wrap_v);
    return {texel_at(*map.image, x, y), map.image->value(x, y, 3) / 65535.0};
  }

  double number(const TextureMap& map) const { return texel(map)[map.channel]; }

  glm::dvec3 color(const TextureMap& map) const {
    const glm::dvec4 stored = texel(map);
    return {exact::srgb_to_linear(stored.x), exact::srgb_to_linear(stored.y), exact::srgb_to_linear(stored.z)};
  }

  glm::dvec3 vertex_color() const {
    if (mesh.colors.empty()) return glm::dvec3(1);
    return {blend(mesh.colors, &Float4::x), blend(mesh.colors, &Float4::y), blend(mesh.colors, &Float4::z)};
  }
};

/// Calls `visit(mesh, first index, normal times area)`, in world space.
template <class Visit>
void for_each_face(std::span<const Instance* const> instances, Visit visit) {
  for (const Instance* instance : instances) {
    const Mesh& mesh = *instance->mesh;
    const auto corner = [&](std::size_t i) {
      return transformed(instance->transform, to_double(mesh.positions[mesh.indices[i]]));
    };
    for (std::size_t i = 0; mesh.topology == Topology::triangles && i < mesh.indices.size(); i += 3) {
      visit(mesh, i, glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)) / 2.0);
    }
  }
}

/// The R2 sequence (Roberts 2018), folded into a triangle.
glm::dvec3 spread_weights(int number) {
  glm::dvec2 point = glm::fract(0.5 + glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(number));
  if (point.x + point.y > 1) point = 1.0 - point;
  return {point, 1 - point.x - point.y};
}

bool shows_reflection(const Material& material, const Place& place) {
  const bool is_cut = material.alpha_mode != AlphaMode::opaque && place.number(material.map(Map::alpha)) < 0.5;
  return !is_cut && brightest(to_double(material.emissive) * place.color(material.map(Map::emissive))) < 0.05;
}

SurfaceSample sample_at(const Material& material, const Place& place, const glm::dvec3& face_normal) {
  const bool has_metals = material.workflow == Workflow::metallic_roughness;
  return {
      .face_normal = face_normal,
      .base_color = to_double(material.base_color) * place.color(material.map(Map::base_color)) * place.vertex_color(),
      .color_texel = glm::dvec3(place.texel(material.map(Map::base_color))),
      .specular_color = to_double(material.specular_color) * place.color(material.map(Map::specular_color)),
      .map_normal = 2.0 * glm::dvec3(place.texel(material.map(Map::normal))) - 1.0,
      .metallic = has_metals ? material.metallic * place.number(material.map(Map::metallic)) : 0,
      .occlusion = place.number(material.map(Map::occlusion))};
}

}  // namespace

glm::dvec3 texel_at(const TextureImage& image, int x, int y) {
  return glm::dvec3(image.value(x, y, 0), image.value(x, y, 1), image.value(x, y, 2)) / 65535.0;
}

double surface_area(std::span<const Instance* const> instances) {
  double area = 0;
  for_each_face(instances, [&](const Mesh&, std::size_t, const glm::dvec3& face) { area += glm::length(face); });
  return area;
}

std::vector<SurfaceSample> sample_surface(const Material& material, std::span<const Instance* const> instances) {
  const double area = surface_area(instances);
  if (!std::isnormal(area)) return {};

  std::vector<SurfaceSample> samples;
  double passed = 0;
  int next = 0;
  for_each_face(instances, [&](const Mesh& mesh, std::size_t first_index, const glm::dvec3& face) {
    passed += glm::length(face);
    for (; next + 0.5 < passed / area * kSamples; ++next) {
      const Place place = {mesh, first_index, spread_weights(next)};
      if (shows_reflection(material, place)) samples.push_back(sample_at(material, place, glm::normalize(face)));
    }
  });
  return samples;
}

}  // namespace tessera::check
