#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/core/labels.hpp>
#include <tessera/rasterizer/coverage/depth_test.hpp>
#include <tessera/renderer/inspect/drawings.hpp>

namespace tessera {
namespace {

constexpr Rgba8 kLine = {255, 255, 255, 255};
constexpr Rgba8 kRed = {255, 84, 72, 255};
constexpr Rgba8 kGreen = {96, 230, 96, 255};
constexpr Rgba8 kBlue = {100, 180, 255, 255};

/// Draws on the fast path, and calls `after_tile` while each tile's workspace is still as the kernel left it.
ByteImage draw_dimmed(FrameDriver& driver, Settings settings, const FrameDriver::DrawTile& after_tile) {
  settings.supersample = 1;
  driver.prepare(settings);
  driver.draw_inputs(false);
  Picture picture = {.bytes = ByteImage(settings.size.x, settings.size.y)};
  driver.draw({0, 0, settings.size.x, settings.size.y}, picture,
              [&](const Frame& frame, const TileTriangles& tile, int number, Workspace& work) {
                kernels<FrameKernels>(driver.isa()).draw_tile(frame, tile, number, work, nullptr);
                if (after_tile) after_tile(frame, tile, number, work);
              });
  const auto dim = [](std::uint8_t byte) { return static_cast<std::uint8_t>(byte / 2); };
  for (Rgba8& pixel : picture.bytes.pixels) pixel = {dim(pixel.x), dim(pixel.y), dim(pixel.z), pixel.w};
  return std::move(picture.bytes);
}

/// How far a point is from the edges of one of a tile's triangles.
class EdgeDistance {
 public:
  EdgeDistance(const TileTriangles& tile, const BinnedTriangle& triangle) {
    Vec2<std::int64_t> corners[3];
    for (int k = 0; k < 3; ++k) {
      const ScreenVertex& vertex = tile.vertices[corner_vertex(triangle.first_vertex, triangle.corners, k)];
      corners[k] = {vertex.x, vertex.y};
    }
    for (int k = 0; k < 3; ++k) {
      if (!is_in_mesh(tile, triangle, k)) continue;
      const Edge<std::int64_t> edge = make_edge(corners, k, (triangle.corners & kClockwise) != 0);
      edges_[count_] = edge;
      per_pixel_[count_++] = kSubpixels * std::sqrt(static_cast<double>(edge.dx * edge.dx + edge.dy * edge.dy));
    }
  }

  /// In pixels, and at most `limit`.
  float at(const Vec2<int>& subpixel, double limit) const {
    for (int k = 0; k < count_; ++k)
      limit = std::min(limit, static_cast<double>(edges_[k].at(subpixel)) / per_pixel_[k]);
    return static_cast<float>(limit);
  }

 private:
  /// Clipping makes edges of its own. One of the mesh's has no share of the corner opposite it, at either end.
  static bool is_in_mesh(const TileTriangles& tile, const BinnedTriangle& triangle, int k) {
    if ((triangle.corners & kClipped) == 0) return true;
    const ClipCorner* corners = tile.clip_corners + (triangle.first_vertex - tile.first_clipped_vertex);
    const float* from = corners[(k + 1) % 3].weights;
    const float* to = corners[(k + 2) % 3].weights;
    return from[0] + to[0] == 0 || from[1] + to[1] == 0 || from[2] + to[2] == 0;
  }

  Edge<std::int64_t> edges_[3]{};
  double per_pixel_[3]{};
  int count_ = 0;
};

/// Each sample is inked by the triangle that it sees and by no other, which removes the hidden lines.
void ink_edges(const TileTriangles& tile, Visibility& visibility, Image<float>& ink) {
  constexpr float kLineReach = 0.8F;
  const SamplePattern& samples = tile.samples;
  walk_triangles<float>(tile, tile.masked_end, tile.blended_end, [&](int triangle, int slot, const auto& block) {
    for (int s = 0; s < samples.count; ++s) {
      depth_test<float>(visibility, s, slot, block.covers(s), block.depth(s), triangle);
    }
  });
  std::vector<EdgeDistance> distances;
  distances.reserve(tile.blended_end);
  for (int i = 0; i < tile.blended_end; ++i) distances.emplace_back(tile, tile.triangles[i]);

  for_each_block<float>(tile.scissor, [&](int slot) {
    const Vec2<int> pixel = {tile.origin.x + pixel_of(slot).x, tile.origin.y + pixel_of(slot).y};
    for (int s = 0; s < samples.count; ++s) {
      const int triangle = visibility.triangle[s].at[slot];
      if (triangle == kNoTriangle) continue;
      const Vec2<int> sample = {pixel.x * kSubpixels + samples.at[s].x, pixel.y * kSubpixels + samples.at[s].y};
      ink.at(pixel.x, pixel.y) +=
          (1 - distances[triangle].at(sample, kLineReach) / kLineReach) / to_float(samples.count);
    }
  });
}

/// The surface in one pixel. A vector that the pixel does not have is zero.
struct Anchor final : Recorder {
  Vec2<int> place{};
  glm::dvec3 position{0}, normal{0}, tangent{0}, bitangent{0};

