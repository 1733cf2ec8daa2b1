#include "common/lessons/plot_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/labels.hpp>
#include <tessera/renderer/brdf_probe.hpp>

namespace tessera::app {
namespace {

constexpr Rgba8 kPlotPaper = {38, 40, 46, 255};
constexpr Rgba8 kGridLine = {66, 69, 78, 255};
constexpr Rgba8 kAxisInk = {176, 180, 190, 255};
/// Told apart with any kind of colour vision (Okabe and Ito 2008).
constexpr std::array<Rgba8, 5> kCurveInks = {
    {{86, 180, 233, 255}, {230, 159, 0, 255}, {0, 178, 130, 255}, {214, 131, 177, 255}, {240, 228, 66, 255}}};
constexpr int kPlotText = 14;

using Placement = std::function<Float2(const glm::dvec2&)>;

Float2 to_pixel(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

void draw_centred(ByteImage& image, const std::string& text, Float2 centre) {
  const Vec2<int> corner = {static_cast<int>(centre.x) - text_width(text, kPlotText) / 2,
                            static_cast<int>(centre.y) - kPlotText / 2};
  draw_text(image, text, corner, kPlotText, kAxisInk);
}

/// Powers of ten, or up to seven multiples of 1, 2 or 5 times one.
std::vector<double> ticks_of(const Axis& axis) {
  std::vector<double> ticks;
  if (axis.logarithmic) {
    for (int i = 0; axis.min * exact::pow(10, i) < axis.max * 1.01; ++i) ticks.push_back(axis.min * exact::pow(10, i));
    return ticks;
  }
  double step = 0.001;
  for (int i = 0; axis.max - axis.min > 6 * step; ++i) step *= i % 3 == 1 ? 2.5 : 2;
  for (auto i = static_cast<int>(std::ceil(axis.min / step)); i * step <= axis.max + step / 100; ++i) {
    ticks.push_back(i * step);
  }
  return ticks;
}

double share_along(const Axis& axis, double value) {
  if (!axis.logarithmic) return (value - axis.min) / std::max(axis.max - axis.min, 1e-9);
  return exact::log2(std::max(value, axis.min) / axis.min) / exact::log2(axis.max / axis.min);
}

Placement draw_axes(ByteImage& image, const Plot& plot, int top) {
  const Rect box = {46, top + 26, image.width - 62, image.height - top - 68};
  Placement place = [box, &plot](const glm::dvec2& point) {
    return to_pixel(box.x + box.width * share_along(plot.x, point.x),
                    box.y + box.height * (1 - std::min(share_along(plot.y, point.y), 1.0)));
  };
  for (const double x : ticks_of(plot.x)) {
    const Float2 foot = place({x, plot.y.min});
    draw_line(image, foot, place({x, plot.y.max}), kGridLine);
    draw_centred(image, fmt::format("{:.4g}", x), {foot.x, foot.y + 12});
  }
  for (const double y : ticks_of(plot.y)) {
    const Float2 start = place({plot.x.min, y});
    draw_line(image, start, place({plot.x.max, y}), kGridLine);
    draw_centred(image, fmt::format("{:.4g}", y), {start.x - 22, start.y});
  }
  draw_centred(image, plot.x.label, to_pixel(box.x + box.width / 2.0, image.height - 12));
  draw_text(image, plot.y.label, {8, top + 2}, kPlotText, kAxisInk);
  return place;
}

/// A surface from the side, with the light that arrives and its mirror direction.
Placement draw_dome(ByteImage& image, const Plot& plot, double light_angle, int top) {
  const double radius = std::min(image.width / 2 - 14, image.height - top - 70);
  const glm::dvec2 origin(image.width / 2.0, (image.height + top + radius) / 2 - 4);
  const auto at = [=](double degrees, double share) {
    const glm::dvec3 direction = direction_at(degrees) * (radius * share);
    return to_pixel(origin.x + direction.x, origin.y - direction.z);
  };
  for (int degrees = -90; degrees < 90; degrees += 3) {
    for (const double share : {0.5, 1.0}) draw_line(image, at(degrees, share), at(degrees + 3, share), kGridLine);
  }
  for (const double degrees : {0.0, light_angle}) draw_line(image, at(0, 0), at(degrees, 1), kGridLine);
  draw_line(image, at(0, 0), at(-light_angle, 1), kAxisInk, 1.5F);
  draw_line(image, at(-90, 1), at(90, 1), kAxisInk, 2);
  draw_centred(image, "N", at(0, 1.07));
  draw_centred(image, "L", at(-light_angle, 1.07));
  draw_centred(image, "R", at(light_angle, 1.07));
  draw_centred(image, fmt::format("{}; the rim is {:.3g}", plot.y.label, plot.y.max),
               to_pixel(origin.x, origin.y + 18));
  return [at, &plot](const glm::dvec2& point) { return at(point.x, share_along(plot.y, point.y)); };
}

/// Returns the y at which it ends.
int draw_legend(ByteImage& image, const Plot& plot) {
  Vec2<int> at = {8, 6};
  for (std::size_t i = 0; i < plot.curves.size(); ++i) {
    const std::string& label = plot.curves[i].label;
    const int width = text_width(label, kPlotText) + 18;
    if (at.x + width > image.width) at = {8, at.y + kPlotText + 3};
    const Rgba8 ink = kCurveInks[i % kCurveInks.size()];
    fill_rect(image, {at.x, at.y + kPlotText / 2 - 1, 14, 3}, ink);
    draw_text(image, label, {at.x + 18, at.y}, kPlotText, ink);
    at.x += width + 12;
  }
  return at.y + kPlotText + 4;
}

}  // namespace

ByteImage draw_plot(const Plot& plot, const Panel& panel, Vec2<int> size) {
  ByteImage image(size.x, size.y, kPlotPaper);
  const int top = draw_legend(image, plot);
  const Placement place =
      panel.plot == PlotKind::lobe ? draw_dome(image, plot, panel.light_angle, top) : draw_axes(image, plot, top);
  // The first curve is wider, so that it still shows under one that matches it.
  for (std::size_t i = 0; i < plot.curves.size(); ++i) {
    const std::vector<glm::dvec2>& points = plot.curves[i].points;
    for (std::size_t k = 1; k < points.size(); ++k) {
      if (plot.y.logarithmic && std::max(points[k - 1].y, points[k].y) < plot.y.min) continue;
      draw_line(image, place(points[k - 1]), place(points[k]), kCurveInks[i % kCurveInks.size()], i == 0 ? 3.5F : 1.8F);
    }
  }
  return image;
}

}  // namespace tessera::app
