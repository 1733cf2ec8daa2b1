#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/pictures/flip.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A picture with every bit that its file has: a PNG may have 16 to a channel.
struct Contents {
  TextureImage levels;
  FloatImage linear;
  detail::PictureNotes notes;

  bool is_linear() const { return !linear.pixels.empty(); }
  Vec2<int> size() const {
    return is_linear() ? Vec2<int>{linear.width, linear.height} : Vec2<int>{levels.width, levels.height};
  }
  Float4 at(int x, int y) const {
    if (is_linear()) return linear.at(x, y);
    const auto level = [&](int channel) { return static_cast<float>(levels.value(x, y, channel)) / 257; };
    return {level(0), level(1), level(2), level(3)};
  }
};

Contents read_side(const fs::path& path) {
  Contents side{.notes = detail::decode_notes(read_image_notes(path))};
  const std::string extension = extension_of(path);
  if (is_byte_image_name(path)) {
    side.levels = read_texture(path);
  } else if (extension == ".exr" || extension == ".pfm") {
    side.linear = read_float_image(path);
  } else {
    throw FileError(
        fmt::format("{}: a picture's name must end in .png, .jpg, .webp, .exr or .pfm", printable(path.string())));
  }
  return side;
}

Contents side_as_saved(const Picture& picture, const fs::path& path) {
  Contents side{.notes = detail::notes_of(picture)};
  if (is_byte_image_name(path) && extension_of(path) != ".png") {
    const std::string file = encode_image(picture.bytes, path);
    side.levels = decode_texture(Bytes(file.begin(), file.end()), path.string());
    return side;
  }
  if (extension_of(path) == ".png") {
    internal::check_filled(picture.bytes, path.string());
    const auto* samples = reinterpret_cast<const std::uint8_t*>(picture.bytes.pixels.data());
    side.levels = {picture.bytes.width, picture.bytes.height, 4, {samples, samples + 4 * picture.bytes.pixels.size()}};
    return side;
  }
  if (picture.linear.pixels.empty()) {
    throw FileError(fmt::format("{}: the picture was rendered without its linear light", printable(path.string())));
  }
  internal::check_filled(picture.linear, path.string());
  side.linear = picture.linear;
  if (extension_of(path) == ".pfm") {
    for (Float4& pixel : side.linear.pixels) pixel.w = 1;
  }
  return side;
}

/// Nothing if the bits are the same, or both are NaN. So 0 and -0 do differ, by 0, as they do in a hash.
std::optional<double> difference_of(float a, float b) {
  if (std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) || (std::isnan(a) && std::isnan(b))) return {};
  return std::isfinite(a) && std::isfinite(b) ? std::abs(static_cast<double>(a) - b) : kInfinity;
}

std::optional<double> difference_of(Float4 a, Float4 b) {
  return std::max({difference_of(a.x, b.x), difference_of(a.y, b.y), difference_of(a.z, b.z), difference_of(a.w, b.w)});
}

/// Which pixels a tolerance lets pass. Either of its two measures is enough.
struct Allowance {
  double amount = 0;
  Image<float> flip_errors;  ///< Empty unless FLIP was asked for.
  double flip = 0;

  /// A change also shows in the FLIP error of its unchanged neighbours.
  bool is_exceeded(int x, int y, std::optional<double> difference) const {
    if (amount > 0 && difference.value_or(0) <= amount) return false;
    return flip_errors.pixels.empty() ? difference.has_value() : flip_errors.at(x, y) > flip;
  }
};

double squared_color_difference(Float4 a, Float4 b) {
  const glm::dvec3 step(difference_of(a.x, b.x).value_or(0), difference_of(a.y, b.y).value_or(0),
                        difference_of(a.z, b.z).value_or(0));
  return step.x * step.x + step.y * step.y + step.z * step.z;
}

double decibels_below(double peak, double error) {
  if (error == 0 || error == kInfinity) return error == 0 ? kInfinity : -kInfinity;
  return 20 * exact::log2(peak / error) / exact::log2(10);
}

FlipError pooled(const Image<float>& errors) {
  FlipError flip;
  for (const double error : errors.pixels) flip = {std::max(flip.max, error), flip.mean + error};
  return {flip.max, flip.mean / static_cast<double>(errors.pixels.size())};
}

/// Fills in the counts and places, and returns the greatest finite difference.
double measure_differences(const Contents& a, const Contents& b, const Allowance& allowed, Comparison& result) {
  const Vec2<int> size = a.size();
  Vec2<int> first = size;
  Vec2<int> last{};
  double sum = 0;
  double squares = 0;
  double greatest_finite = 0;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const std::optional<double> difference = difference_of(a.at(x, y), b.at(x, y));
      if (allowed.is_exceeded(x, y, difference)) ++result.pixels_over_tolerance;
      if (!difference) continue;
      if (result.differing_pixels++ == 0 || *difference > result.max_difference) {
        result.max_difference = *difference;
        result.worst_pixel = {x, y};
      }
      if (*difference < kInfinity) greatest_finite = std::max(greatest_finite, *difference);
      sum += *difference;
      squares += squared_color_difference(a.at(x, y), b.at(x, y));
      first = {std::min(first.x, x), std::min(first.y, y)};
      last = {std::max(last.x, x), y};
    }
  }
  result.rmse = std::sqrt(squares / (3.0 * size.x * size.y));
  result.psnr = decibels_below(a.is_linear() ? 1 : 255, result.rmse);
  if (result.differing_pixels == 0) return 0;
  result.bounds = {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
  result.mean_difference = sum / static_cast<double>(result.differing_pixels);
  return greatest_finite;
}

