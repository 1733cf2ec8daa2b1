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

}  // namespace

std::span<const LightShadows> ShadowMaps::update(std::span<const Light> lights, const PreparedScene& scene,
                                                 std::span<const ShadingContext> contexts, const View& camera, int size,
                                                 TileWorkers& workers, Isa isa) {
  if (scene.bounds().empty() || scene.bounds().radius() == 0) return {};
  size = size_within_budget(size, lights);
  std::size_t used = 0;
  maps_.clear();
  per_light_.assign(lights.size(), {});
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (!lights[i].casts_shadow) continue;
    const std::vector<View> views = shadow_views(lights[i], camera, scene, size);
    per_light_[i].count = static_cast<int>(views.size());
    for (const View& view : views) {
      const Depths::Key key = {view, scene.revision(), lights[i].range, contexts.front().surface.mask_coverage};
      if (used == depths_.size()) depths_.emplace_back();
      const auto slot = depths_.begin() + static_cast<std::ptrdiff_t>(used++);
      // A map stays in its slot, unless a cascade before it has gone.
      const auto last = slot + std::min<std::ptrdiff_t>(depths_.end() - slot, 2 * kMostCascades);
      if (const auto kept = std::find_if(slot, last, [&](const Depths& old) { return old.key == key; }); kept != last) {
        std::iter_swap(slot, kept);
      } else {
        list_.build_casters(scene, contexts, casters_.for_map(scene, lights[i], view));
        slot->key = {};
        draw(view, slot->texels, workers, isa);
        slot->key = key;
      }
      maps_.push_back(lookup_for(view, slot->texels.data(), camera));
    }
  }
  depths_.resize(used);

  const ShadowMap* next = maps_.data();
  for (LightShadows& shadows : per_light_) shadows.maps = std::exchange(next, next + shadows.count);
  return per_light_;
}

void ShadowMaps::draw(const View& view, Buffer<float>& texels, TileWorkers& workers, Isa isa) {
  const Rect whole = {0, 0, view.size.x, view.size.y};
  texels.reserve(static_cast<std::size_t>(whole.width) * whole.height);
  bins_.fill(list_.draws(), view, view.viewport(1, whole), isa);
  const Frame frame = {
      .draws = list_.constants().data(), .perspective_correct = true, .footprint = kSubpixels, .region = whole};
  workers.for_each_tile(bins_, [&](const TileTriangles& tile, int /*number*/, Workspace& work) {
    kernels<FrameKernels>(isa).draw_depths(frame, tile, work, texels.data());
  });
}

}  // namespace tessera