  void pixel(int /*x*/, int /*y*/) override {}
  void stage(const char* name, int /*subject*/) override {
    if (std::string_view(name) == "interpolate") tangent = bitangent = {0, 0, 0};
  }
  void note(const char* name, const double* numbers, int count) override {
    const auto take = [&](std::string_view wanted, glm::dvec3& vector) {
      if (wanted == name && count >= 3) vector = {numbers[0], numbers[1], numbers[2]};
    };
    take("position-from-eye", position);
    take("normal", normal);
    take("tangent", tangent);
    take("bitangent", bitangent);
  }
};

Image<Anchor> find_anchors(FrameDriver& driver, Settings settings, int spacing) {
  settings.samples = settings.supersample = 1;
  settings.bloom = 0;
  settings.light.shadows = false;
  driver.prepare(settings);
  driver.draw_inputs(false);
  driver.use_shaders(recording_kernels());

  Image<Anchor> anchors(settings.size.x / spacing + 1, settings.size.y / spacing + 1);
  Picture nothing;
  driver.draw({0, 0, settings.size.x, settings.size.y}, nothing,
              [&](const Frame& frame, TileTriangles tile, int number, Workspace& work) {
                const Rect area = tile.scissor;
                const auto first = [&](int origin) { return (spacing + spacing / 2 - origin % spacing) % spacing; };
                for (int y = first(tile.origin.y); y < area.height; y += spacing) {
                  for (int x = first(tile.origin.x); x < area.width; x += spacing) {
                    const Vec2<int> place = {tile.origin.x + x, tile.origin.y + y};
                    Anchor& anchor = anchors.at(place.x / spacing, place.y / spacing);
                    anchor.place = place;
                    tile.scissor = {x, y, 1, 1};
                    recording_kernels().draw_tile(frame, tile, number, work, &anchor);
                  }
                }
                work.tally.fragments = work.tally.pixels = 0;  // Those were no part of the picture.
              });
  return anchors;
}

/// An arrow across the line of sight is `length` pixels long, and one along it is a dot.
void draw_arrow(ByteImage& image, const View& view, const Anchor& anchor, const glm::dvec3& vector, float length,
                Rgba8 color) {
  if (vector == glm::dvec3(0)) return;
  glm::dvec3 direction = unit_or(vector, {0, 0, 0});
  if (view.projection == Projection::perspective) {
    // Only the part across the pixel's ray moves a point on the screen.
    direction -= anchor.position * (glm::dot(direction, view.forward) / glm::dot(anchor.position, view.forward));
  }
  const Float2 shaft =
      Float2{static_cast<float>(glm::dot(direction, view.right)), static_cast<float>(-glm::dot(direction, view.up))} *
      length;
  const Float2 foot = {to_float(anchor.place.x) + 0.5F, to_float(anchor.place.y) + 0.5F};
  const float width = max(length / 20, 1.0F);
  draw_line(image, foot, foot + shaft, color, width);
  for (const float side : {-0.13F, 0.13F}) {
    draw_line(image, foot + shaft, foot + shaft * 0.72F + Float2{-shaft.y, shaft.x} * side, color, width);
  }
  draw_line(image, foot, foot, kLine, 2 * width);
}

}  // namespace

ByteImage draw_wireframe(FrameDriver& driver, const Settings& settings) {
  Image<float> ink(settings.size.x, settings.size.y);
  ByteImage image = draw_dimmed(driver, settings, [&](const Frame&, const TileTriangles& tile, int, Workspace& work) {
    if (tile.blended_end > 0) ink_edges(tile, work.visibility, ink);
  });
  for (std::size_t i = 0; i < ink.pixels.size(); ++i) paint_over(image.pixels[i], kLine, 0.85F * ink.pixels[i]);
  return image;
}

ByteImage draw_arrows(FrameDriver& driver, const Settings& settings, bool with_tangents) {
  const int spacing = std::max(std::min(settings.size.x, settings.size.y) / (with_tangents ? 18 : 24), 20);
  const float length = to_float(spacing) * (with_tangents ? 0.6F : 0.9F);
  driver.progress().head_for(0.5);
  const Image<Anchor> anchors = find_anchors(driver, settings, spacing);
  driver.progress().head_for(1);
  ByteImage image = draw_dimmed(driver, settings, {});
  for (const Anchor& anchor : anchors.pixels) {
    if (with_tangents) {
      draw_arrow(image, driver.view(), anchor, anchor.tangent, length, kRed);
      draw_arrow(image, driver.view(), anchor, anchor.bitangent, length, kGreen);
    }
    draw_arrow(image, driver.view(), anchor, anchor.normal, length, kBlue);
  }
  return image;
}

ByteImage draw_tiles(FrameDriver& driver, const Settings& settings) {
  Image<int> loads((settings.size.x + kTileSize - 1) / kTileSize, (settings.size.y + kTileSize - 1) / kTileSize);
  ByteImage image = draw_dimmed(driver, settings, [&](const Frame&, const TileTriangles& tile, int, Workspace&) {
    loads.at(tile.origin.x / kTileSize, tile.origin.y / kTileSize) = tile.blended_end;
  });
  constexpr Rgba8 kGrid = {255, 255, 255, 110};
  for (int y = 0; y < image.height; y += kTileSize) {
    for (int x = 0; x < image.width; x += kTileSize) {
      fill_rect(image, {x, y, kTileSize, 1}, kGrid);
      fill_rect(image, {x, y + 1, 1, kTileSize - 1}, kGrid);
      const int load = loads.at(x / kTileSize, y / kTileSize);
      draw_text(image, std::to_string(load), {x + 4, y + 3}, 14, load > 0 ? kLine : kGrid);
    }
  }
  return image;
}

}  // namespace tessera
