#include <vector>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/builtin/surfaces.hpp>
#include <tessera/scene/environment/equirectangular.hpp>

namespace tessera {

FloatImage make_equirectangular(int height, const std::function<glm::dvec3(const glm::dvec3&)>& radiance) {
  FloatImage image(2 * height, height);
  std::vector<glm::dvec2> headings(image.width);
  for (int x = 0; x < image.width; ++x) headings[x] = builtin::on_circle((x + 0.5) / image.width - 0.5);
  parallel_for(height, [&](int y) {
    const glm::dvec2 down = builtin::on_circle((y + 0.5) / height / 2);
    for (int x = 0; x < image.width; ++x) {
      const glm::vec3 color(radiance({down.y * headings[x].x, down.x, down.y * headings[x].y}));
      image.at(x, y) = {color.x, color.y, color.z, 1};
    }
  });
  return image;
}

}  // namespace tessera
