#include "common/lessons/plot.hpp"

#include <algorithm>
#include <functional>

#include <tessera/core/exact_double.hpp>
#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/renderer/renderer.hpp>

namespace tessera::app {
namespace {

using Points = std::vector<glm::dvec2>;

Plot empty_plot(PlotKind kind) {
  switch (kind) {
    case PlotKind::lobe: return {{"degrees from the normal", -90, 90}, {"specular radiance", 0, 0}};
    case PlotKind::distribution:
      return {{"degrees from N to H", 0, 40}, {"D: density of microfacets", 0.001, 100, true}};
    case PlotKind::fresnel: return {{"degrees from H to V", 0, 90}, {"F: share mirrored", 0, 1}};
    case PlotKind::masking: return {{"degrees from N to L and V", 0, 90}, {"G: share lit and seen", 0, 1}};
    case PlotKind::energy: return {{"degrees from N to L", 0, 80}, {"share of light reflected", 0, 1}};
    case PlotKind::tone: return {{"radiance", 0.01, 100, true}, {"sRGB value", 0, 1}};
    case PlotKind::profile: break;
  }
  return {{"pixels along the middle row", 0, 0}, {"green, out of 255", 255, 0}};
}

Points sampled(const Axis& axis, int steps, const std::function<double(double)>& function) {
  Points points;
  for (int i = 0; i <= steps; ++i) {
    // The ends stay just inside, since a BRDF has no value at the horizon.
    const double share = std::clamp(static_cast<double>(i) / steps, 1e-3, 1 - 1e-3);
    const double x =
        axis.logarithmic ? axis.min * exact::pow(axis.max / axis.min, share) : axis.min + (axis.max - axis.min) * share;
    points.emplace_back(x, function(x));
  }
  return points;
}

Points profile_points(Scene scene, const Settings& settings) {
  Renderer renderer(std::move(scene));
  const ByteImage bytes = renderer.render(settings).bytes;
  Points points;
  for (int x = 0; x < bytes.width; ++x) points.emplace_back(x, bytes.at(x, bytes.height / 2).y);
  return points;
}

Points curve_points(PlotKind kind, double light_angle, const Axis& axis, Scene scene, const Settings& settings) {
  if (kind == PlotKind::profile) return profile_points(std::move(scene), settings);
  BrdfProbe probe(scene.materials.at(0), settings);
  const auto at = [&](double light, double eye) { return probe.evaluate(direction_at(light), direction_at(eye)); };
  return sampled(axis, kind == PlotKind::energy ? 20 : 360, [&](double x) -> double {
    switch (kind) {
      case PlotKind::lobe: return luminance_of(at(-light_angle, x).radiance.specular);
      case PlotKind::distribution: return at(x, x).distribution;
      case PlotKind::fresnel: return luminance_of(at(-x, x).fresnel);
      case PlotKind::masking: return at(-x, x).masking;
      case PlotKind::energy: {
        const Lobes energy = probe.energy(direction_at(x));
        return luminance_of(energy.diffuse) + luminance_of(energy.specular);
      }
      default: {
        const auto grey = static_cast<float>(x);
        return displayed_color({grey, grey, grey}, settings.display).y;
      }
    }
  });
}

}  // namespace

Plot make_plot(const Lesson& lesson, const Panel& panel) {
  const PlotKind kind = panel.plot.value_or(PlotKind::profile);
  Plot plot = empty_plot(kind);
  for (const Variant& variant : panel.curves) {
    plot.curves.push_back(
        {variant.label, curve_points(kind, panel.light_angle, plot.x, load_lesson_scene(lesson, variant.scene),
                                     lesson_settings(lesson, variant))});
    for (const glm::dvec2& point : plot.curves.back().points) {
      plot.x.max = std::max(plot.x.max, point.x);
      if (plot.y.logarithmic) continue;
      plot.y.min = std::min(plot.y.min, point.y);
      plot.y.max = std::max(plot.y.max, point.y);
    }
  }
  return plot;
}

}  // namespace tessera::app
