#include <algorithm>
#include <numeric>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/rasterizer/coverage/edge_function.hpp>
#include <tessera/rasterizer/geometry/bins.hpp>
#include <tessera/rasterizer/geometry/clipping.hpp>
#include <tessera/rasterizer/geometry/cluster_culling.hpp>
#include <tessera/rasterizer/geometry/geometry_kernels.hpp>
#include <tessera/rasterizer/geometry/projection.hpp>

namespace tessera {

/// Bins clusters of one draw into one slice.
class Bins::Binner {
 public:
  Binner(Bins& bins, Slice& slice, const Draw& draw, int draw_index, const View& view)
      : bins_(bins),
        slice_(slice),
        draw_(draw),
        draw_index_(draw_index),
        culler_(view, draw),
        geometry_{draw.mesh->arrays(), to_rows(view.clip_from_object(draw.world_from_object)), bins.viewport_,
                  draw.keeps(false), draw.keeps(true)} {}

  void add_cluster(const Cluster& cluster, const GeometryKernels& kernels) {
    if (culler_.outside(cluster) || culler_.faces_away(cluster)) return;
    if (!kernels.project_cluster(geometry_, cluster, projected_)) return;

    const std::int32_t first_vertex = bins_.first_vertex_[draw_index_] + cluster.first_vertex;
    std::copy_n(projected_.vertices, cluster.vertex_count, &bins_.vertices_[first_vertex]);
    std::vector<BinnedTriangle>* const lists = slice_.tiles.data();
    const int columns = bins_.tiles_.x;
    int drawn = 0;
    for (int word = 0; word < kClusterTriangles / 32; ++word) {
      for (std::uint32_t bits = projected_.survivors[word]; bits != 0;) {
        const int i = 32 * word + pop_lane(bits);
        const BinnedTriangle triangle = {first_vertex, projected_.corners[i], draw_index_, cluster.first_triangle + i};
        if ((triangle.corners & kUndecided) != 0) {
          add_undecided(triangle, cluster);
        } else {
          const std::int32_t tiles = projected_.tiles[i];
          const auto byte = [&](int n) { return (tiles >> (8 * n)) & 255; };
          if ((tiles & 0xFFFF) == ((tiles >> 16) & 0xFFFF)) {
            lists[byte(1) * columns + byte(0)].push_back(triangle);
          } else {
            append(triangle, {{byte(0), byte(1)}, {byte(2), byte(3)}});
          }
          ++drawn;
        }
      }
    }
    slice_.triangles += drawn;
  }

 private:
  void append(const BinnedTriangle triangle, const Bounds<float>& tiles) {
    int y = tiles.low.y;
    do {
      int x = tiles.low.x;
      do {
        slice_.tiles[y * bins_.tiles_.x + x].push_back(triangle);
      } while (++x <= tiles.high.x);
    } while (++y <= tiles.high.y);
  }

  void add_undecided(BinnedTriangle triangle, const Cluster& cluster) {
    triangle.corners &= ~kUndecided;
    const auto vertex = [&](int k) { return projected_.vertices[corner_vertex(0, triangle.corners, k)]; };
    const bool must_clip = vertex(0).inverse_w == 0 || vertex(1).inverse_w == 0 || vertex(2).inverse_w == 0;
    if (must_clip ? add_clipped(triangle, cluster) : add_large(triangle)) ++slice_.triangles;
  }

  bool add_clipped(const BinnedTriangle& whole, const Cluster& cluster) {
    const auto clip_space = [&](int k) {
      const Float3 position = draw_.mesh->position(corner_vertex(cluster.first_vertex, whole.corners, k));
      return transform_point(geometry_.clip_from_object, position);
    };
    const ClippedPolygon polygon = clip_triangle({clip_space(0), clip_space(1), clip_space(2)}, bins_.viewport_);

    bool drawn = false;
    for (int last = 2; last < polygon.count; ++last) {
      const std::int32_t slot = bins_.clip_corners_wanted_.fetch_add(3);
      if (slot + 3U > bins_.clip_corners_.size()) continue;  // `fill` will make room and start again.
      const std::int32_t first_vertex = bins_.first_vertex_.back() + slot;
      const int fan[] = {0, last - 1, last};
      for (int k = 0; k < 3; ++k) {
        const Float3& weights = polygon.weights[fan[k]];
        bins_.vertices_[first_vertex + k] = polygon.corners[fan[k]];
        bins_.clip_corners_[slot + k] = {{weights.x, weights.y, weights.z},
                                         corner_vertex(whole.first_vertex, whole.corners, k)};
      }
      drawn |= add_large({first_vertex, 0x020100 | kClipped, whole.draw, whole.triangle});
    }
    return drawn;
  }

