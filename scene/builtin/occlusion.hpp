#pragma once

#include <functional>
#include <span>

#include <glm/mat4x4.hpp>

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/shading/material.hpp>

// Internal: ambient occlusion for built-in scenes, from balls that stand in for their objects.
namespace tessera::builtin {

struct Ball {
  glm::dvec3 center;
  double radius;
};

/// The share of the light from all around that reaches a point past these balls. It ignores those that hold the point.
double openness(const glm::dvec3& point, const glm::dvec3& normal, std::span<const Ball> balls);

/// A map for the second UV set, whose texels hold `value(u, v)`.
TextureMap paint_occlusion(int width, int height, const std::function<double(double, double)>& value);

/// Stores each vertex's openness as the u of a second UV set, and makes the occlusion map a ramp that gives it back.
void occlude_vertices(Mesh& mesh, Material& material, const glm::dmat4& transform, std::span<const Ball> balls);

}  // namespace tessera::builtin
