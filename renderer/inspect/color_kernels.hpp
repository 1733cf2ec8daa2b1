#pragma once

// From a view's numbers to its colours. A whole picture goes through here, so it runs on lanes.

#include <cstdint>

#include <tessera/core/exact_math.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/renderer/views.hpp>
#include <tessera/shading/srgb.hpp>

namespace tessera {

/// A scale with its ends, which on a logarithmic one are logarithms.
struct ScaleRange {
  ViewScale kind;
  float low, high;
};

struct ColorKernels {
  /// Colours the pixels that have a value, and leaves the others undefined. It does not take ViewScale::label.
  void (*paint)(ScaleRange scale, const Float4* values, int count, Vec4<std::uint8_t>* colors);
};

inline namespace TESSERA_ISA {

template <Lanes F>
F octave_of(F value) {
  return log2(max(value, 1e-30F));
}

/// How far along its scale a value lies.
template <Lanes F>
F share_of_scale(const ScaleRange& scale, F value) {
  if (scale.kind == ViewScale::color) return encode_srgb(saturate(value));
  if (scale.kind == ViewScale::repeating) return value - floor(value);
  const F place = scale.kind == ViewScale::logarithmic ? octave_of(value) : value;
  const F share = (place - scale.low) / (scale.high - scale.low);
  // A unit vector's shortening grows with the square of an angle, so its root spreads the angles evenly.
  return scale.kind == ViewScale::near_one ? 1.0F - sqrt(saturate(1.0F - share)) : share;
}

template <Lanes F, int kStops>
Vec3<F> along_ramp(const Float3 (&stops)[kStops], F share) {
  const F place = saturate(share) * float{kStops - 1};
  const F stop = min(floor(place), float{kStops - 2});
  Vec3<F> from = broadcast<F>(stops[0]);
  Vec3<F> to = broadcast<F>(stops[1]);
  for (int next = 1; next + 1 < kStops; ++next) {
    const Mask<F> is_here = stop == to_float(next);
    from = select(is_here, broadcast<F>(stops[next]), from);
    to = select(is_here, broadcast<F>(stops[next + 1]), to);
  }
  return lerp(from, to, place - stop);
}

template <Lanes F>
Vec3<F> color_on_scale(const ScaleRange& scale, const Vec3<F>& value) {
  // Lightness rises all the way, so the order survives colour blindness and a grey print.
  static constexpr Float3 kRamp[] = {{0.11F, 0.04F, 0.30F}, {0.22F, 0.24F, 0.62F}, {0.12F, 0.49F, 0.66F},
                                     {0.14F, 0.69F, 0.53F}, {0.57F, 0.84F, 0.29F}, {1.00F, 0.94F, 0.35F}};
  static constexpr Float3 kDivergingRamp[] = {{0.08F, 0.20F, 0.55F},
                                              {0.40F, 0.62F, 0.85F},
                                              {0.97F, 0.97F, 0.96F},
                                              {0.95F, 0.55F, 0.35F},
                                              {0.62F, 0.07F, 0.12F}};
  switch (scale.kind) {
    case ViewScale::color:
    case ViewScale::components:
    case ViewScale::vector:
    case ViewScale::repeating: return each(value, [&](F number) { return share_of_scale(scale, number); });
    case ViewScale::diverging: return along_ramp(kDivergingRamp, share_of_scale(scale, value.x));
    default: return along_ramp(kRamp, share_of_scale(scale, value.x));
  }
}

/// R, G, B and an opaque A, from the lowest byte up.
template <Lanes F>
Int<F> opaque_bytes(const Vec3<F>& color) {
  const auto byte = [](F share) { return to_int(saturate(share) * 255.0F + 0.5F); };
  return byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16 | ~0xFFFFFF;
}

template <Lanes F>
TESSERA_STAGE void paint_values(const ScaleRange scale, const Float4* values, int count, Vec4<std::uint8_t>* colors) {
  int i = 0;
  for (; i + kLanes<F> <= count; i += kLanes<F>) {
    const Vec4<F> value = from_bits<F>(load_records<F>(values + i));
    if (all(value.w == 0.0F)) continue;
    const LaneArray<F> bytes(opaque_bytes(color_on_scale(scale, xyz(value))));
    builtin::copy_bytes(colors + i, bytes.lane, sizeof(std::int32_t) * kLanes<F>);
  }
  if constexpr (kLanes<F> != 1) paint_values<float>(scale, values + i, count - i, colors + i);
}

}  // namespace TESSERA_ISA
}  // namespace tessera