  /// Culls in 64 bits, and leaves out the tiles that lie wholly outside an edge.
  bool add_large(BinnedTriangle triangle) {
    Vec2<int> at[3];
    Vec2<std::int64_t> wide[3];
    for (int k = 0; k < 3; ++k) {
      const ScreenVertex& vertex = bins_.vertices_[corner_vertex(triangle.first_vertex, triangle.corners, k)];
      at[k] = {vertex.x, vertex.y};
      wide[k] = {vertex.x, vertex.y};
    }
    const std::int64_t area = signed_area(wide[0], wide[1], wide[2]);
    const Viewport& viewport = bins_.viewport_;
    const Bounds<float> pixels = pixel_bounds(subpixel_bounds<float>(at), viewport.samples, viewport.scissor);
    if (area == 0 || !draw_.keeps(area < 0) || pixels.empty()) return false;
    if (area < 0) triangle.corners |= kClockwise;

    const Edge<std::int64_t> edges[] = {make_edge(wide, 0, area < 0), make_edge(wide, 1, area < 0),
                                        make_edge(wide, 2, area < 0)};
    for (int y = pixels.low.y >> kTileBits; y <= pixels.high.y >> kTileBits; ++y) {
      for (int x = pixels.low.x >> kTileBits; x <= pixels.high.x >> kTileBits; ++x) {
        const auto misses_tile = [&](const Edge<std::int64_t>& edge) {
          constexpr int kSide = kTileSize * kSubpixels;
          return edge.at({(edge.dx > 0 ? x + 1 : x) * kSide, (edge.dy > 0 ? y + 1 : y) * kSide}) < 0;
        };
        if (std::none_of(std::begin(edges), std::end(edges), misses_tile)) append(triangle, {{x, y}, {x, y}});
      }
    }
    return true;
  }

