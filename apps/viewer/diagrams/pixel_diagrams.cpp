#include "viewer/diagrams/pixel_diagrams.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "viewer/diagrams/canvas.hpp"
#include "viewer/diagrams/story.hpp"
#include "viewer/window/theme.hpp"

namespace tessera::viewer {
namespace {

constexpr Rgba8 kOutline = {0, 0, 0, 170};

/// From the picture's pixels to the magnifier's.
struct Lens {
  glm::dvec2 origin;
  float cell;

  glm::vec2 operator()(double x, double y) const { return glm::vec2(glm::dvec2(x, y) - origin) * cell; }
};

/// The triangle's corners, or those of what clipping left of it.
std::vector<glm::vec2> outline_of(const Candidate& candidate, const Lens& lens) {
  const char* prefix = numbers_of(candidate.values, "clipped-0-screen").empty() ? "vertex-" : "clipped-";
  std::vector<glm::vec2> corners;
  for (const NamedValue& value : candidate.values) {
    if (value.name.starts_with(prefix) && value.name.ends_with("-screen"))
      corners.push_back(lens(value.numbers[0], value.numbers[1]));
  }
  return corners;
}

void draw_edges(Canvas& canvas, const std::vector<glm::vec2>& corners, Rgba8 color) {
  const auto stroke = [&](Rgba8 ink, float thickness) {
    for (std::size_t i = 0; i < corners.size(); ++i)
      canvas.line(corners[i], corners[(i + 1) % corners.size()], ink, thickness);
  };
  if (color == kDim) return stroke(faded(kDim, 130), 1);
  stroke(kOutline, 3.5F);
  stroke(color, 1.5F);
}

void draw_samples(Canvas& canvas, const Lens& lens, const Explanation& story, const std::vector<Rgba8>& colors) {
  for (std::size_t sample = 0; sample < story.samples.size(); ++sample) {
    Rgba8 color = kWell;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const std::vector<std::string>& fates = story.candidates[i].fates;
      if (sample < fates.size() && shows(fates[sample])) color = colors[i];
    }
    const glm::vec2 at = lens(story.pixel.x + story.samples[sample].x, story.pixel.y + story.samples[sample].y);
    canvas.dot(at, 5.5F, kOutline);
    canvas.dot(at, 4.5F, kText);
    canvas.dot(at, 3.3F, color);
  }
}

/// The part of `v` that lies in the surface, as a unit vector.
glm::vec3 along_surface(const glm::vec3& v, const glm::vec3& N) {
  const glm::vec3 flat = v - N * glm::dot(v, N);
  if (glm::length(flat) > 1e-4F) return glm::normalize(flat);
  return glm::normalize(glm::cross(N, std::abs(N.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
}

}  // namespace

std::vector<Rgba8> candidate_colors(const Explanation& story) {
  constexpr std::array kBright = {kAmber, kBlue, kGreen, kViolet, kRed};
  std::vector<Rgba8> colors;
  colors.reserve(story.candidates.size());
  std::size_t used = 0;
  for (const Candidate& candidate : story.candidates) {
    colors.push_back(samples_shown(candidate) > 0 ? kBright[used++ % kBright.size()] : kDim);
  }
  return colors;
}

ScreenImage draw_magnifier(const Inspection& inspection, float width) {
  const Explanation& story = inspection.story;
  const float cell = std::floor(width / 3.6F);
  Canvas canvas(width, 2 * cell);
  const Lens lens = {glm::dvec2(story.pixel.x, story.pixel.y) + 0.5 - glm::dvec2(canvas.size() / (2 * cell)), cell};
  for (int y = 0; y < inspection.neighbours.height; ++y) {
    for (int x = 0; x < inspection.neighbours.width; ++x) {
      const glm::vec2 corner = lens(inspection.around.x + x, inspection.around.y + y);
      canvas.box(corner + 1.0F, corner + cell, inspection.neighbours.at(x, y));
    }
  }
  const glm::vec2 corner = lens(story.pixel.x, story.pixel.y) + 0.5F;
  const std::array<glm::vec2, 5> frame = {{{0, 0}, {cell, 0}, {cell, cell}, {0, cell}, {0, 0}}};
  for (std::size_t i = 0; i < 4; ++i) canvas.line(corner + frame[i], corner + frame[i + 1], kWell, 4);
  for (std::size_t i = 0; i < 4; ++i) canvas.line(corner + frame[i], corner + frame[i + 1], kText, 1.5F);

  const std::vector<Rgba8> colors = candidate_colors(story);
  for (const bool bright : {false, true}) {
    for (std::size_t i = 0; i < colors.size(); ++i) {
      if (std::ranges::count(story.candidates[i].fates, "back-facing") > 0) continue;
      if ((colors[i] != kDim) == bright) draw_edges(canvas, outline_of(story.candidates[i], lens), colors[i]);
    }
  }
  draw_samples(canvas, lens, story, colors);
  return canvas.finish();
}

ScreenImage draw_directions(const Explanation& story, float width) {
  const std::optional<glm::vec3> normal = vector_of(story, "normal");
  if (!normal) return {};
  const glm::vec3 N = glm::normalize(*normal);
  const glm::vec3 right = along_surface(vector_of(story, "to-eye").value_or(N), N);
  const glm::vec3 away = glm::cross(N, right);

  Canvas canvas(width, scaled(150));
  const float radius = std::min(width / 2 - scaled(14), scaled(84));
  const glm::vec2 foot = {width / 2, scaled(112)};
  // The surface is seen from a little above, with V to the right.
  constexpr float kForeshortening = 0.3F;
  const auto place = [&](const glm::vec3& v) {
    return foot + radius * glm::vec2(glm::dot(v, right), -glm::dot(v, N) - kForeshortening * glm::dot(v, away));
  };
  canvas.arc(foot, {radius, radius * kForeshortening}, 0, 360, kDim);
  canvas.arc(foot, {radius, radius}, -90, 90, kRule);
  struct Arrow {
    const char* value;
    const char* letter;
    Rgba8 color;
  };
  for (const Arrow& arrow : {Arrow{"to-eye", "V", kBlue}, Arrow{"to-light", "L", kAmber},
                             Arrow{"half-vector", "H", kGreen}, Arrow{"normal", "N", kText}}) {
    const std::optional<glm::vec3> v = vector_of(story, arrow.value);
    if (!v) continue;
    const glm::vec2 below = place(*v - N * glm::dot(*v, N));
    canvas.line(place(*v), below, faded(arrow.color, 70));
    canvas.line(foot, below, faded(arrow.color, 70));
    canvas.arrow(foot, place(*v), arrow.color);
    canvas.text(place(*v) + glm::normalize(place(*v) - foot) * scaled(11), arrow.letter, arrow.color);
  }
  return canvas.finish();
}

ScreenImage draw_short_normal(const Explanation& story, float width) {
  const std::span<const double> found = numbers_of(story, "normal-length");
  if (found.empty()) return {};
  const float length = std::min(static_cast<float>(found[0]), 1.0F);
  Canvas canvas(width, scaled(150));
  const float radius = scaled(92);
  const glm::vec2 foot = {width / 2, scaled(112)};
  // Halfway between two unit normals that are this far to each side, the blend has the pixel's length.
  const float spread = glm::degrees(std::acos(length));
  canvas.arc(foot, {radius, radius}, -60, 60, kRule);
  const glm::vec2 left = foot + radius * heading_at(-spread);
  const glm::vec2 right = foot + radius * heading_at(spread);
  canvas.arrow(foot, left, kDim, 1);
  canvas.arrow(foot, right, kDim, 1);
  canvas.line(left, right, kDim);
  const glm::vec2 tip = foot + radius * length * heading_at(0);
  canvas.line(tip, foot + radius * heading_at(0), kRed, 3);
  canvas.arrow(foot, tip, kViolet);
  canvas.text({width / 2, scaled(132)}, fmt::format("length {:.5f}", found[0]), kViolet);
  return canvas.finish();
}

}  // namespace tessera::viewer
