#include <algorithm>
#include <cmath>
#include <memory>

#include <glm/geometric.hpp>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/builtin/occlusion.hpp>
#include <tessera/scene/builtin/painting.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::builtin {

double openness(const glm::dvec3& point, const glm::dvec3& normal, std::span<const Ball> balls) {
  double open = 1;
  for (const Ball& ball : balls) {
    const glm::dvec3 toward = ball.center - point;
    const double height = glm::dot(normal, toward);
    const double distance_squared = glm::dot(toward, toward);
    if (height <= 0 || distance_squared <= ball.radius * ball.radius) continue;
    // The form factor of a ball above the horizon: cosine * (radius / distance)^2.
    open *= 1 - height * ball.radius * ball.radius / (distance_squared * std::sqrt(distance_squared));
  }
  return open;
}

TextureMap paint_occlusion(int width, int height, const std::function<double(double, double)>& value) {
  auto image = std::make_shared<TextureImage>(TextureImage{.width = width, .height = height, .channels = 1});
  image->samples8.resize(static_cast<std::size_t>(width) * height);
  parallel_for(height, [&](int y) {
    for (int x = 0; x < width; ++x) {
      image->samples8[y * width + x] = to_byte(static_cast<float>(value((x + 0.5) / width, (y + 0.5) / height)));
    }
  });
  return {.image = image, .uv_set = 1, .sampler = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}};
}

void occlude_vertices(Mesh& mesh, Material& material, const glm::dmat4& transform, std::span<const Ball> balls) {
  constexpr int kRampTexels = 64;
  mesh.uv_sets.resize(2);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const glm::dvec3 point(transform * glm::dvec4(preparation::widen(mesh.positions[i]), 1));
    const glm::dvec3 normal = glm::normalize(glm::dmat3(transform) * preparation::widen(mesh.normals[i]));
    mesh.uv_sets[1].push_back({static_cast<float>(openness(point, normal, balls)), 0.5F});
  }
  material.map(Map::occlusion) = paint_occlusion(kRampTexels, 1, [](double u, double /*v*/) { return u; });
}

}  // namespace tessera::builtin
