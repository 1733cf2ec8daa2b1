#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include <tessera/renderer/inspect/view_table.hpp>

namespace tessera {
namespace {

/// A row whose name has a K stands for one view per corner.
std::vector<ViewInfo> for_each_corner(std::initializer_list<ViewInfo> rows) {
  static std::deque<std::string> names;
  std::vector<ViewInfo> views;
  for (ViewInfo row : rows) {
    const std::string_view pattern = row.name;
    // Each of five planes can add a corner.
    const int corners = pattern.starts_with("clipped") ? 8 : pattern.find('K') != std::string_view::npos ? 3 : 1;
    for (int k = 0; k < corners; ++k) {
      row.name = names.emplace_back(join_numbered(pattern, k));
      views.push_back(row);
    }
  }
  return views;
}

}  // namespace

std::span<const ViewsOfPart> views_by_part() {
  using enum ViewScale;
  static const ViewsOfPart kTable[] = {
      {Part::drawing,
       {
           {"shaded", picture, "The picture itself."},
           {"wireframe", picture, "The edges of the visible triangles."},
           {"normal-arrows", picture, "The shading normal, as arrows."},
           {"tangent-arrows", picture, "The tangent in red, the bitangent in green and the normal in blue."},
           {"tiles", picture, "The tiles, and how many triangles each receives."},
           {"overdraw", count, "How many triangles cover the pixel, hidden or not."},
           {"tile-time", fitted, "Microseconds spent on the tile."},
       }},
      {Part::shadow_map, {{"shadow-map", fitted, "The reversed depths that a light sees: greater is nearer to it."}}},
      {Part::triangle, for_each_corner({
                           {"vertex-K-object", vector, "The vertex in its mesh, after skinning and morphing."},
                           {"vertex-K-world", vector, "The vertex in the world."},
                           {"vertex-K-view", vector, "The vertex in view space, where the camera looks along -z."},
                           {"vertex-K-gl-clip", vector, "The vertex after OpenGL's projection matrix."},
                           {"vertex-K-clip", vector, "The vertex in the engine's own clip space."},
                           {"vertex-K-screen", vector, "Pixels, and reversed depth: 1 is the near plane."},
                           {"clipped-K-screen", vector, "The corners that clipping leaves."},
                           {"area", fitted, "The triangle's area in pixels; negative if clockwise."},
                           {"depth-lift", fitted, "By how many steps the depth is moved towards the eye."},
                           {"edge-K", fitted, "The edge function at each sample; positive inside."},
                           {"screen-depth", fitted, "The reversed depth at each sample; the greatest wins."},
                       })},
      {Part::coverage,
       {
           {"mask-opacity", fixed, "The opacity that the alpha test sees."},
           {"mask-cutoff", fixed, "A lower opacity than this is cut away."},
           {"mask-spread", fixed, "Under mask-coverage: 0 where the cutoff decides, and 1 where opacity is a share."},
           {"background", color, "The light where no opaque triangle shows."},
       }},
      {Part::interpolation,
       {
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
       }},
      {Part::lookup,
       {
           {"tangent-space-view", components, "V in the tangent frame.", -1, 1},
           {"relief-depth", fixed, "How far down the height map the ray lands."},
           {"parallax-shift", vector, "How far parallax moves the texture coordinates."},
           {"texture-uv", repeating, "The coordinates after the map's transform."},
           {"texels-per-pixel", logarithmic, "The pixel's width in texels of the largest level."},
           {"anisotropic-taps", count, "How many lookups are averaged."},
           {"mip-level", fitted, "Which level is read; each is half as wide as the last."},
       }},
      {Part::texels,
       {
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
       }},
      {Part::surface,
       {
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
           {"film-thickness", fitted, "The thin film's thickness, in nanometres."},
           {"film-reflectance", color, "The share of light that the film and its base mirror to the eye."},
       }},
      {Part::lights,
       {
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
           {"relief-shadow", fixed, "The share of the light that the height map lets by."},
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
       }},
      {Part::surroundings,
       {
           {"environment-irradiance", color, "What the environment casts on the surface."},
           {"environment-diffuse", color, "The environment's diffuse radiance."},
           {"environment-multiscatter", color, "The environment's radiance after several bounces."},
           {"reflection", components, "The direction in which the environment is read.", -1, 1},
           {"environment-prefiltered", color, "The mirrored environment, blurred by the lobe."},
           {"environment-specular", color, "The environment's specular radiance."},
           {"lightmap", color, "The baked light."},
           {"diffuse-transmission", fixed, "The share of the diffuse light that comes from the far side instead."},
           {"translucent-light", color, "The radiance that shines through from there."},
           {"dispersed-iors", components, "The indices of refraction for red, green and blue.", 1, 2.5F},
           {"transmission", fixed, "The share of the diffuse light that passes through instead."},
           {"behind", color, "An input: the picture behind the glass, refracted and blurred."},
           {"transmittance", color, "What the volume does not absorb."},
           {"sheen-albedo", color, "The share of light that the sheen takes."},
           {"sheen-light", color, "The sheen's radiance."},
           {"clearcoat-normal", components, "The coat's own normal.", -1, 1},
           {"clearcoat-albedo", fixed, "The share of light that the coat takes."},
           {"clearcoat-light", color, "The coat's radiance."},
           {"path-direction", components, "Where the path's first ray goes.", -1, 1},
           {"path-objects", vector, "The object that each of its rays hits; -1 is the sky."},
           {"path-triangles", vector, "The triangles that they hit."},
           {"path-lengths", vector, "How far they go."},
           {"path-light", color, "The radiance that the path finds."},
           {"direct-light", color, "The paths' mean light straight from the sky and from glowing surfaces."},
           {"bounced-light", color, "The paths' mean light by way of other surfaces."},
           {"radiosity-shares", components, "How much the normal takes of each of the three baked directions."},
           {"baked-light", color, "What a white matte surface would send out, as baked."},
       }},
      {Part::radiance,
       {
           {"diffuse-light", color, "The diffuse light from the face or the vertices, before the base colour."},
           {"specular-light", color, "The specular light from the face or the vertices."},
           {"total-diffuse", color, "The diffuse radiance from all sources but paths."},
           {"total-specular", color, "The specular radiance from all sources but paths."},
           {"emission", color, "The surface's own light, less what a clear coat holds back."},
           {"radiance", color, "All that the fragment sends to the eye."},
       }},
      {Part::sample,
       {
           {"under", color, "The sample before a transparent fragment."},
           {"layer", color, "That fragment's radiance and opacity."},
           {"blended", color, "The sample after a transparent fragment."},
           {"history", color, "An input: the earlier frames, where this surface then was."},
           {"history-share", fixed, "Their share of the sample."},
           {"glow", color, "An input: the blurred picture that bloom mixes in."},
           {"sample-linear", color, "The sample's light, premultiplied."},
           {"exposed", color, "The sample's light times the exposure."},
           {"tone-mapped", color, "The sample after the tone map."},
       }},
      {Part::pixel,
       {
           {"linear", color, "The mean of the samples' light, as in a float file."},
           {"exposure", fitted, "The multiplier before the tone map."},
           {"display", color, "The mean of the tone-mapped samples."},
           {"srgb", components, "The pixel after the sRGB curve."},
           {"dither", diverging, "The noise that is added before rounding, in levels.", -1, 1},
           {"bytes", components, "The pixel, as in a PNG.", 0, 255},
       }},
  };
  return kTable;
}

Part part_of(std::string_view name) {
  for (const auto& [part, views] : views_by_part()) {
    if (std::ranges::find(views, name, &ViewInfo::name) != views.end()) return part;
  }
  return Part::surroundings;
}

PickedView split_view(std::string_view view) {
  const std::string_view name = view.substr(0, view.find(':'));
  return {name, name == view ? -1 : std::stoi(std::string(view.substr(name.size() + 1)))};
}

NumberedName split_numbered(std::string_view name) {
  NumberedName parts = {std::string(name), 0};
  const std::size_t digit = name.find_first_of("0123456789");
  if (digit != std::string_view::npos) {
    parts.k = name[digit] - '0';
    parts.pattern[digit] = 'K';
  }
  return parts;
}

std::string join_numbered(std::string_view pattern, int k) {
  const std::size_t place = pattern.find('K');
  if (place == std::string_view::npos) return std::string(pattern);
  return fmt::format("{}{}{}", pattern.substr(0, place), k, pattern.substr(place + 1));
}

Float4 view_pixel(std::span<const double> numbers) {
  const auto channel = [&](std::size_t c) {
    return numbers.size() == 1 || c < numbers.size() ? static_cast<float>(numbers[c % numbers.size()]) : 0;
  };
  return {channel(0), channel(1), channel(2), 1};
}

}  // namespace tessera
