#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include <tessera/scene/pose.hpp>

// Internal: a material as its meshes wear it. Texels that no triangle uses are never read.
namespace tessera::check {

/// Colours are linear, and hold both the material's number and its map.
struct SurfaceSample {
  glm::dvec3 face_normal;
  glm::dvec3 base_color;
  glm::dvec3 color_texel;  ///< As stored, from 0 to 1.
  glm::dvec3 specular_color;
  glm::dvec3 map_normal;  ///< Decoded, but not normalised.
  double metallic;
  double occlusion;
};

double surface_area(std::span<const Instance* const> instances);

/// Points spread evenly over the area, less those that are cut away or glow.
std::vector<SurfaceSample> sample_surface(const Material& material, std::span<const Instance* const> instances);

/// R, G and B as stored, from 0 to 1.
glm::dvec3 texel_at(const TextureImage& image, int x, int y);

inline double luminance(const glm::dvec3& color) { return 0.2126 * color.x + 0.7152 * color.y + 0.0722 * color.z; }
inline double brightest(const glm::dvec3& color) { return std::max({color.x, color.y, color.z}); }
inline double darkest(const glm::dvec3& color) { return std::min({color.x, color.y, color.z}); }

template <class Predicate>
double share_of(std::span<const SurfaceSample> samples, Predicate holds) {
  return static_cast<double>(std::ranges::count_if(samples, holds)) / static_cast<double>(samples.size());
}

}  // namespace tessera::check
