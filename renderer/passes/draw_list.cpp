#include <algorithm>

#include <tessera/renderer/passes/draw_list.hpp>

namespace tessera {
namespace {

Pass pass_of(const Material& material, Selection selection) {
  if (material.alpha_mode == AlphaMode::blend && selection != Selection::all_solid) return Pass::blended;
  return material.alpha_mode == AlphaMode::mask ? Pass::masked : Pass::opaque;
}

/// A step is a rounding error, and a little of the distance for the rounding of the model's own coordinates.
/// `half_widths` more bring a line before a face that slopes away beneath it.
DepthLift lift_by(int steps, double half_widths, const View& view, double line_width) {
  const double half_width = line_width * view.half_extent.y / view.size.y;
  if (view.projection == Projection::perspective) {
    return {to_float(steps), static_cast<float>(1 + steps * 0x1p-15 + half_widths * half_width), 0};
  }
  const double range = view.far_plane - view.near_plane;
  return {to_float(steps), 1, static_cast<float>(steps * 0x1p-16 + half_widths * half_width / range)};
}

}  // namespace

void DrawList::build(const PreparedScene& scene, std::span<const ShadingContext> contexts, Selection selection,
                     Culling culling, const View& view) {
  const std::vector<Object>& objects = scene.objects();
  const auto material_of = [&](int number) -> const Material& {
    return scene.materials()[objects[number].instance.material];
  };
  draws_.clear();
  constants_.clear();
  blended_.clear();
  for (const Pass pass : {Pass::opaque, Pass::masked, Pass::blended}) {
    for (int number = 0; number < static_cast<int>(objects.size()); ++number) {
      const Material& material = material_of(number);
      if (pass_of(material, selection) != pass || objects[number].bounds.empty()) continue;
      if (selection == Selection::behind_glass && material.transmission > 0) continue;
      if (scene.is_catcher(number) && (selection == Selection::surfaces || selection == Selection::all_solid)) continue;
      if (pass == Pass::blended) {
        blended_.emplace_back(glm::dot(view.eye - objects[number].bounds.centre(), view.forward), number);
      } else {
        add(scene, contexts, number, shows_both_sides(material, culling) ? Faces::both : Faces::front, pass);
      }
    }
  }
  std::sort(blended_.begin(), blended_.end());
  for (const auto& [nearness, number] : blended_) {
    if (shows_both_sides(material_of(number), culling)) add(scene, contexts, number, Faces::back, Pass::blended);
    add(scene, contexts, number, Faces::front, Pass::blended);
  }
}

void DrawList::build_casters(const PreparedScene& scene, std::span<const ShadingContext> contexts,
                             std::span<const int> numbers) {
  draws_.clear();
  constants_.clear();
  for (const Pass pass : {Pass::opaque, Pass::masked}) {
    for (const int number : numbers) {
      const bool is_opaque =
          scene.materials()[scene.objects()[number].instance.material].alpha_mode == AlphaMode::opaque;
      if (is_opaque == (pass == Pass::opaque)) add(scene, contexts, number, Faces::both, pass);
    }
  }
}

void DrawList::lift(std::span<const Standing> standings, const View& view, double line_width) {
  // Enough for a face that is turned 80 degrees away from the eye.
  constexpr double kHalfWidthsOfLine = 6;
  for (std::size_t i = 0; i < draws_.size() && !standings.empty(); ++i) {
    const Standing& standing = standings[constants_[i].object_number];
    const int steps = standing.is_stroke_in_face ? 1 : standing.level;
    const double half_widths = standing.is_stroke_in_face ? kHalfWidthsOfLine : 0;
    draws_[i].front_lift = lift_by(steps, half_widths, view, line_width);
    draws_[i].back_lift = lift_by(standing.is_doubled ? steps - 1 : steps, half_widths, view, line_width);
  }
}

void DrawList::add(const PreparedScene& scene, std::span<const ShadingContext> contexts, int number, Faces faces,
                   Pass pass) {
  const Object& object = scene.objects()[number];
  draws_.push_back({object.clusters, object.instance.transform, object.mirrored, faces, pass});
  constants_.push_back({.attributes = object.attributes,
                        .mirrored = object.mirrored,
                        .object_number = number,
                        .object = object.constants,
                        .context = &contexts[object.instance.material]});
}

}  // namespace tessera
