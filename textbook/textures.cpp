// Reading a texture without jagged steps up close, and without flicker far away (Williams 1983).

#include <algorithm>
#include <cmath>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// Between the centres of four texels. `fraction` runs from the top left one, at (0, 0), to (1, 1).
vec4 bilinear(vec4 top_left, vec4 top_right, vec4 bottom_left, vec4 bottom_right, vec2 fraction) {
  return mix(mix(top_left, top_right, fraction.x), mix(bottom_left, bottom_right, fraction.x), fraction.y);
}

/// The level whose texels are as large as the pixel. Each level doubles them.
float mip_level(vec2 uv_dx, vec2 uv_dy, vec2 size) {
  const float texels_per_pixel = std::max(length(uv_dx * size), length(uv_dy * size));
  return std::log2(std::max(texels_per_pixel, 1.0F));
}

namespace {

constexpr float kWhite = 65535;

/// The texel that stands in for one outside the image.
int wrap(float texel, int size, Wrap mode) {
  const auto last = static_cast<float>(size - 1);
  if (mode == Wrap::repeat) texel = glm::mod(texel, last + 1);
  if (mode == Wrap::mirror) texel = last + 0.5F - std::abs(glm::mod(texel, 2 * last + 2) - last - 0.5F);
  return static_cast<int>(std::fmin(std::fmax(texel, 0.0F), last));
}

vec4 texel_at(const Image<glm::u16vec4>& image, const Sampler& sampler, vec2 at) {
  return vec4(image.at(wrap(at.x, image.width, sampler.wrap_u), wrap(at.y, image.height, sampler.wrap_v))) / kWhite;
}

vec4 sample_level(const Steps& steps, const Image<glm::u16vec4>& image, const Sampler& sampler, vec2 uv) {
  const vec2 at = uv * vec2(image.width, image.height) - 0.5F;  // A texel's centre is half a texel in.
  const vec2 first = floor(at);
  return steps.bilinear(texel_at(image, sampler, first), texel_at(image, sampler, first + vec2(1, 0)),
                        texel_at(image, sampler, first + vec2(0, 1)), texel_at(image, sampler, first + vec2(1, 1)),
                        at - first);
}

}  // namespace

/// Colours are decoded first, because only linear light can be averaged.
MipChain make_mip_chain(const TextureImage& image, bool is_srgb) {
  MipChain levels = {{image.width, image.height}};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (int channel = 0; channel < 4; ++channel) {
        const float stored = static_cast<float>(image.value(x, y, channel)) / kWhite;
        const float linear = is_srgb && channel < 3 ? decode_srgb(stored) : stored;
        levels[0].at(x, y)[channel] = static_cast<std::uint16_t>(std::lround(linear * kWhite));
      }
    }
  }
  while (levels.back().pixels.size() > 1) {
    Image<glm::u16vec4> half(std::max(levels.back().width / 2, 1), std::max(levels.back().height / 2, 1));
    for (int y = 0; y < half.height; ++y) {
      for (int x = 0; x < half.width; ++x) {
        // The centre of each new texel lies between four old ones.
        const vec2 uv = (vec2(x, y) + 0.5F) / vec2(half.width, half.height);
        half.at(x, y) = round(sample_level({}, levels.back(), {Wrap::clamp, Wrap::clamp}, uv) * kWhite);
      }
    }
    levels.push_back(std::move(half));
  }
  return levels;
}

/// White where the material has no such map.
vec4 sample(const Frame& frame, const Object& object, Map map, const Fragment& fragment) {
  if (!object.material.has(map)) return vec4(1);
  const MipChain& levels = *object.textures.at(static_cast<std::size_t>(map));
  const Sampler& sampler = object.material.map(map).sampler;
  const auto& [u, v] = object.material.map(map).transform;
  const glm::mat3x2 transform(u[0], v[0], u[1], v[1], u[2], v[2]);
  const vec2 uv = transform * vec3(fragment.point.uv, 1);
  const vec2 size(levels[0].width, levels[0].height);

  if (frame.options.filter == Filter::nearest) return texel_at(levels[0], sampler, floor(uv * size));
  if (frame.options.filter == Filter::bilinear) return sample_level(frame.steps, levels[0], sampler, uv);

  // Trilinear: a mix of the two levels around the right one.
  const float ideal =
      frame.steps.mip_level(transform * vec3(fragment.uv_dx, 0), transform * vec3(fragment.uv_dy, 0), size);
  const float level = std::fmin(std::fmax(ideal, 0.0F), static_cast<float>(levels.size() - 1));
  return mix(sample_level(frame.steps, levels[static_cast<std::size_t>(std::floor(level))], sampler, uv),
             sample_level(frame.steps, levels[static_cast<std::size_t>(std::ceil(level))], sampler, uv),
             glm::fract(level));
}

}  // namespace tessera::textbook
