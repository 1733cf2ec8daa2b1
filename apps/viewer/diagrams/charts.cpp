#include "viewer/diagrams/charts.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "common/lessons/plot.hpp"
#include "viewer/diagrams/canvas.hpp"
#include "viewer/window/theme.hpp"

namespace tessera::viewer {
namespace {

using app::luminance_of;

/// Evenly spaced marks. On a logarithmic scale, `low` and `high` are powers of ten.
struct Scale {
  double low, high;
  int steps;
  bool logarithmic = false;
  const char* unit = "";

  double value_at(double share) const {
    return logarithmic ? std::pow(10.0, std::lerp(low, high, share)) : std::lerp(low, high, share);
  }
  double share_of(double value) const {
    return ((logarithmic ? std::log10(std::max(value, 1e-30)) : value) - low) / (high - low);
  }
  std::string mark(int step) const { return fmt::format("{:g}{}", value_at(static_cast<double>(step) / steps), unit); }
};

class Graph {
 public:
  Graph(float width, const Scale& x, const Scale& y) : canvas_(width, scaled(124)), x_(x), y_(y) {
    for (int step = 0; step <= x.steps; ++step) {
      const double share = static_cast<double>(step) / x.steps;
      canvas_.line(place(share, 0), place(share, 1), kField);
      canvas_.text(place(share, 0), x.mark(step), kDim, {0.5F, -0.3F});
    }
    for (int step = 0; step <= y.steps; ++step) {
      const double share = static_cast<double>(step) / y.steps;
      canvas_.line(place(0, share), place(1, share), kField);
      canvas_.text(place(0, share) - glm::vec2(scaled(6), 0), y.mark(step), kDim, {1, 0.5F});
    }
  }

  void plot(Rgba8 color, const std::function<double(double)>& function) {
    constexpr int kSteps = 160;
    glm::vec2 last{};
    bool was_in_sight = false;
    for (int step = 0; step <= kSteps; ++step) {
      // The ends stay just inside, since a BRDF has no value at the horizon.
      const double share = std::clamp(static_cast<double>(step) / kSteps, 1e-4, 1 - 1e-3);
      const double height = y_.share_of(function(x_.value_at(share)));
      const glm::vec2 point = place(share, std::clamp(height, 0.0, 1.0));
      if (step > 0 && (height >= 0 || was_in_sight)) canvas_.line(last, point, color, 1.8F);
      last = point;
      was_in_sight = height >= 0;
    }
  }

  ScreenImage finish() const { return canvas_.finish(); }

 private:
  glm::vec2 place(double across, double up) const {
    return {std::lerp(scaled(54), canvas_.size().x - scaled(20), across),
            std::lerp(canvas_.size().y - scaled(24), scaled(12), up)};
  }

  Canvas canvas_;
  Scale x_, y_;
};

}  // namespace

ScreenImage draw_lobe_chart(BrdfProbe& probe, float light_angle, float width) {
  constexpr int kSteps = 720;
  const auto angle_of = [](int step) { return std::lerp(-89.5F, 89.5F, static_cast<float>(step) / kSteps); };
  std::vector<glm::vec2> radiance;  // Diffuse, and all.
  float peak = 1e-9F;
  for (int step = 0; step <= kSteps; ++step) {
    const Lobes lobes = probe.evaluate(direction_at(-light_angle), direction_at(angle_of(step))).radiance;
    radiance.emplace_back(luminance_of(lobes.diffuse), luminance_of(lobes.diffuse) + luminance_of(lobes.specular));
    peak = std::max(peak, radiance.back().y);
  }

  const float radius = width / 2 - scaled(26);
  Canvas canvas(width, radius + scaled(48));
  const glm::vec2 foot = {width / 2, radius + scaled(24)};
  // By the square root, a bright highlight leaves room for the diffuse lobe.
  const auto point = [&](int step, int part) {
    return foot + heading_at(angle_of(step)) * radius * std::sqrt(std::max(radiance[step][part], 0.0F) / peak);
  };
  for (int step = 0; step <= kSteps; ++step) canvas.line(foot, point(step, 1), {26, 44, 66, 255}, 1.5F);
  for (const float share : {0.5F, 1.0F}) canvas.arc(foot, glm::vec2(radius * share), -90, 90, kField);
  for (int angle = -90; angle <= 90; angle += 30)
    canvas.line(foot, foot + radius * heading_at(angle), angle % 90 == 0 ? kRule : kField);
  for (int step = 0; step < kSteps; ++step) canvas.line(point(step, 0), point(step + 1, 0), kGreen, 1.5F);
  for (int step = 0; step < kSteps; ++step) canvas.line(point(step, 1), point(step + 1, 1), kBlue, 1.8F);
  canvas.arrow(foot, foot + radius * heading_at(-light_angle), kAmber, 1.5F);
  canvas.text(foot + (radius + scaled(12)) * heading_at(-light_angle), "L", kAmber);
  if (light_angle > 5) canvas.text(foot + (radius + scaled(12)) * heading_at(0), "N", kDim);
  const float line = foot.y + scaled(12);
  canvas.text({scaled(26), line}, "diffuse", kGreen, {0, 0.5F});
  canvas.text({scaled(84), line}, "with specular", kBlue, {0, 0.5F});
  canvas.text({width - scaled(26), line}, fmt::format("peak {:.3g}", peak), kDim, {1, 0.5F});
  return canvas.finish();
}

ScreenImage draw_distribution_chart(BrdfProbe& probe, float width) {
  const auto density = [&](double angle) {
    return probe.evaluate(direction_at(angle), direction_at(angle)).distribution;
  };
  const double top = std::ceil(std::log10(std::max(density(0), 10.0F)));
  Graph graph(width, {0, 60, 4, false, "°"}, {top - (top > 2 ? 6 : 3), top, 3, true});
  graph.plot(kViolet, density);
  return graph.finish();
}

ScreenImage draw_fresnel_chart(BrdfProbe& probe, float width) {
  const auto fresnel = [&](double angle) { return probe.evaluate(direction_at(-angle), direction_at(angle)).fresnel; };
  Graph graph(width, {0, 90, 3, false, "°"}, {0, 1, 2});
  graph.plot(kRed, [&](double angle) { return fresnel(angle).x; });
  graph.plot(kGreen, [&](double angle) { return fresnel(angle).y; });
  graph.plot(kBlue, [&](double angle) { return fresnel(angle).z; });
  return graph.finish();
}

ScreenImage draw_tone_chart(const DisplayOptions& display, float width) {
  const auto curve = [](const DisplayOptions& options) {
    return [options](float grey) { return displayed_color({grey, grey, grey}, options).y; };
  };
  DisplayOptions clipped = display;
  clipped.tonemap = ToneMap::none;
  Graph graph(width, {-2, 2, 4, true}, {0, 1, 2});
  graph.plot(kRule, curve(clipped));
  graph.plot(kAmber, curve(display));
  return graph.finish();
}

}  // namespace tessera::viewer
