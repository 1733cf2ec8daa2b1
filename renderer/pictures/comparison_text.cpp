#include <algorithm>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

std::string size_text(Vec2<int> size) { return fmt::format("{}x{}", size.x, size.y); }
std::string value_text(Float4 v) { return fmt::format("{},{},{},{}", v.x, v.y, v.z, v.w); }

std::string verdict(const Comparison& comparison) {
  const Vec2<int> size = comparison.a.size;
  if (size != comparison.b.size) return "The sizes differ.";
  if (comparison.differing_pixels == 0) return "The pixels are the same.";
  const std::int64_t pixels = std::int64_t{size.x} * size.y;
  std::string text =
      fmt::format("{} of {} pixels {} ({:.3g}%)", comparison.differing_pixels, pixels,
                  comparison.differing_pixels == 1 ? "differs" : "differ",
                  100.0 * static_cast<double>(comparison.differing_pixels) / static_cast<double>(pixels));
  if (comparison.matches) return text + ", which the tolerance allows.";
  if (comparison.pixels_over_tolerance < comparison.differing_pixels) {
    text += fmt::format(", {} by more than the tolerance", comparison.pixels_over_tolerance);
  }
  return text + ".";
}

std::string error_text(const Comparison& comparison) {
  std::string text = fmt::format("RMSE {:.3g}, PSNR {:.1f} dB", comparison.rmse, comparison.psnr);
  if (!comparison.flip) return text;
  return fmt::format("{}, FLIP {:.3f} at most and {:.2g} on average", text, comparison.flip->max,
                     comparison.flip->mean);
}

std::string object_text(const ChangedObject& object) {
  return fmt::format("{}{}{}: {} pixel{}", object.node, object.material.empty() ? "" : " with ", object.material,
                     object.pixels, object.pixels == 1 ? "" : "s");
}

std::string place_text(const StoryDifference& difference) {
  if (difference.stage.empty()) return difference.name;
  return fmt::format("{} in the stage {}{}", difference.name, difference.stage,
                     difference.subject.empty() ? "" : " (" + difference.subject + ")");
}

/// Apart from rounding, and from how far ahead the target lies.
bool is_same_camera(const CameraSettings& a, const CameraSettings& b) {
  const glm::dvec3 none(0);
  const glm::dvec3 ahead_a = a.target.value_or(none) - a.eye.value_or(none);
  const glm::dvec3 ahead_b = b.target.value_or(none) - b.eye.value_or(none);
  const double turn = glm::distance(glm::normalize(ahead_a), glm::normalize(ahead_b)) +
                      glm::distance(a.up.value_or(none), b.up.value_or(none)) +
                      std::abs(a.fov.value_or(0) - b.fov.value_or(0));
  return turn < 1e-9 && a.eye == b.eye && a.projection == b.projection && a.lens_shift == b.lens_shift &&
         a.pixel_aspect == b.pixel_aspect && a.near_plane == b.near_plane && a.far_plane == b.far_plane &&
         a.margin == b.margin;
}

std::string viewpoint_text(const CameraSettings& camera) {
  const glm::dvec3 eye = camera.eye.value_or(glm::dvec3(0));
  return fmt::format("at {:.5g},{:.5g},{:.5g} with fov {:.5g}", eye.x, eye.y, eye.z, camera.fov.value_or(0));
}

bool steers_camera(const SettingChange& change) {
  const auto row = std::ranges::find(settings_table(), change.name, &SettingInfo::name);
  return row != settings_table().end() && row->group == SettingGroup::camera;
}

}  // namespace

std::string describe_comparison(const Comparison& comparison, std::string_view a, std::string_view b) {
  std::string text = verdict(comparison) + "\n";
  const auto add = [&](std::string_view label, const std::string& fact) {
    text += fmt::format("  {:15} {}\n", label, fact);
  };
  const auto both = [&](const auto& in_a, const auto& in_b) {
    return fmt::format("{} in {}, {} in {}", in_a, a, in_b, b);
  };
  const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
  const ComparedPicture& first = comparison.a;
  const ComparedPicture& second = comparison.b;

  const auto add_list = [&](std::string_view label, const auto& items, const auto& text_of) {
    constexpr std::size_t kMostLines = 5;
    for (std::size_t i = 0; i < std::min(items.size(), kMostLines); ++i) add(i == 0 ? label : "", text_of(items[i]));
    if (items.size() > kMostLines) add("", fmt::format("and {} more", items.size() - kMostLines));
  };

  add_list("changed", comparison.scene_changes, [](const std::string& change) { return change; });
  add_list("the pixels show", comparison.objects, object_text);
  if (first.size != second.size) add("size", both(size_text(first.size), size_text(second.size)));
  if (comparison.differing_pixels > 0) {
    const Rect box = comparison.bounds;
    add("where", fmt::format("in {}x{} pixels from {},{}", box.width, box.height, box.x, box.y));
    add("by how much",
        fmt::format("{:.6g} at most and {:.3g} on average, in {}", comparison.max_difference,
                    comparison.mean_difference, comparison.is_linear ? "linear units" : "levels of 255"));
    add("error", error_text(comparison));
    add("worst pixel", fmt::format("{},{} is {}", comparison.worst_pixel.x, comparison.worst_pixel.y,
                                   both(value_text(first.worst_value), value_text(second.worst_value))));
  }
  if (const auto& difference = comparison.first_difference) {
    add("first to differ", fmt::format("{} is {}", place_text(*difference), both(difference->a, difference->b)));
  }
  if (!first.version.empty() && !second.version.empty()) {
    if (first.pixel_revision != second.pixel_revision) {
      add("pixel revision", both(first.pixel_revision, second.pixel_revision) + ": Tessera itself draws differently");
    }
    if (first.version != second.version) add("version", both(first.version, second.version));
    if (first.scene != second.scene) add("scene", both(shown(first.scene), shown(second.scene)));
  }
  const bool has_one_camera = first.camera && second.camera && is_same_camera(*first.camera, *second.camera);
  if (first.camera && second.camera && !has_one_camera && first.size == second.size &&
      std::ranges::none_of(comparison.changed_settings, steers_camera)) {
    add("camera", "moved with the scene: " + both(viewpoint_text(*first.camera), viewpoint_text(*second.camera)));
  }
  for (const SettingChange& change : comparison.changed_settings) {
    if (has_one_camera && steers_camera(change)) continue;
    add("setting", fmt::format("{} is {}", change.name, both(shown(change.a), shown(change.b))));
  }

  if (first.explain_command != second.explain_command) {
    if (!first.explain_command.empty()) add(fmt::format("explain {}", a), first.explain_command);
    if (!second.explain_command.empty()) add(fmt::format("explain {}", b), second.explain_command);
  } else if (comparison.differing_pixels > 0) {
    const Vec2<int> pixel = comparison.worst_pixel;
    add("explain", first.explain_command.empty() ? fmt::format("tessera explain SCENE --pixel {},{}", pixel.x, pixel.y)
                                                 : first.explain_command);
  }
  return text;
}

}  // namespace tessera
