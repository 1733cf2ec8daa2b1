// The steps from a fragment to its bytes, and how each is usually got wrong.

#include <algorithm>
#include <cmath>

#include "common/exercises/step_binding.hpp"

namespace tessera::textbook {
namespace {

using app::bind_step;

constexpr const char* kRoughnessForAlpha = "The roughness is used as alpha. Alpha is its square.";

std::vector<app::Exercise> steps_to_bytes() {
  return {
      bind_step<&Steps::bilinear>(
          "bilinear",
          {{"The fractions are swapped: x mixes left and right, and y mixes top and bottom.",
            [](vec4 a, vec4 b, vec4 c, vec4 d, vec2 t) {
              return bilinear(a, b, c, d, {t.y, t.x});
            }},
           {"The weights are the wrong way round. At a fraction of 0, the top left texel has all the weight.",
            [](vec4 a, vec4 b, vec4 c, vec4 d, vec2 t) { return bilinear(a, b, c, d, 1.0F - t); }},
           {"This is the plain mean of the four texels, which still gives blocks.",
            [](vec4 a, vec4 b, vec4 c, vec4 d, vec2 /*t*/) { return (a + b + c + d) / 4.0F; }}}),
      bind_step<&Steps::mip_level>(
          "mip_level",
          {{"The level goes below 0 where the texture is magnified, but there is no such level.",
            [](vec2 dx, vec2 dy, vec2 size) { return std::log2(std::max(length(dx * size), length(dy * size))); }},
           {"It takes the pixel's shorter side, so the texture still flickers along the longer one.",
            [](vec2 dx, vec2 dy, vec2 size) { return std::min(mip_level(dx, dx, size), mip_level(dy, dy, size)); }},
           {"The logarithm is the natural one. Each level halves the texture, so its base is 2.",
            [](vec2 dx, vec2 dy, vec2 size) { return mip_level(dx, dy, size) * std::log(2.0F); }},
           {"The level is twice too high, as if the length were still squared.",
            [](vec2 dx, vec2 dy, vec2 size) { return 2 * mip_level(dx, dy, size); }},
           {"Both u and v are scaled by the width, but this texture is not square.",
            [](vec2 dx, vec2 dy, vec2 size) { return mip_level(dx, dy, vec2(size.x)); }}}),
      bind_step<&Steps::renormalize>(
          "renormalize",
          {{"The normal is not normalised, so it is too short between the corners.",
            [](vec3 normal, bool front) { return front ? normal : -normal; }},
           {"The normal is not turned round on a back face.",
            [](vec3 normal, bool /*front*/) { return normalize(normal); }},
           {"It divides by the squared length. The square root is missing.",
            [](vec3 normal, bool front) { return (front ? normal : -normal) / dot(normal, normal); }},
           {"It divides by 3. In GLM, v.length() counts the components, and length(v) measures the vector.",
            [](vec3 normal, bool front) { return (front ? normal : -normal) / 3.0F; }}}),
      bind_step<&Steps::apply_normal_map>(
          "apply_normal_map",
          {{"The tangent's sign is ignored, so bumps turn into dents where the texture is mirrored.",
            [](vec3 texel, vec3 normal, vec4 tangent) {
              return apply_normal_map(texel, normal, vec4(vec3(tangent), 1));
            }},
           {"The bitangent points the wrong way, as if the green channel were flipped. It is normal x tangent.",
            [](vec3 texel, vec3 normal, vec4 tangent) {
              return apply_normal_map(texel, normal, tangent * vec4(1, 1, 1, -1));
            }},
           {"The texel is used as it is stored. It must first be stretched from 0..1 to -1..1.",
            [](vec3 texel, vec3 normal, vec4 tangent) {
              return apply_normal_map((texel + 1.0F) / 2.0F, normal, tangent);
            }}}),
      bind_step<&Steps::lambert>(
          "lambert", {{"A pi is lost: without the division, the surface sends out pi times the light that it gets.",
                       [](vec3 N, vec3 L) { return lambert(N, L) * kPi; }},
                      {"The cosine is not clamped, so a light behind the surface takes light away.",
                       [](vec3 N, vec3 L) { return dot(N, L) / kPi; }},
                      {"The cosine's sign is dropped, so a light behind the surface shines through it.",
                       [](vec3 N, vec3 L) { return std::abs(dot(N, L)) / kPi; }},
                      {"L is turned round, but it already points towards the light.",
                       [](vec3 N, vec3 L) { return lambert(N, -L); }}}),
      bind_step<&Steps::blinn_phong>(
          "blinn_phong", {{"The factor in front is missing, so the highlight loses energy as it narrows.",
                           [](vec3 N, vec3 L, vec3 V, float s) { return blinn_phong(N, L, V, s) * 8 * kPi / (s + 2); }},
                          {"A pi is lost: the factor in front is divided by 8 pi.",
                           [](vec3 N, vec3 L, vec3 V, float s) { return blinn_phong(N, L, V, s) * kPi; }},
                          {"H is the mean of L and V, which is too short. Normalise it.",
                           [](vec3 N, vec3 L, vec3 V, float s) {
                             return (s + 2) / (8 * kPi) * std::pow(std::max(dot(N, L + V) / 2, 0.0F), s);
                           }},
                          {"This is Phong's lobe, around the mirrored light. Blinn's compares N with the half vector.",
                           [](vec3 N, vec3 L, vec3 V, float s) {
                             return (s + 2) / (8 * kPi) * std::pow(std::max(dot(reflect(-L, N), V), 0.0F), s);
                           }}}),
      bind_step<&Steps::ggx_distribution>(
          "ggx_distribution",
          {{kRoughnessForAlpha, [](float NoH, float r) { return ggx_distribution(NoH, std::sqrt(r)); }},
           {"The roughness is squared once too often. Alpha is roughness^2, so alpha^2 is roughness^4.",
            [](float NoH, float r) { return ggx_distribution(NoH, r * r); }},
           {"A pi is lost from the denominator.", [](float NoH, float r) { return ggx_distribution(NoH, r) * kPi; }},
           {"NoH is not squared.", [](float NoH, float r) { return ggx_distribution(std::sqrt(NoH), r); }},
           {"The bracket in the denominator is not squared.",
            [](float NoH, float r) { return std::sqrt(ggx_distribution(NoH, r) / kPi) * r * r; }}}),
      bind_step<&Steps::smith_masking>(
          "smith_masking",
          {{kRoughnessForAlpha, [](float NoL, float NoV, float r) { return smith_masking(NoL, NoV, std::sqrt(r)); }},
           {"This is the separable form, a product of two terms. The correlated one has both lambdas in one "
            "denominator.",
            [](float NoL, float NoV, float r) { return smith_masking(NoL, 1, r) * smith_masking(1, NoV, r); }},
           {"This is the visibility, G / (4 NoL NoV). The renderer divides by that later.",
            [](float NoL, float NoV, float r) { return smith_masking(NoL, NoV, r) / (4 * NoL * NoV); }}}),
      bind_step<&Steps::schlick_fresnel>(
          "schlick_fresnel",
          {{"The power is of the cosine. It should be of 1 minus the cosine, which grows towards a grazing angle.",
            [](vec3 f0, float VoH) { return schlick_fresnel(f0, 1 - VoH); }},
           {"The factor 1 - f0 is missing, so more than all of the light is mirrored at a grazing angle.",
            [](vec3 f0, float VoH) { return f0 + std::pow(1 - VoH, 5.0F); }},
           {"This is 1 - VoH^5. The power is of the whole bracket.",
            [](vec3 f0, float VoH) { return f0 + (1.0F - f0) * (1 - std::pow(VoH, 5.0F)); }}}),
      bind_step<&Steps::cook_torrance>(
          "cook_torrance",
          {{"The denominator is missing.",
            [](float D, float G, vec3 F, float /*NoL*/, float /*NoV*/) { return D * G * F; }},
           {"The denominator has pi, as in the paper of 1982. With a normalised D it is 4.",
            [](float D, float G, vec3 F, float NoL, float NoV) { return D * G * F / (kPi * NoL * NoV); }},
           {"The denominator lacks its brackets, so the cosines multiply.",
            [](float D, float G, vec3 F, float NoL, float NoV) { return D * G * F / 4.0F * NoL * NoV; }},
           {"A guard of 0.0001 in the denominator darkens grazing angles. Neither cosine is 0, so leave it out.",
            [](float D, float G, vec3 F, float NoL, float NoV) { return D * G * F / (4 * NoL * NoV + 0.0001F); }}}),
      bind_step<&Steps::is_lit>("is_lit",
                                {{"The bias is not used, so surfaces shadow themselves: shadow acne.",
                                  [](float depth, float stored, float /*bias*/) { return is_lit(depth, stored, 0); }},
                                 {"The bias has the wrong sign. It should bring the point nearer to the light.",
                                  [](float depth, float stored, float bias) { return is_lit(depth, stored, -bias); }},
                                 {"Light and shadow are swapped.",
                                  [](float depth, float stored, float bias) { return !is_lit(depth, stored, bias); }}}),
      bind_step<&Steps::blend>("blend",
                               {{"Alpha is taken for transparency. It is the opacity, so 1 hides what is behind.",
                                 [](vec3 color, float alpha, vec3 behind) { return blend(color, 1 - alpha, behind); }},
                                {"The colour is taken to be premultiplied, but it still needs its alpha.",
                                 [](vec3 color, float alpha, vec3 behind) { return color + behind * (1 - alpha); }},
                                {"What lies behind is not dimmed, so the surface only adds light.",
                                 [](vec3 color, float alpha, vec3 behind) { return color * alpha + behind; }}}),
      bind_step<&Steps::reinhard>(
          "reinhard",
          {{"The exposure is not used.", [](vec3 radiance, float /*exposure*/) { return reinhard(radiance, 1); }},
           {"The exposure comes after the curve, which pushes highlights past 1 again.",
            [](vec3 radiance, float exposure) { return reinhard(radiance, 1) * exposure; }}}),
      bind_step<&Steps::encode_srgb>(
          "encode_srgb",
          {{"This is a plain gamma of 2.2, which is close to sRGB but too bright near black.",
            [](float x) { return std::pow(x, 1 / 2.2F); }},
           {"The straight piece near black is missing, so the darkest values go below 0.",
            [](float x) { return 1.055F * std::pow(x, 1 / 2.4F) - 0.055F; }},
           {"The straight piece ends at 0.04045, which is its end in encoded values. In linear ones it is 0.0031308.",
            [](float x) { return x <= 0.04045F ? 12.92F * x : encode_srgb(x); }},
           {"This decodes sRGB. Encoding goes the other way, and brightens the middle shades.",
            [](float x) { return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F); }}}),
  };
}

}  // namespace
}  // namespace tessera::textbook

std::vector<tessera::app::Exercise> tessera::app::shading_steps() { return textbook::steps_to_bytes(); }
