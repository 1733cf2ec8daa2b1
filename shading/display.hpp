#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/shading/options.hpp>
#include <tessera/shading/srgb.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
F reinhard(F x) {
  return x / (1.0F + x);
}

/// Narkowicz's 2015 fit to the ACES curve, channel by channel.
template <Lanes F>
F aces_narkowicz(F x) {
  return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
}

/// Stephen Hill's fit to ACES, in its wider primaries, with the exposure that three.js gives it.
template <Lanes F>
Vec3<F> aces_hill(const Vec3<F>& color) {
  const auto row = [](const Vec3<F>& c, float r, float g, float b) { return dot(c, Vec3<F>{r, g, b}); };
  const Vec3<F> exposed = color * (1 / 0.6F);
  const Vec3<F> wide = {row(exposed, 0.59719F, 0.35458F, 0.04823F), row(exposed, 0.07600F, 0.90834F, 0.01566F),
                        row(exposed, 0.02840F, 0.13383F, 0.83777F)};
  const Vec3<F> c = each(
      wide, [](F x) { return (x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.4329510F) + 0.238081F); });
  return {row(c, 1.60475F, -0.53108F, -0.07367F), row(c, -0.10208F, 1.10813F, -0.00605F),
          row(c, -0.00327F, -0.07276F, 1.07602F)};
}

/// Khronos PBR Neutral. It subtracts the 4% that a dielectric mirrors (less near black), and compresses highlights.
/// A lit dielectric so shows about its base colour, but a dark colour alone gets darker: 0.05 becomes 0.016.
template <Lanes F>
Vec3<F> pbr_neutral(const Vec3<F>& color) {
  const F least = min_component(color);
  const Vec3<F> c = color - splat<F>(select(least < 0.08F, least - 6.25F * square(least), F(0.04F)));
  const F peak = max_component(c);
  const Mask<F> bright = peak > 0.76F;
  if (!any(bright)) return c;
  const F new_peak = 1.0F - 0.0576F / (peak - 0.52F);
  const F saturation = 1.0F / (0.15F * (peak - new_peak) + 1.0F);
  return select(bright, lerp(splat<F>(new_peak), c * (new_peak / peak), saturation), c);
}

/// From radiance to what a display can show, still in linear light.
template <Lanes F>
Vec3<F> tone_map(const Vec3<F>& color, ToneMap curve) {
  // The upper bound keeps the curves' squares finite.
  Vec3<F> c = each(color, [](F x) { return clamp(x, 0.0F, 1e9F); });
  if (curve == ToneMap::neutral) c = pbr_neutral(c);
  if (curve == ToneMap::reinhard) c = each(c, reinhard<F>);
  if (curve == ToneMap::aces) c = each(c, aces_narkowicz<F>);
  if (curve == ToneMap::aces_hill) c = aces_hill(c);
  return each(c, saturate<F>);
}

// The rest is internal.

/// The sRGB curve continued above 1, which only the mistake of encoding first needs.
template <Lanes F>
[[gnu::noinline]] F encode_srgb_unbounded(F x) {
  return select(x > 1.0F, srgb_curve(x), encode_srgb(saturate(x)));
}

template <Lanes F, Probe P>
Vec3<F> expose_and_tone_map(const Vec3<F>& radiance, const DisplayOptions& options, P probe) {
  Vec3<F> exposed = radiance * options.exposure;
  if (options.tonemap_order == ToneMapOrder::after_encoding) exposed = each(exposed, encode_srgb_unbounded<F>);
  const Vec3<F> mapped = tone_map(exposed, options.tonemap);
  probe.note("exposed", exposed);
  probe.note("tone-mapped", mapped);
  return mapped;
}

/// Evenly spread within +-0.49 of a level, so it removes banding but never moves black or white. It is the R2 sequence
/// (Roberts 2018) in 16 bits.
template <Lanes F>
F dither(const Vec2<Int<F>>& pixel) {
  return (to_float((pixel.x * 49471 + pixel.y * 37345) & 0xFFFF) - 32767.5F) * (0.98F / 65536);
}

/// From tone-mapped light to levels between 0 and 255, before rounding.
template <Lanes F>
Vec3<F> encode_levels(const Vec3<F>& color, const DisplayOptions& options) {
  const bool is_linear =
      options.lighting_space == ColorSpace::linear && options.tonemap_order == ToneMapOrder::before_encoding;
  return (is_linear ? each(color, encode_srgb<F>) : color) * 255.0F;
}

/// R, G, B and A, from the lowest byte up.
template <Lanes F>
Int<F> quantize(const Vec3<F>& levels, F noise, F alpha) {
  const F rounding = noise + 0.5F;
  return to_int(levels.x + rounding) | to_int(levels.y + rounding) << 8 | to_int(levels.z + rounding) << 16 |
         to_int(alpha * 255.0F + 0.5F) << 24;
}

}  // namespace tessera::inline TESSERA_ISA
