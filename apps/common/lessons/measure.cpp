#include "common/lessons/measure.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/lessons/plot.hpp"

namespace tessera::app {
namespace {

using Numbers = std::vector<double>;

glm::dvec3 rgb_of(const Float4& pixel) { return {pixel.x, pixel.y, pixel.z}; }

Numbers covered_luminances(const FloatImage& image) {
  Numbers values;
  for (const Float4& pixel : image.pixels) {
    if (pixel.w == 1) values.push_back(luminance_of({pixel.x, pixel.y, pixel.z}));
  }
  return values;
}

Numbers angles_between(const FloatImage& first, const FloatImage& second) {
  Numbers degrees;
  for (std::size_t i = 0; i < first.pixels.size(); ++i) {
    if (first.pixels[i].w == 0 || second.pixels[i].w == 0) continue;
    const glm::dvec3 a = rgb_of(first.pixels[i]);
    const glm::dvec3 b = rgb_of(second.pixels[i]);
    degrees.push_back(exact::degrees(exact::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b))));
  }
  return degrees;
}

double rms_difference(const ByteImage& first, const ByteImage& second) {
  double sum = 0;
  for (std::size_t i = 0; i < first.pixels.size(); ++i) {
    const Rgba8 a = first.pixels[i];
    const Rgba8 b = second.pixels[i];
    const glm::dvec3 difference(a.x - b.x, a.y - b.y, a.z - b.z);
    sum += glm::dot(difference, difference) / 3;
  }
  return std::sqrt(sum / static_cast<double>(first.pixels.size()));
}

/// The longest run of one colour in the middle row.
int widest_band(const ByteImage& image) {
  const int y = image.height / 2;
  int widest = 1;
  for (int x = 1, run = 1; x < image.width; ++x) {
    run = image.at(x, y) == image.at(x - 1, y) ? run + 1 : 1;
    widest = std::max(widest, run);
  }
  return widest;
}

double summary(const Numbers& values, const Measurement& measurement) {
  if (values.empty()) throw DataError(fmt::format("'{}' finds no covered pixel to measure", measurement.label));
  switch (measurement.statistic) {
    case Statistic::min: return std::ranges::min(values);
    case Statistic::max:
    case Statistic::largest_angle: return std::ranges::max(values);
    default: return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }
}

}  // namespace

Renderer& LessonRenderer::renderer_of(const Panel& panel) {
  if (!renderers_.contains(panel.scene)) renderers_.emplace(panel.scene, load_lesson_scene(lesson_, panel.scene));
  Renderer& renderer = renderers_.at(panel.scene);
  warnings_.insert(renderer.scene().warnings.begin(), renderer.scene().warnings.end());
  return renderer;
}

Picture LessonRenderer::render(const Panel& panel, const std::vector<SceneSetting>& more) {
  Settings settings = lesson_settings(lesson_, panel);
  apply_settings(settings, more);
  Picture picture = renderer_of(panel).render(settings);
  warnings_.insert(picture.warnings.begin(), picture.warnings.end());
  return picture;
}

double LessonRenderer::measure(const Measurement& measurement, const Panel& panel) {
  const Statistic statistic = measurement.statistic;
  if (statistic == Statistic::energy) {
    Settings settings = lesson_settings(lesson_, panel);
    apply_settings(settings, measurement.settings);
    BrdfProbe probe(renderer_of(panel).scene().materials.at(0), settings);
    const Lobes energy = probe.energy(direction_at(measurement.light_angle));
    return luminance_of(energy.diffuse) + luminance_of(energy.specular);
  }

  // Without a background, alpha tells which pixels show the scene.
  std::vector<SceneSetting> more = measurement.settings;
  if (statistic != Statistic::difference) more.push_back({"background", "transparent"});
  const Picture picture = render(panel, more);
  const auto reference = [&] {
    Picture other = render(lesson_.panels[measurement.against], more);
    if (other.bytes.width == picture.bytes.width && other.bytes.height == picture.bytes.height) return other;
    throw DataError(fmt::format("'{}' compares panels of different sizes", measurement.label));
  };
  switch (statistic) {
    case Statistic::coverage:
      return std::accumulate(picture.linear.pixels.begin(), picture.linear.pixels.end(), 0.0,
                             [](double sum, const Float4& pixel) { return sum + pixel.w; });
    case Statistic::difference: return rms_difference(picture.bytes, reference().bytes);
    case Statistic::widest_band: return widest_band(picture.bytes);
    case Statistic::largest_angle:
    case Statistic::mean_angle: return summary(angles_between(picture.linear, reference().linear), measurement);
    default: return summary(covered_luminances(picture.linear), measurement);
  }
}

std::vector<std::vector<Figure>> measure_lesson(const Lesson& lesson, LessonRenderer& renderer) {
  std::vector<std::vector<Figure>> figures(lesson.panels.size());
  for (const Measurement& measurement : lesson.measurements) {
    for (const int panel : measurement.panels) {
      const double value = renderer.measure(measurement, lesson.panels[panel]);
      figures[panel].push_back({measurement.label, fmt::format("{:.{}f}", value, measurement.decimals)});
    }
  }
  return figures;
}

}  // namespace tessera::app
