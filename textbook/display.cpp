// From light, which has no upper limit, to the bytes of a picture.

#include <algorithm>
#include <cmath>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// The "over" operator (Porter and Duff 1984). It mixes light, so it comes before the tone map and sRGB.
vec3 blend(vec3 color, float alpha, vec3 behind) { return color * alpha + behind * (1 - alpha); }

/// The simplest tone map: it leaves dim light almost alone, and never quite reaches 1 (Reinhard et al. 2002).
vec3 reinhard(vec3 radiance, float exposure) {
  const vec3 exposed = radiance * exposure;
  return exposed / (1.0F + exposed);
}

/// The eye tells dark shades apart best, so sRGB spends most of its 256 levels on them.
float encode_srgb(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float decode_srgb(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

namespace {

/// Khronos PBR Neutral. It takes away the 4% that a non-metal mirrors, and squeezes only what is brighter than 0.76.
vec3 pbr_neutral(vec3 color) {
  const float least = std::min({color.r, color.g, color.b});
  color -= least < 0.08F ? least - 6.25F * least * least : 0.04F;
  const float peak = largest(color);
  if (peak <= 0.76F) return color;
  const float new_peak = 1 - 0.0576F / (peak - 0.52F);
  return mix(vec3(new_peak), color * new_peak / peak, 1 / (0.15F * (peak - new_peak) + 1));
}

vec3 tone_map(const Frame& frame, vec3 radiance) {
  const Options& options = frame.options;
  if (options.tonemap == ToneMap::reinhard) return frame.steps.reinhard(radiance, options.exposure);
  if (options.tonemap == ToneMap::neutral) return pbr_neutral(radiance * options.exposure);
  return radiance * options.exposure;
}

/// Unlike std::clamp, this turns a NaN into 0.
float within_0_and_1(float x) { return std::fmin(std::fmax(x, 0.0F), 1.0F); }

std::uint8_t to_byte(const Steps& steps, float linear) {
  return static_cast<std::uint8_t>(std::lround(255 * within_0_and_1(steps.encode_srgb(within_0_and_1(linear)))));
}

}  // namespace

ByteImage develop(const Frame& frame, const Image<vec3>& radiance) {
  const Steps& steps = frame.steps;
  ByteImage bytes(radiance.width, radiance.height);
  for (int y = 0; y < bytes.height; ++y) {
    for (int x = 0; x < bytes.width; ++x) {
      steps.on_pixel({x, y});
      const vec3 color = tone_map(frame, radiance.at(x, y));
      bytes.at(x, y) = {to_byte(steps, color.r), to_byte(steps, color.g), to_byte(steps, color.b), 255};
    }
  }
  return bytes;
}

}  // namespace tessera::textbook
