#include <algorithm>
#include <utility>

#include <tessera/renderer/passes/shadow_maps.hpp>
#include <tessera/renderer/passes/shadow_views.hpp>

namespace tessera {
namespace {

/// All lights' maps together hold at most about this many texels, 512 MiB. With more lights, each gets smaller ones.
constexpr std::int64_t kMostTexels = 1 << 27;

int size_within_budget(int size, std::span<const Light> lights) {
  double maps = 0;
  for (const Light& light : lights) {
    if (light.casts_shadow) maps += light.type == LightType::point ? 6.0 / 16 : 1;
  }
  while (size >= 128 && maps * size * size > kMostTexels) size /= 2;
  return size;
}

ShadowMap lookup_for(const View& light_view, const float* depths, const View& camera) {
  const double half = light_view.size.x / 2.0;
  glm::dmat4 texel_from_clip(1);
  texel_from_clip[0][0] = texel_from_clip[3][0] = texel_from_clip[3][1] = half;
  texel_from_clip[1][1] = -half;
  const double unit = light_view.projection == Projection::perspective ? light_view.near_plane : 1;
  return {to_rows(texel_from_clip * light_view.clip_from_object(translation(camera.eye))),
          static_cast<float>(light_view.half_extent.x / half * unit), light_view.size.x, depths};
}

Frame depth_frame(const DrawList& list, const View& view) {
  return {.draws = list.constants().data(),
          .perspective_correct = true,
          .footprint = kSubpixels,
          .region = {0, 0, view.size.x, view.size.y}};
}

}  // namespace

std::span<const LightShadows> ShadowMaps::update(std::span<const Light> lights, const PreparedScene& scene,
                                                 std::span<const ShadingContext> contexts, const View& camera, int size,
                                                 bool lazily, TileWorkers& workers, Isa isa) {
  if (scene.bounds().empty() || scene.bounds().radius() == 0) return {};
  size = size_within_budget(size, lights);
  std::size_t lazy_count = 0;
  maps_.clear();
  per_light_.assign(lights.size(), {});
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (!lights[i].casts_shadow) continue;
    shadow_views(lights[i], camera, scene, size, views_);
    per_light_[i].count = static_cast<int>(views_.size());
    for (const View& view : views_) {
      const Depths::Key key = {view, scene.revision(), lights[i].range, contexts.front().surface.mask_coverage};
      Depths& depths = take_slot(maps_.size(), key);
      depths.texels.reserve(static_cast<std::size_t>(view.size.x) * view.size.y);
      ShadowMap& map = maps_.emplace_back(lookup_for(view, depths.texels.data(), camera));
      // A map that is wanted for a second frame will last, and is worth drawing whole.
      const bool is_new = std::exchange(depths.key, key) != key;
      ++counts_.maps;
      if (!is_new && depths.is_whole) {
        ++counts_.kept;
        continue;
      }
      depths.is_whole = false;
      if (lazily && is_new && lights[i].type == LightType::directional && lazy_count < lazy_maps_.size()) {
        if (lazy_count == 0) sun_list_.build_casters(scene, contexts, casters_.for_map(scene, lights[i], view));
        LazyShadowMap& lazy = lazy_maps_[lazy_count++];
        lazy.start(sun_list_.draws(), depth_frame(sun_list_, view), view, depths.texels.data(), workers, isa);
        // Behind finer cascades the last one is often not read at all, and it would bin the whole scene.
        if (views_.size() == 1 || &view != &views_.back()) lazy.bin_now();
        map.unfinished = &lazy;
      } else {
        list_.build_casters(scene, contexts, casters_.for_map(scene, lights[i], view));
        draw(view, depths.texels, workers, isa);
        depths.is_whole = true;
      }
    }
  }
  depths_.resize(maps_.size());

  const ShadowMap* next = maps_.data();
  for (LightShadows& shadows : per_light_) shadows.maps = std::exchange(next, next + shadows.count);
  return per_light_;
}

void ShadowMaps::forget() {
  for (Depths& depths : depths_) depths.key = {};
}

ShadowMaps::Depths& ShadowMaps::take_slot(std::size_t slot, const Depths::Key& key) {
  if (slot == depths_.size()) depths_.emplace_back();
  // A map stays in its slot, unless a cascade before it has gone.
  for (std::size_t i = slot; i < std::min(depths_.size(), slot + 2 * kMostCascades); ++i) {
    if (depths_[i].key != key) continue;
    std::swap(depths_[slot], depths_[i]);
    break;
  }
  return depths_[slot];
}

void ShadowMaps::draw(const View& view, Buffer<float>& texels, TileWorkers& workers, Isa isa) {
  const Frame frame = depth_frame(list_, view);
  bins_.fill(list_.draws(), view, view.viewport(1, frame.region), isa);
  workers.for_each_tile(bins_, [&](const TileTriangles& tile, int /*number*/, Workspace& work) {
    kernels<FrameKernels>(isa).draw_depths(frame, tile, work, texels.data());
  });
}

}  // namespace tessera
