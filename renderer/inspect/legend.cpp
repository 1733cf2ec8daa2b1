#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include <fmt/format.h>

#include <tessera/core/labels.hpp>
#include <tessera/renderer/inspect/legend.hpp>

namespace tessera {
namespace {

constexpr Vec2<int> kSmallestPicture = {256, 144};
constexpr int kMostSwatches = 11;
constexpr Rgba8 kPaper = {24, 24, 24, 255};
constexpr Rgba8 kInk = {240, 240, 240, 255};
constexpr Rgba8 kFaintInk = {170, 170, 170, 255};

/// With three digits, or as many more as tell the scale's ends apart.
std::string tick_text(const ColorScale& scale, float share) {
  const auto text = [&](float at, int digits) {
    const float value = scale.value_at(at);
    return std::abs(value) >= 999 && std::abs(value) < 1e6F && digits == 3 ? fmt::format("{:.0f}", value)
                                                                           : fmt::format("{:.{}g}", value, digits);
  };
  int digits = 3;
  while (digits < 7 && text(0, digits) == text(1, digits)) ++digits;
  // 3.63e+07 becomes 3.63e7, so that three such numbers fit side by side.
  std::string tick = text(share, digits);
  if (const std::size_t plus = tick.find('+'); plus != std::string::npos)
    tick.erase(plus, tick[plus + 1] == '0' ? 2 : 1);
  return tick;
}

/// Three lines of text high: the title, the colours, and their numbers.
class Legend {
 public:
  Legend(std::string_view title, const ColorScale& scale, int line)
      : title_(scale.nonlinearity().empty() ? std::string(title) : fmt::format("{} ({})", title, scale.nonlinearity())),
        scale_(scale),
        line_(line),
        padding_(line / 2) {}

  int width() const { return std::max(13 * line_, text_width(title_, line_) + 6 * line_) + 2 * padding_; }
  int height() const { return 3 * line_ + 2 * padding_; }

  void draw(ByteImage& image, Vec2<int> corner, bool has_gaps) const {
    fill_rect(image, {corner.x, corner.y, width(), height()}, kPaper);
    const Rect bar = {corner.x + padding_, corner.y + padding_ + line_ * 5 / 4, width() - 2 * padding_, line_ * 3 / 4};
    draw_text(image, title_, {bar.x, corner.y + padding_}, line_, kInk);
    if (has_gaps) draw_gap_key(image, {bar.x + bar.width, corner.y + padding_});
    if (scale_.kind() == ViewScale::label) {
      draw_swatches(image, bar, kMostSwatches);
    } else if (scale_.kind() == ViewScale::count && scale_.value_at(1) < kMostSwatches) {
      draw_swatches(image, bar, static_cast<int>(scale_.value_at(1)) + 1);
    } else {
      draw_bar(image, bar);
    }
  }

 private:
  void draw_gap_key(ByteImage& image, Vec2<int> top_right) const {
    const int left = top_right.x - line_;
    for (int y = 0; y < line_; ++y) {
      for (int x = 0; x < line_; ++x) image.at(left + x, top_right.y + y) = no_value_color(x, y);
    }
    draw_text(image, "no value", {left - text_width("no value ", line_), top_right.y}, line_, kFaintInk);
  }

  /// Labels go on beyond the last swatch.
  void draw_swatches(ByteImage& image, const Rect& bar, int count) const {
    for (int i = 0; i < count; ++i) {
      const Rect swatch = {bar.x + bar.width * i / count, bar.y, bar.width / count, bar.height};
      const bool goes_on = scale_.kind() == ViewScale::label && i + 1 == count;
      fill_rect(image, swatch, scale_.color_of({static_cast<float>(i), 0, 0, 1}));
      draw_number(image, goes_on ? "…" : std::to_string(i), swatch, 0.5F);
    }
  }

  /// A vector's components get a stripe each.
  void draw_bar(ByteImage& image, const Rect& bar) const {
    const ViewScale kind = scale_.kind();
    const int stripes = kind == ViewScale::repeating                                 ? 2
                        : kind == ViewScale::components || kind == ViewScale::vector ? 3
                                                                                     : 1;
    for (int x = 0; x < bar.width; ++x) {
      const float value = scale_.value_at((static_cast<float>(x) + 0.5F) / static_cast<float>(bar.width));
      const Rgba8 color = scale_.color_of({value, value, value, 1});
      const Rgba8 parts[] = {{color.x, 0, 0, 255}, {0, color.y, 0, 255}, {0, 0, color.z, 255}};
      for (int y = 0; y < bar.height; ++y) {
        image.at(bar.x + x, bar.y + y) = stripes == 1 ? color : parts[y * stripes / bar.height];
      }
    }
    for (const float share : {0.0F, 0.5F, 1.0F}) draw_number(image, tick_text(scale_, share), bar, share);
  }

  void draw_number(ByteImage& image, const std::string& text, const Rect& above, float share) const {
    const int x = above.x + static_cast<int>(static_cast<float>(above.width - text_width(text, line_)) * share);
    draw_text(image, text, {x, above.y + above.height + line_ / 8}, line_, kInk);
  }

  std::string title_;
  const ColorScale& scale_;
  int line_, padding_;
};

bool is_clear(const FloatImage& content, const Rect& rect) {
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    const Float4* row = &content.at(rect.x, y);
    if (std::any_of(row, row + rect.width, [](const Float4& pixel) { return pixel.w != 0; })) return false;
  }
  return true;
}

std::optional<Vec2<int>> clear_corner(const FloatImage& content, int width, int height) {
  for (const int y : {content.height - height, 0}) {
    for (const int x : {0, content.width - width}) {
      if (is_clear(content, {x, y, width, height})) return Vec2<int>{x, y};
    }
  }
  return std::nullopt;
}

/// Pixels are picked and never mixed, so that each colour still stands for a value.
ByteImage shrunk(const ByteImage& image, int height) {
  ByteImage result(image.width, image.height, kPaper);
  const int width = image.width * height / image.height;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      result.at((image.width - width) / 2 + x, y) =
          image.at((2 * x + 1) * image.width / (2 * width), (2 * y + 1) * image.height / (2 * height));
    }
  }
  return result;
}

}  // namespace

void add_legend(ByteImage& image, const FloatImage& content, std::string_view title, std::string_view help,
                const ColorScale& scale) {
  const int line = std::max(std::min(image.height / 48, image.width / 60), 11);
  const Legend legend(title, scale, line);
  if (image.width < std::max(kSmallestPicture.x, legend.width()) || image.height < kSmallestPicture.y) return;

  const bool has_gaps = std::ranges::any_of(content.pixels, [](const Float4& pixel) { return pixel.w == 0; });
  if (const auto corner = clear_corner(content, legend.width(), legend.height())) {
    return legend.draw(image, *corner, has_gaps);
  }
  const int top = image.height - legend.height();
  image = shrunk(image, top);
  const int help_width = line + text_width(help, line);
  const bool help_fits = legend.width() + help_width < image.width;
  const int left = (image.width - legend.width() - (help_fits ? help_width : 0)) / 2;
  legend.draw(image, {left, top}, has_gaps);
  if (help_fits) draw_text(image, help, {left + legend.width() + line, top + line * 3 / 2}, line, kFaintInk);
}

}  // namespace tessera
