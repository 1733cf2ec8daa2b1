#include <fmt/format.h>

#include <tessera/scene/check/checks.hpp>

namespace tessera::check {
namespace {

using Samples = std::span<const SurfaceSample>;

/// A fault of reflectance on less than this much of a material is detail.
constexpr double kLargeArea = 0.5;

bool is_metal(const SurfaceSample& sample) { return sample.metallic > 0.5; }

/// A black that a bright F0 explains is a metal too.
bool is_dielectric(const SurfaceSample& sample, const Material& material) {
  return material.workflow == Workflow::specular_glossiness ? brightest(sample.specular_color) < 0.2
                                                            : !is_metal(sample);
}

void check_partial_metal(Samples samples, const Circumstances& around, Findings& findings) {
  const double share = share_of(samples, [](const SurfaceSample& s) { return s.metallic > 0.15 && s.metallic < 0.85; });
  if (share < kLargeArea) return;
  findings.push_back(
      {"partial-metal", warning_if(!around.is_chart && share * around.share_of_scene > 0.25),
       fmt::format("Metallic is between 0.15 and 0.85 on {:.0f}% of the surface.", 100 * share),
       "It looks like neither metal nor paint: a tinted highlight over a dim colour.",
       "Use 0 or 1, with values between only where one meets the other. To dull a metal, raise roughness."});
}

void check_albedo(const Material& material, Samples samples, const Circumstances& around, Findings& findings) {
  const auto dielectric_share = [&](auto holds) {
    return share_of(samples, [&](const SurfaceSample& s) { return is_dielectric(s, material) && holds(s.base_color); });
  };
  // Labels and backdrops are often pure black or white, so only a colour that fills the scene earns a warning. Plain
  // white is what a file gets by naming no colour.
  const bool is_blank = material.base_color == Float3{1, 1, 1} && !material.has(Map::base_color);
  const auto severity = [&](double extreme_share) {
    return warning_if(!is_blank && extreme_share * around.share_of_scene > 0.9);
  };

  if (const double share = dielectric_share([](const glm::dvec3& c) { return brightest(c) < 0.03; });
      share > kLargeArea) {
    findings.push_back(
        {"dark-albedo", severity(dielectric_share([](const glm::dvec3& c) { return brightest(c) < 0.015; })),
         fmt::format("The base colour is below 0.03, darker than charcoal, on {:.0f}% of the surface.", 100 * share),
         "No light brings out its shape; only highlights show.",
         "Keep a non-metal above about 0.05, which is 63 in an sRGB map. A map that holds linear values "
         "also comes out this dark: save it as sRGB."});
  }
  if (const double share = dielectric_share([](const glm::dvec3& c) { return darkest(c) > 0.9; }); share > kLargeArea) {
    findings.push_back(
        {"bright-albedo", severity(dielectric_share([](const glm::dvec3& c) { return darkest(c) > 0.95; })),
         fmt::format("The base colour is above 0.9, whiter than snow, on {:.0f}% of the surface.", 100 * share),
         "It seems to glow beside other materials, and leaves no room for highlights.",
         "Keep a non-metal below about 0.85, which is 237 in an sRGB map."});
  }
}

void check_metals(Samples samples, Findings& findings) {
  const double dark =
      share_of(samples, [](const SurfaceSample& s) { return is_metal(s) && brightest(s.base_color) < 0.2; });
  if (dark > kLargeArea) {
    findings.push_back({"dark-metal", Severity::note,
                        fmt::format("{:.0f}% of the surface is metal that reflects less than 0.2.", 100 * dark),
                        "It looks like dark glass, since real metals reflect half of the light or more.",
                        "Brighten the base colour. If this is paint, rust or dirt, set metallic to 0."});
  }
}

void check_surroundings(const Material& material, Samples samples, const Circumstances& around, Findings& findings) {
  const double metal = share_of(samples, [&](const SurfaceSample& s) { return !is_dielectric(s, material); });
  if (around.has_environment || metal < 0.1) return;
  findings.push_back(
      {"no-environment", warning_if(metal > kLargeArea),
       fmt::format("{:.0f}% of the surface is metal, and the lights include no environment.", 100 * metal),
       "A metal shows only what it mirrors, so it is black or flat apart from highlights.",
       "Add --env studio, or another environment. Naming a light turns the default one off."});
}

void check_specular_glossiness(Samples samples, Findings& findings) {
  const double excess =
      share_of(samples, [](const SurfaceSample& s) { return brightest(s.base_color + s.specular_color) > 1.1; });
  if (excess > 0.25) {
    findings.push_back({"impossible-specular", Severity::warning,
                        fmt::format("Diffuse plus specular is above 1.1 on {:.0f}% of the surface.", 100 * excess),
                        "No real surface has both. It looks like a mirror over paint, or loses its diffuse colour.",
                        "Give a metal a black diffuse colour, and a non-metal a specular colour near 0.04."});
  }
  const double lack = share_of(samples, [](const SurfaceSample& s) { return brightest(s.specular_color) < 0.01; });
  if (lack > kLargeArea) {
    findings.push_back({"impossible-specular", Severity::note,
                        fmt::format("The specular colour is below 0.01 on {:.0f}% of the surface.", 100 * lack),
                        "It has no highlight head on, though even water reflects 0.02.",
                        "Use about 0.04, which is 56 in an sRGB map, and lower glossiness for a matte look."});
  }
}

}  // namespace

void check_reflectance(const Material& material, Samples samples, const Circumstances& around, Findings& findings) {
  check_partial_metal(samples, around, findings);
  // Clear glass is white, and cloth may owe all its colour to sheen.
  if (material.transmission == 0 && material.sheen_color == Float3{}) check_albedo(material, samples, around, findings);
  check_metals(samples, findings);
  check_surroundings(material, samples, around, findings);
  if (material.workflow == Workflow::specular_glossiness) check_specular_glossiness(samples, findings);
}

}  // namespace tessera::check
