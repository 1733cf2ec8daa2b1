#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/views.hpp>

namespace tessera {
namespace {

using enum ViewScale;

constexpr ViewInfo kViews[] = {
    {"shaded", picture, "The picture itself."},
    {"wireframe", picture, "The edges of the visible triangles."},
    {"normal-arrows", picture, "The shading normal, as arrows."},
    {"tangent-arrows", picture, "The tangent in red, the bitangent in green and the normal in blue."},
    {"tiles", picture, "The tiles, and how many triangles each receives."},
    {"overdraw", count, "How many triangles cover the pixel, hidden or not."},
    {"tile-time", fitted, "Microseconds spent on the tile."},

    {"mask-opacity", fixed, "The opacity that the alpha test sees."},
    {"mask-cutoff", fixed, "A lower opacity than this is cut away."},
    {"background", color, "The light where no opaque triangle shows."},

    {"affine-weights", components, "Each corner's share, by areas on the screen."},
    {"object-number", label, "The instance's place in the pose."},
    {"triangle-number", label, "The triangle's place in its mesh."},
    {"samples", label, "A bit for each sample that the fragment covers."},
    {"shading-point", vector, "Where the fragment is shaded, in pixels."},
    {"weights", components, "Each corner's share, corrected for perspective."},
    {"weights-ddx", vector, "The weights' change per pixel to the right."},
    {"weights-ddy", vector, "The weights' change per pixel downwards."},
    {"to-eye", components, "V, the direction to the eye.", -1, 1},
    {"depth", logarithmic, "The distance along the camera's axis, in scene units."},
    {"position-from-eye", vector, "The point in the world, less the eye."},
    {"interpolated-normal", components, "The weighted sum of the vertex normals.", -1, 1},
    {"normal-length", near_one, "The interpolated normal's length before renormalising.", 0.7F},
    {"side", diverging, "1 on a front face, and -1 on a back face.", -1, 1},
    {"uv", repeating, "The texture coordinates."},
    {"uv-ddx", vector, "The change of uv per pixel to the right."},
    {"uv-ddy", vector, "The change of uv per pixel downwards."},
    {"vertex-color", color, "The interpolated vertex colour."},

    {"tangent-space-view", components, "V in the tangent frame.", -1, 1},
    {"relief-depth", fixed, "How far down the height map the ray lands."},
    {"parallax-shift", vector, "How far parallax moves the texture coordinates."},
    {"texture-uv", repeating, "The coordinates after the map's transform."},
    {"texels-per-pixel", logarithmic, "The pixel's width in texels of the largest level."},
    {"anisotropic-taps", count, "How many lookups are averaged."},
    {"mip-level", fitted, "Which level is read; each is half as wide as the last."},
    {"texel-upper-left", color, "The upper left of the four nearest texels, decoded."},
    {"texel-upper-left-srgb", components, "The upper left texel as sRGB bytes.", 0, 255},
    {"texel-upper-right", color, "The upper right of the four nearest texels, decoded."},
    {"texel-upper-right-srgb", components, "The upper right texel as sRGB bytes.", 0, 255},
    {"texel-lower-left", color, "The lower left of the four nearest texels, decoded."},
    {"texel-lower-left-srgb", components, "The lower left texel as sRGB bytes.", 0, 255},
    {"texel-lower-right", color, "The lower right of the four nearest texels, decoded."},
    {"texel-lower-right-srgb", components, "The lower right texel as sRGB bytes.", 0, 255},
    {"texel-weights", components, "The shares of the right and of the lower texels."},
    {"finer-level", color, "The blend of the four texels."},
    {"coarser-level", color, "The blend in the next mip level."},
    {"filtered", color, "The map's value."},

    {"base-color", color, "The material's colour, times its map and the vertex colour."},
    {"opacity", fixed, "The material's alpha, times its map and the vertex alpha."},
    {"tangent", components, "T, along rising u, in the world.", -1, 1},
    {"bitangent", components, "B, up the map, in the world.", -1, 1},
    {"map-normal", components, "The normal that the map holds.", -1, 1},
    {"normal", components, "N, the shading normal, in the world.", -1, 1},
    {"n-dot-v", fixed, "The cosine between N and V."},
    {"roughness", fixed, "Perceptual roughness."},
    {"lobe-widening", logarithmic, "What specular anti-aliasing adds to alpha squared."},
    {"alpha", fixed, "The lobe's width: roughness squared, and widened."},
    {"metallic", fixed, "1 for a metal, and 0 for a dielectric."},
    {"f0", color, "The reflectance head-on."},
    {"occlusion", fixed, "The share of indirect light that arrives."},
    {"grain", components, "The direction in which highlights stretch.", -1, 1},
    {"anisotropy", fixed, "How much highlights stretch."},

    {"ambient", color, "The constant term, times base colour and occlusion."},
    {"split-sum", components, "The lobe's albedo is F0 times the first, plus the second."},
    {"diffuse-albedo", color, "The share of even light that leaves diffusely."},
    {"specular-albedo", color, "The share of even light that leaves after one bounce."},
    {"multiscatter-albedo", color, "The share of even light that leaves after several bounces."},
    {"light-distance", fitted, "How far away the light is."},
    {"attenuation", logarithmic, "What distance, range and cone leave of the light."},
    {"shadow", fixed, "An input: 1 in the light, and 0 in its shadow."},
    {"to-light", components, "L, the direction to the light.", -1, 1},
    {"irradiance", color, "What a surface that faces the light receives."},
    {"half-vector", components, "H, halfway between L and V.", -1, 1},
    {"n-dot-l", diverging, "The cosine between N and L, before its clamp.", -1, 1},
    {"n-dot-h", diverging, "The cosine between N and H.", -1, 1},
    {"v-dot-h", fixed, "The cosine between V and H."},
    {"shininess", logarithmic, "The classic lobe's exponent."},
    {"lobe", fitted, "The classic lobe's value."},
    {"distribution", logarithmic, "D, the density of microfacets that face H."},
    {"masking", fixed, "G, the share of microfacets that is both lit and seen."},
    {"visibility", logarithmic, "G / (4 N.L N.V)."},
    {"fresnel", color, "F, the share of light that a microfacet mirrors."},
    {"multiscatter", color, "The BRDF of light that bounces between microfacets."},
    {"diffuse", color, "This light's diffuse radiance."},
    {"specular", color, "This light's specular radiance."},
    {"environment-irradiance", color, "What the environment casts on the surface."},
    {"environment-diffuse", color, "The environment's diffuse radiance."},
    {"environment-multiscatter", color, "The environment's radiance after several bounces."},
    {"reflection", components, "The direction in which the environment is read.", -1, 1},
    {"environment-prefiltered", color, "The mirrored environment, blurred by the lobe."},
    {"environment-specular", color, "The environment's specular radiance."},
    {"lightmap", color, "The baked light."},
    {"transmission", fixed, "The share of the diffuse light that passes through instead."},
    {"behind", color, "An input: the picture behind the glass, refracted and blurred."},
    {"transmittance", color, "What the volume does not absorb."},
    {"sheen-albedo", color, "The share of light that the sheen takes."},
    {"sheen-light", color, "The sheen's radiance."},
    {"clearcoat-normal", components, "The coat's own normal.", -1, 1},
    {"clearcoat-albedo", fixed, "The share of light that the coat takes."},
    {"clearcoat-light", color, "The coat's radiance."},
    {"diffuse-light", color, "The diffuse light from the face or the vertices, before the base colour."},
    {"specular-light", color, "The specular light from the face or the vertices."},
    {"total-diffuse", color, "The diffuse radiance from all sources."},
    {"total-specular", color, "The specular radiance from all sources."},
    {"emission", color, "The surface's own light."},
    {"radiance", color, "All that the fragment sends to the eye."},

    {"under", color, "The sample before a transparent fragment."},
    {"blended", color, "The sample after a transparent fragment."},
    {"glow", color, "An input: the blurred picture that bloom mixes in."},
    {"sample-linear", color, "The sample's light, premultiplied."},
    {"exposed", color, "The sample's light times the exposure."},
    {"tone-mapped", color, "The sample after the tone map."},
    {"linear", color, "The mean of the samples' light, as in a float file."},
    {"exposure", fitted, "The multiplier before the tone map."},
    {"display", color, "The mean of the tone-mapped samples."},
    {"srgb", components, "The pixel after the sRGB curve."},
    {"dither", diverging, "The noise that is added before rounding, in levels.", -1, 1},
    {"bytes", components, "The pixel, as in a PNG.", 0, 255},
};

}  // namespace

std::span<const ViewInfo> views_table() { return kViews; }

const ViewInfo& find_view(std::string_view view) {
  const std::string_view name = view.substr(0, view.find(':'));
  const auto* const found = std::ranges::find(kViews, name, &ViewInfo::name);
  if (found == std::end(kViews)) {
    std::vector<std::string_view> names;
    for (const ViewInfo& info : kViews) names.push_back(info.name);
    throw SettingError(fmt::format("view: there is no '{}'; did you mean '{}'?", printable(std::string(name)),
                                   nearest_name(name, names)));
  }
  if (name == view) return *found;

  if (found->scale == picture || name == "overdraw" || name == "tile-time") {
    throw SettingError(fmt::format("view: {} takes no number", name));
  }
  const std::string_view number = view.substr(name.size() + 1);
  if (number.empty() || number.size() > 6 || number.find_first_not_of("0123456789") != std::string_view::npos) {
    throw SettingError(fmt::format("view: expected a whole number after the colon, as in {}:1, not '{}'", name,
                                   printable(std::string(number))));
  }
  return *found;
}

}  // namespace tessera
