#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/prepare/shadow_catcher.hpp>
#include <tessera/scene/builtin/shapes.hpp>

namespace tessera {
namespace {

constexpr int kCatcherCells = 256;

/// All that lies below `height` casts a shadow that spreads by `spread`. Both are in radii of the scene.
struct ShadowLayer {
  double height, spread;
  float opacity;
};
constexpr std::array<ShadowLayer, 8> kShadowLayers = {{{0.01, 0.02, 0.3F},
                                                       {0.025, 0.05, 0.2F},
                                                       {0.05, 0.09, 0.17F},
                                                       {0.09, 0.14, 0.14F},
                                                       {0.15, 0.2, 0.12F},
                                                       {0.25, 0.26, 0.1F},
                                                       {0.5, 0.32, 0.08F},
                                                       {2.1, 0.38, 0.07F}}};

/// The square of floor under the scene, with room for the widest shadow.
struct FloorGrid {
  glm::dvec3 corner;
  double cell;
};

template <class Visit>
void for_each_world_triangle(std::span<const Instance> instances, const Visit& visit) {
  std::vector<glm::dvec3> points;
  for (const Instance& instance : instances) {
    const Mesh& mesh = *instance.mesh;
    if (mesh.topology != Topology::triangles) continue;
    points.clear();
    for (const Float3& position : mesh.positions)
      points.push_back(transformed(instance.transform, to_double(position)));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      visit(std::array{points[mesh.indices[i]], points[mesh.indices[i + 1]], points[mesh.indices[i + 2]]});
    }
  }
}

/// The height of the lowest surface over each cell. The triangles are strewn with points and not rasterized, because
/// an upright wall covers no cell's centre and must cast a shadow all the same.
Image<float> lowest_heights(std::span<const Instance> instances, const FloorGrid& grid) {
  Image<float> heights(kCatcherCells, kCatcherCells, std::numeric_limits<float>::infinity());
  const auto mark = [&](const glm::dvec3& point) {
    const auto cell = [](double x) { return std::clamp(static_cast<int>(x), 0, kCatcherCells - 1); };
    float& lowest = heights.at(cell(point.x), cell(point.z));
    lowest = std::min(lowest, static_cast<float>(point.y));
  };
  const auto steps = [](const glm::dvec3& a, const glm::dvec3& b) {
    return static_cast<int>(std::round(1.5 * std::max(std::abs(a.x - b.x), std::abs(a.z - b.z))));
  };
  for_each_world_triangle(instances, [&](std::array<glm::dvec3, 3> corners) {
    for (glm::dvec3& corner : corners) corner = (corner - grid.corner) / grid.cell;
    const glm::dvec3 a = corners[0];
    const glm::dvec3 b = corners[1];
    const glm::dvec3 c = corners[2];
    const int rows = std::max({steps(a, b), steps(a, c), 1});
    for (int row = 0; row <= rows; ++row) {
      const glm::dvec3 from = a + (b - a) * (1.0 * row / rows);
      const glm::dvec3 to = a + (c - a) * (1.0 * row / rows);
      const int count = std::max(steps(from, to), 1);
      for (int step = 0; step <= count; ++step) mark(from + (to - from) * (1.0 * step / count));
    }
  });
  return heights;
}

/// Averages each row over a window, and swaps rows and columns. Six calls come close to a Gaussian blur.
Image<float> box_blur_transposed(const Image<float>& image, int radius) {
  Image<float> blurred(image.height, image.width);
  for (int y = 0; y < image.height; ++y) {
    double sum = 0;
    for (int x = -radius; x < image.width; ++x) {
      if (x + radius < image.width) sum += static_cast<double>(image.at(x + radius, y));
      if (x > radius) sum -= static_cast<double>(image.at(x - radius - 1, y));
      if (x >= 0) blurred.at(y, x) = static_cast<float>(sum / (2 * radius + 1));
    }
  }
  return blurred;
}

/// The share of each cell's light that what lies below `height` takes away. Both lengths are in cells.
Image<float> layer_shadow(Image<float> heights, double height, double spread) {
  for (float& cell : heights.pixels) cell = static_cast<double>(cell) <= height ? 1 : 0;
  for (int pass = 0; pass < 6; ++pass)
    heights = box_blur_transposed(heights, std::max(static_cast<int>(spread / 3), 1));
  return heights;
}

TextureImage paint_shadow(const Image<float>& heights, double radius, double tallest) {
  std::array<Image<float>, kShadowLayers.size()> shadows;
  parallel_for(static_cast<int>(shadows.size()), [&](int i) {
    // A flat thing's shadow stays close to it.
    const double spread = std::min(kShadowLayers[i].spread * radius, 2 * tallest + kShadowLayers[0].spread * radius);
    shadows[i] = layer_shadow(heights, kShadowLayers[i].height * radius, spread);
  });
  TextureImage image = {.width = heights.width, .height = heights.height, .channels = 1};
  for (std::size_t cell = 0; cell < heights.pixels.size(); ++cell) {
    float light = 1;
    for (std::size_t i = 0; i < shadows.size(); ++i) {
      // Squaring darkens the part that shows, outside the outline, where a blur alone leaves less than half.
      const float open = 1 - std::clamp(shadows[i].pixels[cell], 0.0F, 1.0F);
      light *= 1 - kShadowLayers[i].opacity * (1 - open * open);
    }
    image.samples16.push_back(static_cast<std::uint16_t>(std::lround((1 - light) * 65535)));
  }
  return image;
}

/// From 0 to 1 in x and z, which are also its u and v.
Mesh floor_square(int cells) {
  Mesh mesh = make_plane(cells);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Float2 uv = {(mesh.positions[i].x + 1) / 2, (mesh.positions[i].z + 1) / 2};
    mesh.positions[i] = {uv.x, 0, uv.y};
    mesh.uv_sets[0][i] = uv;
  }
  return mesh;
}

}  // namespace

