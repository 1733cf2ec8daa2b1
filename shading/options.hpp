#pragma once

#include <cstdint>

namespace tessera {

// In each enumeration the first value is the default, and the physically right one where there is one.

enum class ShadingRate : std::uint8_t { phong, gouraud, flat };
enum class Brdf : std::uint8_t {
  automatic,
  unlit,
  lambert,
  oren_nayar,
  phong,
  blinn_phong,
  hybrid,
  ggx,
  burley,
  ashikhmin_shirley
};
enum class Distribution : std::uint8_t { ggx, beckmann, blinn, off };
enum class Masking : std::uint8_t { correlated, separable, schlick_ggx, off };
enum class Fresnel : std::uint8_t { schlick, exact, off };
enum class FresnelAngle : std::uint8_t { half_vector, normal };
enum class RoughnessRemap : std::uint8_t { squared, none, squared_twice };
enum class ColorSpace : std::uint8_t { linear, srgb };
enum class LostPi : std::uint8_t { none, specular, environment };
enum class EnvironmentMethod : std::uint8_t { split_sum, reference };
enum class TangentFrame : std::uint8_t { mikktspace, gram_schmidt };
enum class NormalSpace : std::uint8_t { tangent, object };
enum class NormalGreen : std::uint8_t { up, down };
enum class Relief : std::uint8_t {
  bump,
  parallax,
  parallax_limited,
  parallax_occlusion,
  off,
  relief_mapping,
  displacement
};
enum class Filter : std::uint8_t { automatic, nearest, bilinear, trilinear, anisotropic };
enum class Compression : std::uint8_t { none, bc1, bc5, eac, astc };
enum class ToneMap : std::uint8_t { neutral, none, reinhard, aces, aces_hill };
enum class ToneMapOrder : std::uint8_t { before_encoding, after_encoding };

/// From textures and interpolated values to a surface.
struct SurfaceOptions {
  bool renormalize = true;
  bool specular_aa = true;
  float normal_strength = 1;
  NormalGreen normal_green = NormalGreen::up;
  NormalSpace normal_space = NormalSpace::tangent;
  TangentFrame tangent_frame = TangentFrame::mikktspace;
  bool tangent_sign = true;
  Relief relief = Relief::bump;
  RoughnessRemap roughness_remap = RoughnessRemap::squared;
  bool metal_diffuse = false;                ///< Mistake: metals keep their diffuse colour.
  ColorSpace f0_space = ColorSpace::linear;  ///< Mistake: F0 is an sRGB-encoded number.
  bool mask_coverage = false;

  bool operator==(const SurfaceOptions&) const = default;
};

/// From a surface and lights to radiance.
struct BrdfOptions {
  Distribution distribution = Distribution::ggx;
  Masking masking = Masking::correlated;
  Fresnel fresnel = Fresnel::schlick;
  FresnelAngle fresnel_angle = FresnelAngle::half_vector;
  bool denominator = true;      ///< Divide by 4 N.L N.V.
  bool multiscatter = true;     ///< Off is the textbook model: one bounce, and diffuse times 1 - F.
  bool normalize_lobe = true;   ///< Off leaves the Phong and Blinn-Phong lobes bare, with a peak of 1.
  bool clamp_cosine = true;     ///< Off lets lights behind the surface subtract.
  bool clamp_lobe = true;       ///< Off raises a negative cosine to the specular power, as if that were even.
  bool clamp_backlight = true;  ///< Off lets the highlight leak onto the unlit side.
  bool occlude_direct = false;  ///< Mistake: ambient occlusion dims punctual lights too.
  LostPi lost_pi = LostPi::none;
  EnvironmentMethod environment_method = EnvironmentMethod::split_sum;
  bool anisotropic_multiscatter = false;  ///< Off makes up only for what a round lobe would lose.

  bool operator==(const BrdfOptions&) const = default;
};

/// From radiance to bytes.
struct DisplayOptions {
  float exposure = 1;
  ToneMap tonemap = ToneMap::neutral;
  ToneMapOrder tonemap_order = ToneMapOrder::before_encoding;
  /// Mistake: `srgb` neither decodes colours nor encodes the result.
  ColorSpace lighting_space = ColorSpace::linear;
  bool dither = true;

  bool operator==(const DisplayOptions&) const = default;
};

}  // namespace tessera
