#include <algorithm>

#include <tessera/renderer/passes/draw_list.hpp>

namespace tessera {
namespace {

Pass pass_of(const Material& material, Selection selection) {
  if (material.alpha_mode == AlphaMode::blend && selection != Selection::all_solid) return Pass::blended;
  return material.alpha_mode == AlphaMode::mask ? Pass::masked : Pass::opaque;
}

}  // namespace

void DrawList::build(const PreparedScene& scene, std::span<const ShadingContext> contexts, Selection selection,
                     Culling culling, const View& view) {
  const std::vector<Object>& objects = scene.objects();
  const auto material_of = [&](int number) -> const Material& {
    return scene.materials()[objects[number].instance.material];
  };
  const auto is_selected = [&](int number) {
    if (selection == Selection::everything || selection == Selection::all_solid) return true;
    const Material& material = material_of(number);
    return material.transmission <= 0 &&
           (selection == Selection::behind_glass ||
            (material.alpha_mode != AlphaMode::blend && !scene.is_stroke(number) && !scene.is_ground(number)));
  };
  const auto is_two_sided = [&](int number) {
    return culling == Culling::off || (culling == Culling::automatic && material_of(number).double_sided);
  };
  const auto add = [&](int number, Faces faces) {
    const Object& object = objects[number];
    draws_.push_back(
        {object.clusters, object.instance.transform, object.mirrored, faces, pass_of(material_of(number), selection)});
    constants_.push_back({.attributes = object.attributes,
                          .mirrored = object.mirrored,
                          .object_number = number,
                          .object = object.constants,
                          .context = &contexts[object.instance.material]});
  };

  draws_.clear();
  constants_.clear();
  blended_.clear();
  for (const Pass pass : {Pass::opaque, Pass::masked, Pass::blended}) {
    for (int number = 0; number < static_cast<int>(objects.size()); ++number) {
      if (pass_of(material_of(number), selection) != pass || !is_selected(number) || objects[number].bounds.empty())
        continue;
      if (pass == Pass::blended) {
        blended_.emplace_back(glm::dot(view.eye - objects[number].bounds.centre(), view.forward), number);
      } else {
        add(number, is_two_sided(number) ? Faces::both : Faces::front);
      }
    }
  }
  std::sort(blended_.begin(), blended_.end());
  for (const auto& [nearness, number] : blended_) {
    if (is_two_sided(number)) add(number, Faces::back);
    add(number, Faces::front);
  }
}

}  // namespace tessera
