#include <fmt/format.h>

#include <tessera/renderer/comparison.hpp>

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

  if (first.size != second.size) add("size", both(size_text(first.size), size_text(second.size)));
  if (comparison.differing_pixels > 0) {
    const Rect box = comparison.bounds;
    add("where", fmt::format("in {}x{} pixels from {},{}", box.width, box.height, box.x, box.y));
    add("by how much",
        fmt::format("{:.6g} at most and {:.3g} on average, in {}", comparison.max_difference,
                    comparison.mean_difference, comparison.is_linear ? "linear units" : "levels of 255"));
    add("worst pixel", fmt::format("{},{} is {}", comparison.worst_pixel.x, comparison.worst_pixel.y,
                                   both(value_text(first.worst_value), value_text(second.worst_value))));
  }
  if (!first.version.empty() && !second.version.empty()) {
    if (first.pixel_revision != second.pixel_revision) {
      add("pixel revision", both(first.pixel_revision, second.pixel_revision) + ": Tessera itself draws differently");
    }
    if (first.version != second.version) add("version", both(first.version, second.version));
    if (first.scene != second.scene) add("scene", both(shown(first.scene), shown(second.scene)));
  }
  for (const SettingChange& change : comparison.changed_settings) {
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