Rgba8 dim_grey(Float4 value, bool is_linear) {
  const float mean = (value.x + value.y + value.z) / 3;
  // A square root is near enough to the sRGB curve for a backdrop.
  const float brightness = is_linear ? std::sqrt(mean > 0 ? std::min(mean, 1.0F) : 0) : mean * value.w / (255 * 255);
  const auto grey = static_cast<std::uint8_t>(16 + 80 * brightness);
  return {grey, grey, grey, 255};
}

Rgba8 difference_color(double difference, bool is_tolerated, double greatest_finite) {
  if (is_tolerated) return {40, 120, 255, 255};
  if (difference == kInfinity) return {255, 0, 255, 255};
  // The root spreads out the small differences, which are the most.
  const double heat = difference < greatest_finite ? std::sqrt(difference / greatest_finite) : 1;
  return {255, static_cast<std::uint8_t>(255 * heat), 0, 255};
}

ByteImage draw_differences(const Contents& a, const Contents& b, const Allowance& allowed, double greatest_finite) {
  ByteImage image(a.size().x, a.size().y);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Float4 value = a.at(x, y);
      const std::optional<double> difference = difference_of(value, b.at(x, y));
      const bool is_over = allowed.is_exceeded(x, y, difference);
      image.at(x, y) = difference || is_over ? difference_color(difference.value_or(0), !is_over, greatest_finite)
                                             : dim_grey(value, a.is_linear());
    }
  }
  return image;
}

ComparedPicture summary_of(const Contents& side, const Comparison& result) {
  ComparedPicture summary{.size = side.size(),
                          .version = side.notes.version,
                          .pixel_revision = side.notes.pixel_revision,
                          .scene = side.notes.scene,
                          .camera = side.notes.camera};
  if (result.differing_pixels > 0) {
    summary.worst_value = side.at(result.worst_pixel.x, result.worst_pixel.y);
    if (side.notes.exist()) summary.explain_command = detail::explain_command(side.notes, result.worst_pixel);
  }
  return summary;
}

std::vector<SettingChange> changes_between(const detail::PictureNotes& a, const detail::PictureNotes& b) {
  std::vector<SettingChange> changes;
  if (!a.exist() || !b.exist()) return changes;
  detail::SettingTexts named = a.settings;
  named.insert(b.settings.begin(), b.settings.end());
  for (const auto& [name, value] : named) {
    if (a.setting(name) != b.setting(name)) changes.push_back({name, a.setting(name), b.setting(name)});
  }
  return changes;
}

void validate_tolerance(const Tolerance& tolerance) {
  const auto is_amount = [](double amount) { return amount >= 0 && amount < kInfinity; };
  if (!is_amount(tolerance.levels) || !is_amount(tolerance.linear) || !is_amount(tolerance.flip.value_or(0)) ||
      tolerance.pixels < 0) {
    throw SettingError("a tolerance must be finite, and not negative");
  }
}

Comparison compare_sides(const Contents& a, const Contents& b, const Tolerance& tolerance) {
  const StandardFloatEnvironment environment;
  Comparison result{.is_linear = a.is_linear(), .changed_settings = changes_between(a.notes, b.notes)};
  if (a.size() == b.size()) {
    Allowance allowed = {a.is_linear() ? tolerance.linear : tolerance.levels};
    if (tolerance.flip && !a.is_linear()) {
      const bool is_equal = a.levels.channels == b.levels.channels && a.levels.samples8 == b.levels.samples8 &&
                            a.levels.samples16 == b.levels.samples16;
      allowed.flip_errors = is_equal ? Image<float>(a.size().x, a.size().y) : detail::flip_errors(a.levels, b.levels);
      allowed.flip = *tolerance.flip;
      result.flip = pooled(allowed.flip_errors);
    }
    result.difference = draw_differences(a, b, allowed, measure_differences(a, b, allowed, result));
    result.matches = result.pixels_over_tolerance <= tolerance.pixels;
  }
  if (!result.matches) result.scene_changes = detail::scene_changes(a.notes, b.notes);
  result.a = summary_of(a, result);
  result.b = summary_of(b, result);
  return result;
}

}  // namespace

Comparison compare_pictures(const fs::path& a, const fs::path& b, const Tolerance& tolerance) {
  validate_tolerance(tolerance);
  const Contents first = read_side(a);
  const Contents second = read_side(b);
  if (first.is_linear() != second.is_linear()) {
    throw DataError(fmt::format("cannot compare {} with {}: a PNG holds display colours, and a float file linear light",
                                printable(a.string()), printable(b.string())));
  }
  return compare_sides(first, second, tolerance);
}

Comparison compare_pictures(const fs::path& a, const Picture& b, const Tolerance& tolerance) {
  validate_tolerance(tolerance);
  const Contents first = read_side(a);
  return compare_sides(first, side_as_saved(b, a), tolerance);
}

Comparison compare_pictures(const Picture& a, const Picture& b, const Tolerance& tolerance) {
  validate_tolerance(tolerance);
  return compare_sides(side_as_saved(a, "A.png"), side_as_saved(b, "B.png"), tolerance);
}

}  // namespace tessera
