#include "common/lessons/sheet.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include <tessera/core/labels.hpp>

#include "common/lessons/plot_picture.hpp"

namespace tessera::app {
namespace {

struct TextStyle {
  int height;
  Rgba8 ink;
};

constexpr Rgba8 kSheetPaper = {22, 23, 27, 255};
constexpr TextStyle kTitleStyle = {28, {245, 245, 245, 255}};
constexpr TextStyle kLabelStyle = {18, {240, 240, 240, 255}};
constexpr TextStyle kFlagStyle = {14, {150, 156, 168, 255}};
constexpr TextStyle kFigureStyle = {15, {255, 208, 110, 255}};
constexpr int kGap = 14;

/// A picture that is smaller than its cell grows by a whole factor, so that its pixels stay square.
ByteImage enlarged(const ByteImage& picture, Vec2<int> cell) {
  constexpr int kZoomForGrid = 12;
  const int zoom = std::max(1, std::min(cell.x / picture.width, cell.y / picture.height));
  ByteImage image(picture.width * zoom, picture.height * zoom);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = picture.at(x / zoom, y / zoom);
      if (zoom >= kZoomForGrid && (x % zoom == 0 || y % zoom == 0)) paint_over(image.at(x, y), kSheetPaper, 0.6F);
    }
  }
  return image;
}

void stretch_contrast(ByteImage& image) {
  int low = 255;
  int high = 0;
  for (const Rgba8& pixel : image.pixels) {
    low = std::min<int>({low, pixel.x, pixel.y, pixel.z});
    high = std::max<int>({high, pixel.x, pixel.y, pixel.z});
  }
  const auto stretched = [&](int byte) {
    return static_cast<std::uint8_t>((byte - low) * 255 / std::max(high - low, 1));
  };
  for (Rgba8& pixel : image.pixels) pixel = {stretched(pixel.x), stretched(pixel.y), stretched(pixel.z), pixel.w};
}

/// Pictures and text, one below the other, in an image that grows to hold them.
class Stack {
 public:
  explicit Stack(int width) : image_(width, 0) {}

  const ByteImage& image() const { return image_; }

  /// Returns the y at which the new rows start.
  int add_rows(int count) {
    image_.height += count;
    image_.pixels.resize(static_cast<std::size_t>(image_.width) * image_.height, kSheetPaper);
    return image_.height - count;
  }

  void add_text(const std::string& text, const TextStyle& style, int margin = 0) {
    const auto fits = [&](const std::string& line) {
      return text_width(line, style.height) <= image_.width - 2 * margin;
    };
    for (const std::string& line : wrap_words(text, fits)) {
      const int top = add_rows(style.height + 3);
      draw_text(image_, line, {margin, top}, style.height, style.ink);
    }
  }

  /// Over rows that are there already.
  void paste(const ByteImage& picture, Vec2<int> corner) {
    for (int y = 0; y < std::min(picture.height, image_.height - corner.y); ++y) {
      for (int x = 0; x < std::min(picture.width, image_.width - corner.x); ++x) {
        paint_over(image_.at(corner.x + x, corner.y + y), picture.at(x, y), 1);
      }
    }
  }

 private:
  ByteImage image_;
};

ByteImage captioned(const ByteImage& picture, Vec2<int> cell, const Panel& panel, const std::vector<Figure>& figures) {
  Stack stack(cell.x);
  stack.add_rows(cell.y + 6);
  stack.paste(picture, {0, 0});
  stack.add_text(panel.label, kLabelStyle);
  for (const Figure& figure : figures) stack.add_text(fmt::format("{}: {}", figure.label, figure.value), kFigureStyle);
  if (!panel.plot) stack.add_text(as_flags(panel.settings), kFlagStyle);
  return stack.image();
}

}  // namespace

Sheet make_sheet(const Lesson& lesson) {
  LessonRenderer renderer(lesson);
  Sheet sheet = {.figures = measure_lesson(lesson, renderer)};
  const Vec2<int> cell = lesson_settings(lesson).size;
  Stack page(lesson.columns * (cell.x + kGap) + kGap);
  page.add_rows(kGap);
  page.add_text(lesson.title, kTitleStyle, kGap);

  int top = 0;
  for (int i = 0; i < std::ssize(lesson.panels); ++i) {
    const Panel& panel = lesson.panels[i];
    ByteImage picture =
        panel.plot ? draw_plot(make_plot(lesson, panel), panel, cell) : enlarged(renderer.render(panel).bytes, cell);
    if (panel.stretch) stretch_contrast(picture);
    const ByteImage whole = captioned(picture, cell, panel, sheet.figures[i]);
    const int column = i % lesson.columns;
    if (column == 0) top = page.add_rows(kGap) + kGap;
    page.add_rows(std::max(0, top + whole.height - page.image().height));
    page.paste(whole, {kGap + column * (cell.x + kGap), top});
  }

  page.add_rows(kGap);
  page.add_text(fmt::format("Read next: {} in {}", lesson.function, lesson.file), kFlagStyle, kGap);
  page.add_rows(kGap / 2);
  sheet.image = page.image();
  sheet.warnings.assign(renderer.warnings().begin(), renderer.warnings().end());
  return sheet;
}

std::vector<std::string> wrap_words(const std::string& text, const std::function<bool(const std::string&)>& fits) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!lines.empty() && fits(lines.back() + " " + word)) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

}  // namespace tessera::app
