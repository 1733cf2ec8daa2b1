#include "cli/reports/grade_picture.hpp"

#include <algorithm>

#include <tessera/core/labels.hpp>

namespace tessera::app {

ByteImage grade_picture(const Grade& grade, const ByteImage& right) {
  constexpr int kGap = 10;
  constexpr int kTop = 36;
  const int zoom = std::max(480 / right.width, 1);
  const Vec2<int> panel = {right.width * zoom, right.height * zoom};
  ByteImage sheet(2 * panel.x + 3 * kGap, kTop + panel.y + kGap, {24, 24, 24, 255});

  const auto add_panel = [&](const ByteImage& picture, int left, const char* label) {
    draw_text(sheet, label, {left, 8}, 20, {235, 235, 235, 255});
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        fill_rect(sheet, {left + x * zoom, kTop + y * zoom, zoom, zoom}, picture.at(x, y));
      }
    }
    if (!grade.first_difference || !grade.first_difference->pixel) return;
    const Vec2<int> pixel = *grade.first_difference->pixel;
    const Rect frame = {left + pixel.x * zoom - 5, kTop + pixel.y * zoom - 5, zoom + 10, zoom + 10};
    for (const Rect& side : {Rect{frame.x, frame.y, frame.width, 2}, Rect{frame.x, frame.y, 2, frame.height},
                             Rect{frame.x, frame.y + frame.height - 2, frame.width, 2},
                             Rect{frame.x + frame.width - 2, frame.y, 2, frame.height}}) {
      fill_rect(sheet, side, {255, 40, 200, 255});
    }
  };
  add_panel(grade.picture, kGap, grade.picture.pixels.empty() ? "Yours did not finish" : "Yours");
  add_panel(right, panel.x + 2 * kGap, "Expected");
  return sheet;
}

}  // namespace tessera::app