std::optional<ShadowCatcher> catch_shadow(std::span<const Instance> instances) {
  Box bounds;
  for_each_world_triangle(instances, [&](const std::array<glm::dvec3, 3>& corners) {
    for (const glm::dvec3& corner : corners) bounds.add(corner);
  });
  if (bounds.empty() || !(bounds.radius() > 0)) return std::nullopt;
  const double radius = bounds.radius();
  const glm::dvec3 size = bounds.high - bounds.low;
  const double side = std::max(size.x, size.z) + 2.2 * kShadowLayers.back().spread * radius;
  const FloorGrid grid = {{bounds.centre().x - side / 2, bounds.low.y - radius * 1e-3, bounds.centre().z - side / 2},
                          side / kCatcherCells};

  ShadowCatcher catcher = {.mesh = std::make_shared<const Mesh>(floor_square(1)),
                           .transform = translation(grid.corner) * glm::dmat4(glm::dmat3(side)),
                           .material = {.name = "shadow catcher",
                                        .workflow = Workflow::unlit,
                                        .base_color = {0, 0, 0},
                                        .alpha_mode = AlphaMode::blend}};
  catcher.material.map(Map::alpha).image = std::make_shared<const TextureImage>(
      paint_shadow(lowest_heights(instances, grid), radius / grid.cell, size.y / grid.cell));
  return catcher;
}

Instance faded_in_margin(Instance catcher, const View& view, double margin) {
  constexpr int kFadeCells = 64;
  Mesh mesh = floor_square(margin > 0 ? kFadeCells : 1);
  const glm::dmat4 clip_from_object = view.clip_from_object(catcher.transform);
  for (const Float3& position : mesh.positions) {
    const glm::dvec4 clip = clip_from_object * glm::dvec4(to_double(position), 1);
    const double from_edge = clip.w > 0 ? (1 - std::max(std::abs(clip.x), std::abs(clip.y)) / clip.w) / 2 : 0;
    mesh.colors.push_back(
        {1, 1, 1, margin > 0 ? static_cast<float>(glm::smoothstep(margin / 8, margin, from_edge)) : 1});
  }
  catcher.mesh = std::make_shared<const Mesh>(std::move(mesh));
  return catcher;
}

}  // namespace tessera
