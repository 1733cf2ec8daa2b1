#include <memory>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/rasterizer/fragments/barycentrics.hpp>
#include <tessera/rasterizer/geometry/bins.hpp>
#include <tessera/rasterizer/geometry/geometry_kernels.hpp>
#include <tessera/rasterizer/rasterize.hpp>

namespace tessera {
namespace {

void validate(const Mesh& mesh, const Camera& camera, const RasterOptions& options) {
  validate_mesh(mesh);
  validate_camera(camera);
  if (mesh.topology != Topology::triangles) throw DataError("rasterize takes triangles, not points or lines");
  if (const char* fault = fault_of_transform(options.transform)) {
    throw DataError(fmt::format("the mesh's transform {}", fault));
  }
  const auto [width, height] = options.size;
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxPictureSide) {
    throw SettingError(fmt::format("size: {}x{} is not from 1 to {} a side", width, height, kMaxPictureSide));
  }
  if (options.threads < 0) throw SettingError(fmt::format("threads: {} is negative", options.threads));
  const bool near_fits = !camera.near_plane || *camera.near_plane > 0 || camera.projection == Projection::orthographic;
  if (!near_fits || (camera.far_plane && *camera.far_plane <= camera.near_plane.value_or(0))) {
    throw SettingError("the camera's near plane must lie before its far plane, and in perspective beyond the eye");
  }
}

void describe_pixel(const TileTriangles& tile, const BinnedTriangle& binned, const View& view, int x, int y,
                    Raster& raster) {
  std::int32_t vertices[3];
  for (int k = 0; k < 3; ++k) vertices[k] = corner_vertex(binned.first_vertex, binned.corners, k);
  const ScreenVertex& a = tile.vertices[vertices[0]];
  const ScreenVertex& b = tile.vertices[vertices[1]];
  const ScreenVertex& c = tile.vertices[vertices[2]];
  const auto at = [](const ScreenVertex& vertex) { return Float2{to_float(vertex.x), to_float(vertex.y)}; };
  const ScreenTriangle<float> triangle = {{at(a), at(b), at(c)},
                                          {a.inverse_w, b.inverse_w, c.inverse_w},
                                          {a.depth, b.depth, c.depth},
                                          (binned.corners & kClockwise) != 0 ? -1.0F : 1.0F};
  const Float2 centre = Float2{to_float(x) + 0.5F, to_float(y) + 0.5F} * kSubpixels;
  Barycentrics<float> point = find_barycentrics(triangle, centre, true, 0, NoProbe());
  if ((binned.corners & kClipped) != 0) undo_clipping<float, SharedRun<float>>(tile, binned.corners, vertices, point);

  const double reversed = depth_at(triangle, point);
  raster.triangles.at(x, y) = binned.triangle;
  raster.weights.at(x, y) = {1 - point.at.x - point.at.y, point.at.x, point.at.y};
  raster.depth.at(x, y) = static_cast<float>(view.projection == Projection::perspective
                                                 ? view.near_plane / reversed
                                                 : view.far_plane + (view.near_plane - view.far_plane) * reversed);
}

void rasterize_tile(const Bins& bins, int number, const View& view, Isa isa, Raster& raster) {
  std::vector<BinnedTriangle> storage;
  const TileTriangles tile = bins.gather(number, storage);
  const auto visibility = std::make_unique_for_overwrite<Visibility>();
  kernels<GeometryKernels>(isa).find_nearest(tile, *visibility);
  for_each_block<float>(tile.scissor, [&](int slot) {
    const std::int32_t nearest = visibility->triangle[0].at[slot];
    if (nearest == kNoTriangle) return;
    describe_pixel(tile, tile.triangles[nearest], view, tile.origin.x + pixel_of(slot).x,
                   tile.origin.y + pixel_of(slot).y, raster);
  });
}

}  // namespace

Raster rasterize(const Mesh& mesh, const Camera& camera, const RasterOptions& options) {
  if (mesh.indices.empty() && !mesh.positions.empty()) return rasterize(with_indices(mesh), camera, options);
  validate(mesh, camera, options);
  const auto [width, height] = options.size;
  const Isa isa = resolve_isa(options.isa);
  Raster raster = {{width, height, -1}, {width, height}, {width, height}};
  with_threads(options.threads, [&] {
    const ClusteredMesh clusters(mesh);
    const View view = fit_view(camera, options.size, clusters.bounds().through(options.transform));
    const Draw draw = {.mesh = &clusters,
                       .world_from_object = options.transform,
                       .mirrored = glm::determinant(glm::dmat3(options.transform)) < 0,
                       .faces = options.cull_back_faces ? Faces::front : Faces::both};
    Bins bins;
    bins.fill({&draw, 1}, view, view.viewport(1, {0, 0, view.size.x, view.size.y}), isa);
    parallel_for(bins.tile_count(), [&](int number) { rasterize_tile(bins, number, view, isa, raster); });
  });
  return raster;
}

}  // namespace tessera
