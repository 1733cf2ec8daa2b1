#include <cmath>
#include <functional>
#include <optional>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <tessera/core/exact_double.hpp>
#include <tessera/scene/check/checks.hpp>

namespace tessera::check {
namespace {

using MapSamples = std::span<const SurfaceSample>;

/// How well brightness follows a linear function of `cause`: the multiple correlation, from 0 to 1.
double brightness_correlation(MapSamples samples, const std::function<glm::dvec3(const SurfaceSample&)>& cause) {
  const auto count = static_cast<double>(samples.size());
  glm::dvec3 mean_cause(0);
  double mean_brightness = 0;
  for (const SurfaceSample& sample : samples) {
    mean_cause += cause(sample) / count;
    mean_brightness += luminance(sample.color_texel) / count;
  }
  // The variances start above 0, so that what barely varies explains nothing and needs no explaining.
  glm::dmat3 covariance(1e-3);
  double variance = 1e-4;
  glm::dvec3 together(0);
  for (const SurfaceSample& sample : samples) {
    const glm::dvec3 x = cause(sample) - mean_cause;
    const double y = luminance(sample.color_texel) - mean_brightness;
    covariance += glm::outerProduct(x, x) / count;
    together += x * (y / count);
    variance += y * y / count;
  }
  return std::sqrt(glm::dot(together, glm::inverse(covariance) * together) / variance);
}

void check_baked_light(const Material& material, MapSamples samples, Findings& findings) {
  const auto report = [&](Severity severity, const char* cause, double correlation) {
    findings.push_back(
        {"baked-light", severity,
         fmt::format("The base colour map may have light painted in: its brightness follows {} "
                     "(correlation {:.2f}).",
                     cause, correlation),
         "Shading is doubled on one side, and stays there when the light moves.",
         "Remove the light from the map. Keep it in a lightmap or an occlusion map, or make the material unlit."});
  };
  const double relief = brightness_correlation(
      samples, [](const SurfaceSample& s) { return glm::dvec3(s.map_normal.x, s.map_normal.y, 0); });
  const double shape = brightness_correlation(samples, [](const SurfaceSample& s) { return s.face_normal; });
  const double crevices =
      brightness_correlation(samples, [](const SurfaceSample& s) { return glm::dvec3(s.occlusion, 0, 0); });
  // A few flat sides may each just have a colour of their own.
  const bool is_curved = share_of(samples, [&](const SurfaceSample& s) {
                           return glm::dot(s.face_normal, samples[0].face_normal) > 0.999;
                         }) < 0.05;
  if (material.has(Map::normal) && relief > 0.5) {
    report(warning_if(relief > 0.7), "the normal map's slopes", relief);
  } else if (is_curved && shape > 0.7) {
    report(warning_if(shape > 0.85), "the way that the surface faces", shape);
  } else if (crevices > 0.8) {
    report(Severity::note, "the occlusion map", crevices);
  }
}

void check_color_encoding(MapSamples samples, Findings& findings) {
  const auto is_tilted_normal = [](const SurfaceSample& sample) {
    const glm::dvec3 vector = 2.0 * sample.color_texel - 1.0;
    return vector.z > 0.5 && std::abs(glm::length(vector) - 1) < 0.03;
  };
  const auto is_first_color = [&](const SurfaceSample& sample) { return sample.color_texel == samples[0].color_texel; };
  if (share_of(samples, is_tilted_normal) < 0.95 || share_of(samples, is_first_color) == 1) return;
  findings.push_back({"map-encoding", Severity::warning,
                      "The base colour map looks like a normal map: its texels are unit vectors that point outward.",
                      "The surface is lilac.", "Connect that image as the normal map."});
}

double median_of(MapSamples samples, int component) {
  std::vector<double> values;
  for (const SurfaceSample& sample : samples) values.push_back(sample.map_normal[component]);
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

/// A flat texel is 0.5, which the sRGB curve moves to 0.735 one way and to 0.214 the other.
bool check_normal_encoding(MapSamples samples, Findings& findings) {
  const glm::dvec3 typical(median_of(samples, 0), median_of(samples, 1), median_of(samples, 2));
  for (const bool was_encoded : {true, false}) {
    const double flat = 2 * (was_encoded ? exact::linear_to_srgb(0.5) : exact::srgb_to_linear(0.5)) - 1;
    if (std::abs(typical.x - flat) > 0.12 || std::abs(typical.y - flat) > 0.12 || typical.z < 0.65) continue;
    findings.push_back(
        {"map-encoding", Severity::warning,
         fmt::format("The normal map was probably {} sRGB: its typical x and y are {:.2f} and {:.2f}, not 0.",
                     was_encoded ? "encoded to" : "decoded from", typical.x, typical.y),
         "Every normal leans one way, as if the light had moved, and UV seams show.",
         "Export it again as data, with no colour conversion. A flat texel is 128,128,255."});
    return true;
  }
  return false;
}

bool check_normal_length(MapSamples samples, bool in_tangent_space, Findings& findings) {
  const double share = share_of(samples, [&](const SurfaceSample& s) {
    return std::abs(glm::length(s.map_normal) - 1) > 0.15 || (in_tangent_space && s.map_normal.z < 0);
  });
  if (share < 0.25) return false;
  const bool is_grey = share_of(samples, [](const SurfaceSample& s) {
                         return brightest(s.map_normal) - darkest(s.map_normal) < 0.05;
                       }) > 0.9;
  findings.push_back(
      {"normal-length", warning_if(share > 0.5),
       fmt::format(
           "The normal map's vectors are more than 15% off unit length, or point inward, on {:.0f}% of the surface.",
           100 * share),
       "Relief has the wrong strength or direction, and short vectors blur highlights.",
       is_grey ? "It is grey, so it is probably a height map: connect it as one."
               : "Normalise its texels. If it has only red and green, rebuild blue from them."});
  return true;
}

/// The slopes of any height field have no curl: x changes upwards as y changes to the right. So those two changes
/// correlate near 1 if green points up, and near -1 if it points down. A flat patch gives nothing.
std::optional<double> curl_agreement(const TextureImage& image, const Rect& patch) {
  constexpr int kMostInLine = 64;
  constexpr double kLargestChange = 0.1;  // The borders of UV islands are jumps, and must not outvote the relief.
  double product = 0;
  double squares = 0;
  for (int y = patch.y; y < patch.y + patch.height; y += 1 + patch.height / kMostInLine) {
    for (int x = patch.x; x < patch.x + patch.width; x += 1 + patch.width / kMostInLine) {
      const glm::dvec3 rising = texel_at(image, x + 1, y) - texel_at(image, x, y + 1);
      const glm::dvec3 falling = texel_at(image, x + 1, y + 1) - texel_at(image, x, y);
      const double x_upwards = std::clamp(rising.x - falling.x, -kLargestChange, kLargestChange);
      const double y_rightwards = std::clamp(rising.y + falling.y, -kLargestChange, kLargestChange);
      product += x_upwards * y_rightwards;
      squares += (x_upwards * x_upwards + y_rightwards * y_rightwards) / 2;
    }
  }
  return squares > 0.002 ? std::optional(product / squares) : std::nullopt;
}

/// Patches of the map vote, so that one busy patch that was pasted in cannot speak for the rest.
void check_green(const TextureImage& image, NormalGreen expected, Findings& findings) {
  constexpr int kInLine = 8;
  const bool expects_up = expected == NormalGreen::up;
  const Vec2<int> size = {(image.width - 1) / kInLine, (image.height - 1) / kInLine};
  int with_relief = 0;
  int right = 0;
  int flipped = 0;
  for (int i = 0; i < kInLine * kInLine; ++i) {
    const std::optional<double> agreement =
        curl_agreement(image, {i % kInLine * size.x, i / kInLine * size.y, size.x, size.y});
    if (!agreement) continue;
    ++with_relief;
    if (std::abs(*agreement) > 0.25) ++((*agreement > 0) == expects_up ? right : flipped);
  }
  if (flipped < 4 || 4 * flipped < right) return;
  findings.push_back({"normal-green", warning_if(flipped > 8 * right && 3 * flipped > with_relief),
                      fmt::format("The normal map's green probably points {}: only then do its slopes fit a surface, "
                                  "in {} of the {} patches that tell.",
                                  expects_up ? "down, as in DirectX" : "up, as in glTF", flipped, flipped + right),
                      "Bumps look like dents under a light from above, but right under one from the side.",
                      fmt::format("Invert the green channel, or use --normal-green {}.", expects_up ? "down" : "up")});
}

}  // namespace

void check_maps(const Material& material, MapSamples samples, const SurfaceOptions& options, Findings& findings) {
  if (material.has(Map::base_color)) {
    check_color_encoding(samples, findings);
    check_baked_light(material, samples, findings);
  }
  if (!material.has(Map::normal)) return;
  // One fault of a normal map would set off the later checks too.
  const bool in_tangent_space = options.normal_space == NormalSpace::tangent;
  if (in_tangent_space && check_normal_encoding(samples, findings)) return;
  if (check_normal_length(samples, in_tangent_space, findings)) return;
  if (in_tangent_space) check_green(*material.map(Map::normal).image, options.normal_green, findings);
}

}  // namespace tessera::check
