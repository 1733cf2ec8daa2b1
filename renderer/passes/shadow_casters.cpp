#include <algorithm>

#include <tessera/renderer/passes/shadow_casters.hpp>

namespace tessera {
namespace {

/// A blended material is a cut-out, such as a leaf, unless it is see-through as a whole.
bool casts_shadow(const PreparedScene& scene, int number) {
  const Object& object = scene.objects()[number];
  const Material& material = scene.materials()[object.instance.material];
  const bool is_see_through =
      material.transmission > 0 || (material.alpha_mode == AlphaMode::blend && material.alpha < 1);
  return !is_see_through && !scene.is_stroke(number) && !scene.is_ground(number) && !object.bounds.empty();
}

/// A lookup is lifted by up to 4 texels and filtered over 3 more, so it can meet a caster a little out of range.
double reach_of(const Light& light, const View& view) {
  const double texel = 2 * view.half_extent.x / view.size.x;
  return light.range * std::min((1 + 4 * texel) * (1 + 10 * texel), 4.0);
}

}  // namespace

std::span<const int> ShadowCasters::for_map(const PreparedScene& scene, const Light& light, const View& view) {
  if (revision_ != scene.revision()) {
    all_.clear();
    tree_.reset();
    for (int number = 0; number < std::ssize(scene.objects()); ++number) {
      if (casts_shadow(scene, number)) all_.push_back(number);
    }
    revision_ = scene.revision();
  }
  if (light.type == LightType::directional || light.range <= 0) return all_;

  if (!tree_) {
    std::vector<Box> boxes(scene.objects().size());
    for (const int number : all_) boxes[number] = scene.objects()[number].bounds;
    tree_.emplace(boxes);
  }
  const double reach = reach_of(light, view);
  in_reach_.clear();
  tree_->for_each_touching({light.position - reach, light.position + reach}, [&](int number) {
    in_reach_.push_back(number);
    return true;
  });
  std::sort(in_reach_.begin(), in_reach_.end());
  return in_reach_;
}

}  // namespace tessera
