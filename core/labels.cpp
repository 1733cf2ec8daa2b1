#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/labels.hpp>

// Only distance fields use these. With them, no inexact function of the C library is even linked.
// NOLINTBEGIN(readability-identifier-naming)
#define STBTT_sqrt(x) std::sqrt(x)
#define STBTT_pow(x, y) tessera::exact::pow(x, y)
#define STBTT_cos(x) tessera::exact::cos(x)
#define STBTT_acos(x) tessera::exact::acos(x)
// NOLINTEND(readability-identifier-naming)
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace tessera {
namespace {

/// The font's file, and the zero that ends a string literal.
constexpr std::uint8_t kFontFile[] =
#include "font_file.inc"
    ;

/// Takes the first character off UTF-8 text. A broken one becomes the replacement character.
int pop_character(std::string_view& text) {
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(text[i]); };
  const int length = std::countl_one(byte(0));
  int character = byte(0) & (0x7F >> length);
  int taken = 1;
  while (taken < std::min(length, 4) && taken < std::ssize(text) && std::countl_one(byte(taken)) == 1) {
    character = character << 6 | (byte(taken++) & 0x3F);
  }
  text.remove_prefix(taken);
  return length == 0 || (length > 1 && taken == length) ? character : 0xFFFD;
}

class Font {
 public:
  explicit Font(int height) {
    stbtt_InitFont(&info_, label_font().data(), 0);
    scale_ = stbtt_ScaleForPixelHeight(&info_, static_cast<float>(height));
  }

  /// Calls `visit(glyph, x)` for each character, and returns the x after the last.
  template <class Visit>
  float lay_out(std::string_view text, Visit visit) const {
    int pen = 0;
    for (int previous = 0; !text.empty();) {
      const int glyph = stbtt_FindGlyphIndex(&info_, pop_character(text));
      pen += stbtt_GetGlyphKernAdvance(&info_, previous, glyph);
      visit(glyph, scaled(pen));
      int advance = 0;
      stbtt_GetGlyphHMetrics(&info_, glyph, &advance, nullptr);
      pen += advance;
      previous = glyph;
    }
    return scaled(pen);
  }

  int baseline() const {
    int ascent = 0;
    stbtt_GetFontVMetrics(&info_, &ascent, nullptr, nullptr);
    return static_cast<int>(std::floor(scaled(ascent) + 0.5F));
  }

  /// The glyph's coverage, and where its top left corner lies from the pen.
  Image<std::uint8_t> rasterize(int glyph, float shift, Vec2<int>& corner) const {
    Vec2<int> end{};
    stbtt_GetGlyphBitmapBoxSubpixel(&info_, glyph, scale_, scale_, shift, 0, &corner.x, &corner.y, &end.x, &end.y);
    Image<std::uint8_t> coverage(end.x - corner.x, end.y - corner.y);
    stbtt_MakeGlyphBitmapSubpixel(&info_, coverage.pixels.data(), coverage.width, coverage.height, coverage.width,
                                  scale_, scale_, shift, 0, glyph);
    return coverage;
  }

 private:
  float scaled(int units) const { return static_cast<float>(units) * scale_; }

  stbtt_fontinfo info_{};
  float scale_ = 0;
};

/// Calls `visit(x, y)` for the pixels of `rect` that the image has.
template <class Visit>
void for_each_pixel(const ByteImage& image, const Rect& rect, Visit visit) {
  for (int y = std::max(rect.y, 0); y < std::min(rect.y + rect.height, image.height); ++y) {
    for (int x = std::max(rect.x, 0); x < std::min(rect.x + rect.width, image.width); ++x) visit(x, y);
  }
}

}  // namespace

void paint_over(Rgba8& pixel, Rgba8 color, float coverage) {
  const float over = coverage * static_cast<float>(color.w);
  if (!(over > 0)) return;
  const float alpha = over + static_cast<float>(pixel.w) * (1 - over / 255);
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::floor(value + 0.5F)); };
  const auto mix = [&](float under, float above) { return byte(under + (above - under) * (over / alpha)); };
  pixel = {mix(pixel.x, color.x), mix(pixel.y, color.y), mix(pixel.z, color.z), byte(alpha)};
}

void draw_text(ByteImage& image, std::string_view text, Vec2<int> top_left, int height, Rgba8 color) {
  if (height <= 0) return;
  const Font font(height);
  font.lay_out(text, [&](int glyph, float pen) {
    Vec2<int> corner{};
    const Image<std::uint8_t> coverage = font.rasterize(glyph, pen - std::floor(pen), corner);
    const Rect box = {top_left.x + static_cast<int>(std::floor(pen)) + corner.x,
                      top_left.y + font.baseline() + corner.y, coverage.width, coverage.height};
    for_each_pixel(image, box, [&](int x, int y) {
      paint_over(image.at(x, y), color, static_cast<float>(coverage.at(x - box.x, y - box.y)) / 255);
    });
  });
}

int text_width(std::string_view text, int height) {
  return static_cast<int>(std::ceil(Font(height).lay_out(text, [](int /*glyph*/, float /*pen*/) {})));
}

void draw_line(ByteImage& image, Float2 from, Float2 to, Rgba8 color, float width) {
  const Float2 along = {to.x - from.x, to.y - from.y};
  const float length_squared = along.x * along.x + along.y * along.y;
  if (!std::isfinite(length_squared + width)) return;
  const float reach = width / 2 + 0.5F;
  const auto pixel = [](float place, int size) {
    return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(size)));
  };
  const int left = pixel(std::min(from.x, to.x) - reach, image.width);
  const int top = pixel(std::min(from.y, to.y) - reach, image.height);
  const Rect box = {left, top, pixel(std::max(from.x, to.x) + reach, image.width) + 1 - left,
                    pixel(std::max(from.y, to.y) + reach, image.height) + 1 - top};
  for_each_pixel(image, box, [&](int x, int y) {
    const Float2 point = {static_cast<float>(x) + 0.5F - from.x, static_cast<float>(y) + 0.5F - from.y};
    const float t = std::clamp((point.x * along.x + point.y * along.y) / std::max(length_squared, 1e-12F), 0.0F, 1.0F);
    const Float2 away = {point.x - along.x * t, point.y - along.y * t};
    paint_over(image.at(x, y), color, std::min(reach - std::sqrt(away.x * away.x + away.y * away.y), 1.0F));
  });
}

void fill_rect(ByteImage& image, const Rect& rect, Rgba8 color) {
  for_each_pixel(image, rect, [&](int x, int y) { paint_over(image.at(x, y), color, 1); });
}

std::span<const std::uint8_t> label_font() { return {kFontFile, sizeof kFontFile - 1}; }

}  // namespace tessera
