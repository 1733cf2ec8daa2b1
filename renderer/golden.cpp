#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/renderer/pictures/inventory.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>
#include <tessera/renderer/pictures/story_difference.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

void add_inventory(Picture& picture, const Scene& scene) {
  picture.notes[detail::kInventoryKey] = detail::encode_inventory(detail::inventory_of(scene));
}

bool asks_for_same_viewpoint(const detail::PictureNotes& a, const detail::PictureNotes& b) {
  return std::ranges::all_of(settings_table(), [&](const SettingInfo& setting) {
    const bool steers_camera = setting.group == SettingGroup::camera || setting.name == "size";
    return !steers_camera || a.setting(setting.name) == b.setting(setting.name);
  });
}

bool looks_through_scene_camera(const Scene& scene, const CameraSettings& camera) {
  if (camera.camera == "auto" || (camera.camera.empty() && camera.eye && camera.target)) return false;
  return std::ranges::any_of(scene.nodes, [](const Node& node) { return node.camera >= 0; });
}

/// `compare` sets a picture against the one whose notes are `golden`.
template <class Compare>
GoldenCheck draw_pinned(Renderer& renderer, const Settings& settings, const detail::PictureNotes& golden,
                        const Compare& compare) {
  const auto judged = [&](Picture picture) {
    Comparison comparison = compare(picture);
    return GoldenCheck{std::move(picture), std::move(comparison)};
  };
  Picture asked;
  detail::remember_recipe(asked, renderer.scene(), settings);
  const detail::PictureNotes request = detail::notes_of(asked);
  const bool has_moved = golden.camera && asks_for_same_viewpoint(golden, request) &&
                         golden.camera != detail::repeatable(renderer.resolve_camera(settings), settings);
  if (!has_moved) return judged(renderer.render(settings));
  if (looks_through_scene_camera(renderer.scene(), settings.camera)) {
    GoldenCheck through_own = judged(renderer.render(settings));
    if (!through_own.comparison.matches) return through_own;
  }

  Settings pinned = settings;
  pinned.camera = golden.camera.value_or(settings.camera);
  Picture picture = renderer.render(pinned);
  // The notes keep what was asked for, so that this picture can take the golden's place. Its flags draw it again.
  picture.notes[detail::kSettingsKey] = detail::encode_notes(request)[detail::kSettingsKey];
  return judged(std::move(picture));
}

/// What each pixel shows, as the node's subject and the material's.
class Scenery {
 public:
  Scenery(Renderer& renderer, const Picture& picture) {
    GeometryBuffers geometry = renderer.render_geometry(picture.recipe->settings, {.depth = false, .normals = false});
    objects_ = std::move(geometry.objects);
    const std::vector<std::string> nodes = detail::node_subjects(renderer.scene());
    const std::vector<std::string> materials = detail::material_subjects(renderer.scene());
    names_.emplace_back("the background", "");
    for (std::size_t i = 0; i < geometry.object_nodes.size(); ++i) {
      const int node = geometry.object_nodes[i];
      const int material = geometry.object_names[i].material_index;
      names_.emplace_back(node < 0 ? "the ground" : nodes[node], material < 0 ? "" : materials[material]);
    }
  }

  bool is_background(std::size_t pixel) const { return objects_.pixels[pixel] < 0; }
  const std::pair<std::string, std::string>& at(std::size_t pixel) const { return names_[objects_.pixels[pixel] + 1]; }

 private:
  Image<int> objects_;
  std::vector<std::pair<std::string, std::string>> names_;
};

/// A pixel that shows nothing in B counts for what it showed in A, if that is known.
void name_objects(Comparison& comparison, const Scenery& b, const Scenery* a) {
  std::map<std::pair<std::string, std::string>, std::int64_t> counts;
  for (std::size_t i = 0; i < comparison.difference.pixels.size(); ++i) {
    const bool is_over_tolerance = comparison.difference.pixels[i].x == 255;
    if (is_over_tolerance) ++counts[a != nullptr && b.is_background(i) ? a->at(i) : b.at(i)];
  }
  for (const auto& [names, pixels] : counts) comparison.objects.push_back({names.first, names.second, pixels});
  std::ranges::stable_sort(comparison.objects, std::greater(), &ChangedObject::pixels);

  // An inventory also lists what changed out of sight.
  std::vector<std::string>& changes = comparison.scene_changes;
  std::stable_partition(changes.begin(), changes.end(), [&](const std::string& change) {
    const std::string subject = change.substr(0, change.rfind(": it"));
    return change.starts_with(detail::kWholeModel) || std::ranges::any_of(comparison.objects, [&](const auto& object) {
             return subject == object.node || subject == object.material;
           });
  });
}

bool has_changed_pixels(const Comparison& comparison) { return !comparison.matches && comparison.differing_pixels > 0; }

Explanation story_of(Renderer& renderer, const Picture& picture, Vec2<int> pixel) {
  const Settings& settings = picture.recipe->settings;
  const Rect region = settings.region.value_or(Rect{});
  return renderer.explain(settings, region.x + pixel.x, region.y + pixel.y);
}

}  // namespace

ImageNotes picture_notes(const Picture& picture) { return detail::image_notes_of(picture); }

CameraSettings read_picture_camera(const std::filesystem::path& path) {
  const detail::PictureNotes notes = detail::decode_notes(read_image_notes(path));
  if (notes.camera) return *notes.camera;
  throw DataError(
      fmt::format("{} records no camera; only a PNG or EXR from a Tessera after 0.1.0 does", printable(path.string())));
}

Picture render_golden(Renderer& renderer, const Settings& settings) {
  Picture picture = renderer.render(settings);
  add_inventory(picture, renderer.scene());
  return picture;
}

GoldenCheck check_golden(Renderer& renderer, const Settings& settings, const std::filesystem::path& golden,
                         const Tolerance& tolerance) {
  const detail::PictureNotes notes = detail::decode_notes(read_image_notes(golden));
  GoldenCheck check = draw_pinned(renderer, settings, notes,
                                  [&](const Picture& picture) { return compare_pictures(golden, picture, tolerance); });
  if (check.comparison.matches) return check;
  add_inventory(check.actual, renderer.scene());
  check.comparison.scene_changes = detail::scene_changes(notes, detail::notes_of(check.actual));
  if (has_changed_pixels(check.comparison)) name_objects(check.comparison, Scenery(renderer, check.actual), nullptr);
  return check;
}

SceneComparison compare_scenes(Renderer& a, const Settings& settings_a, Renderer& b, const Settings& settings_b,
                               const Tolerance& tolerance) {
  Picture first = render_golden(a, settings_a);
  const detail::PictureNotes notes = detail::notes_of(first);
  GoldenCheck check = draw_pinned(b, settings_b, notes,
                                  [&](const Picture& picture) { return compare_pictures(first, picture, tolerance); });
  add_inventory(check.actual, b.scene());
  Comparison& found = check.comparison;
  if (!found.matches) found.scene_changes = detail::scene_changes(notes, detail::notes_of(check.actual));
  if (has_changed_pixels(found)) {
    const Scenery before(a, first);
    name_objects(found, Scenery(b, check.actual), &before);
    found.first_difference =
        detail::first_difference(story_of(a, first, found.worst_pixel), story_of(b, check.actual, found.worst_pixel));
  }
  return {std::move(first), std::move(check.actual), std::move(found)};
}

}  // namespace tessera