  Bins& bins_;
  Slice& slice_;
  const Draw& draw_;
  int draw_index_;
  ClusterCuller culler_;
  DrawGeometry geometry_;
  ProjectedCluster projected_;
};

void Bins::fill(std::span<const Draw> draws, const View& view, const Viewport& viewport, Isa isa) {
  viewport_ = viewport;
  tiles_ = {(view.size.x + kTileSize - 1) / kTileSize, (view.size.y + kTileSize - 1) / kTileSize};
  number_clusters(draws);
  list_lifts(draws);
  const std::int64_t clusters = first_cluster_.back();
  const std::int64_t slices = std::clamp<std::int64_t>(clusters / 8, 1, std::min(8 * thread_count(), 128));
  slices_.resize(slices);

  const auto fill_slice = [&](int index) {
    Slice& slice = slices_[index];
    slice.triangles = 0;
    slice.tiles.resize(tile_count());
    for (std::vector<BinnedTriangle>& list : slice.tiles) list.clear();

    const std::int64_t end = clusters * (index + 1) / slices;
    for (std::int64_t cluster = clusters * index / slices; cluster < end;) {
      const auto next_draw = std::upper_bound(first_cluster_.begin(), first_cluster_.end(), cluster);
      const int draw = static_cast<int>(next_draw - first_cluster_.begin()) - 1;
      Binner binner(*this, slice, draws[draw], draw, view);
      for (; cluster < std::min<std::int64_t>(end, *next_draw); ++cluster) {
        binner.add_cluster(draws[draw].mesh->clusters()[cluster - first_cluster_[draw]], kernels<GeometryKernels>(isa));
      }
    }
  };
  while (true) {
    vertices_.reserve(first_vertex_.back() + clip_corners_.size());
    clip_corners_wanted_ = 0;
    parallel_for(static_cast<int>(slices), fill_slice);
    const std::size_t wanted = clip_corners_wanted_;
    if (wanted <= clip_corners_.size()) break;
    clip_corners_.reserve(2 * wanted);
  }
  order_tiles();
}

void Bins::number_clusters(std::span<const Draw> draws) {
  first_vertex_.assign(1, 0);
  first_cluster_.assign(1, 0);
  first_masked_draw_ = first_blended_draw_ = 0;
  for (const Draw& draw : draws) {
    first_vertex_.push_back(first_vertex_.back() + draw.mesh->vertex_count());
    first_cluster_.push_back(first_cluster_.back() + static_cast<std::int32_t>(draw.mesh->clusters().size()));
    if (draw.pass < Pass::masked) ++first_masked_draw_;
    if (draw.pass < Pass::blended) ++first_blended_draw_;
  }
}

void Bins::list_lifts(std::span<const Draw> draws) {
  const auto is_lifted = [](const Draw& draw) { return draw.front_lift.errors != 0 || draw.back_lift.errors != 0; };
  lifts_.clear();
  if (std::none_of(draws.begin(), draws.end(), is_lifted)) return;
  for (const Draw& draw : draws) lifts_.insert(lifts_.end(), {draw.lift(false), draw.lift(true)});
}

void Bins::order_tiles() {
  tile_loads_.assign(tile_count(), 0);
  for (const Slice& slice : slices_) {
    for (int tile = 0; tile < tile_count(); ++tile) tile_loads_[tile] += slice.tiles[tile].size();
  }
  // Only the outliers go first. The rest stay in rows, where neighbours share their textures and vertices.
  const std::size_t heavy = 4 * std::reduce(tile_loads_.begin(), tile_loads_.end()) / tile_count();
  const Rect& scissor = viewport_.scissor;
  tile_order_.clear();
  for (const bool heavy_ones : {true, false}) {
    for (int y = scissor.y & -kTileSize; y < scissor.y + scissor.height; y += kTileSize) {
      for (int x = scissor.x & -kTileSize; x < scissor.x + scissor.width; x += kTileSize) {
        if ((tile_loads_[tile_at(x, y)] > heavy) == heavy_ones) tile_order_.push_back(tile_at(x, y));
      }
    }
  }
}

TileTriangles Bins::gather(int tile, std::vector<BinnedTriangle>& storage) const {
  storage.clear();
  for (const Slice& slice : slices_) storage.insert(storage.end(), slice.tiles[tile].begin(), slice.tiles[tile].end());
  const auto count_before = [&](int draw) {
    const auto earlier = [&](const BinnedTriangle& triangle) { return triangle.draw < draw; };
    return static_cast<int>(std::partition_point(storage.begin(), storage.end(), earlier) - storage.begin());
  };

  const Vec2<int> origin = {tile % tiles_.x * kTileSize, tile / tiles_.x * kTileSize};
  const Rect& scissor = viewport_.scissor;
  const Vec2<int> low = {std::max(scissor.x - origin.x, 0), std::max(scissor.y - origin.y, 0)};
  TileTriangles result = {.origin = origin,
                          .scissor = {low.x, low.y, std::min(scissor.x + scissor.width - origin.x, kTileSize) - low.x,
                                      std::min(scissor.y + scissor.height - origin.y, kTileSize) - low.y},
                          .samples = viewport_.samples,
                          .far_depth = viewport_.far_depth,
                          .opaque_end = count_before(first_masked_draw_),
                          .masked_end = count_before(first_blended_draw_),
                          .blended_end = static_cast<int>(storage.size()),
                          .vertices = vertices_.data(),
                          .first_vertices = first_vertex_.data(),
                          .first_clipped_vertex = first_vertex_.back(),
                          .clip_corners = clip_corners_.data(),
                          .lifts = lifts_.empty() ? nullptr : lifts_.data()};
  if (!storage.empty()) storage.insert(storage.end(), kMaxLanes, BinnedTriangle(storage.back()));
  result.triangles = storage.data();
  return result;
}

std::size_t Bins::most_in_a_tile() const {
  return *std::max_element(tile_loads_.begin(), tile_loads_.end()) + kMaxLanes;
}

std::int64_t Bins::triangles_drawn() const {
  std::int64_t total = 0;
  for (const Slice& slice : slices_) total += slice.triangles;
  return total;
}

}  // namespace tessera
