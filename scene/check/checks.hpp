#pragma once

#include <span>
#include <vector>

#include <tessera/scene/check/finding.hpp>
#include <tessera/scene/check/surface_samples.hpp>
#include <tessera/shading/options.hpp>

// Internal: the checks behind `check_scene`. Each adds its findings to a list, and leaves the names in them empty.
namespace tessera::check {

using Findings = std::vector<Finding>;

/// What a material's checks need to know of the rest of the scene.
struct Circumstances {
  bool has_environment = true;
  /// The scene is a chart that steps through metallic on purpose.
  bool is_chart = false;
  /// This material's share of the scene's surface.
  double share_of_scene = 1;
};

void check_reflectance(const Material& material, std::span<const SurfaceSample> samples, const Circumstances& around,
                       Findings& findings);

void check_maps(const Material& material, std::span<const SurfaceSample> samples, const SurfaceOptions& options,
                Findings& findings);

void check_mesh(const Mesh& mesh, const Material& material, Findings& findings);

inline Severity warning_if(bool condition) { return condition ? Severity::warning : Severity::note; }

}  // namespace tessera::check
