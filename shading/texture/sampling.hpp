#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/shading/inputs/batch.hpp>

namespace tessera::inline TESSERA_ISA {

/// Filter weights and mip levels are fixed-point numbers with this many bits after the point.
inline constexpr int kWeightBits = 15;
inline constexpr int kWeightOne = 1 << kWeightBits;

template <Lanes F>
UvPoint<F> transform_uv(const UvPoint<F>& point, const TextureGroup& group) {
  if (!group.transformed) return point;
  const float* u = group.transform.u_row;
  const float* v = group.transform.v_row;
  const auto linear = [&](const Vec2<F>& p) { return Vec2<F>{p.x * u[0] + p.y * u[1], p.x * v[0] + p.y * v[1]}; };
  return {linear(point.uv) + Vec2<F>{u[2], v[2]}, linear(point.ddx), linear(point.ddy)};
}

/// Brings a coordinate into [0, 1].
template <Lanes F>
F wrap(F u, Wrap mode) {
  if (mode == Wrap::repeat) u = u - floor(u);
  if (mode == Wrap::mirror) u = abs(u - 2.0F * floor(u * 0.5F + 0.5F));
  return saturate(u);
}

/// The squared length of a step in uv, in texels of the largest level.
template <Lanes F>
F texels_squared(const Vec2<F>& step, const TextureGroup& group) {
  return square(step.x * group.levels[0].width) + square(step.y * group.levels[0].height);
}

/// log2 of a pixel's width in texels. A float's bits are its logarithm, here to within 0.043 of a level.
template <Lanes F>
Int<F> level_of_detail(F width_squared) {
  return (to_bits(max(width_squared, 0.25F)) - to_bits(1.0F)) >> (24 - kWeightBits);
}

/// Where the lookups of a batch fall: in two mip levels, the 2x2 texels around each point.
struct Footprints {
  using Words = std::int32_t[kBatchSize];
  struct Level {
    alignas(64) Words corner;        ///< The upper left texel.
    alignas(64) Words across, down;  ///< Weights, twice in each word.
  };
  Level levels[2];
  alignas(64) Words coarser;  ///< The weight of the second level.
};

template <Lanes F>
void place_texels(const Vec2<F>& uv, const Sampler& sampler, Int<F> detail, const Vec4<Int<F>>& level,
                  Footprints::Level& out, int i) {
  // Texel centres are at halves, and the border adds one.
  Vec2<F> at = {uv.x * from_bits(level.x) + 0.5F, uv.y * from_bits(level.y) + 0.5F};
  if (!sampler.minify_linear || !sampler.magnify_linear) {
    const Mask<F> linear =
        select(detail > 0, Int<F>(int{sampler.minify_linear}), Int<F>(int{sampler.magnify_linear})) > 0;
    const auto nearest = [](F x, F size) { return min(floor(x + 0.5F), size); };
    at = select(linear, at, Vec2<F>{nearest(at.x, from_bits(level.x)), nearest(at.y, from_bits(level.y))});
  }
  const Int<F> x = to_int(at.x * float{kWeightOne});
  const Int<F> y = to_int(at.y * float{kWeightOne});
  const Int<F> strip = x >> (kWeightBits + kTexelStripBits);
  const Int<F> column = (x >> kWeightBits) & (kTexelStripWidth - 1);
  const auto weight_pair = [](Int<F> fixed) { return (fixed & (kWeightOne - 1)) | (fixed & (kWeightOne - 1)) << 16; };
  store(out.corner + i, level.w + strip * level.z + (y >> kWeightBits) * kTexelRowPitch + column);
  store(out.across + i, weight_pair(x));
  store(out.down + i, weight_pair(y));
}

template <Lanes F, Probe P>
void place_lookup(const TextureGroup& group, const Vec2<F>& point, Int<F> detail, Footprints& out, int i, P probe) {
  const Sampler sampler = group.sampler;
  const Vec2<F> uv = {wrap(point.x, sampler.wrap_u), wrap(point.y, sampler.wrap_v)};
  const Int<F> unclamped = detail;
  if (sampler.mip == MipFilter::nearest) detail = (detail + kWeightOne / 2) & -kWeightOne;
  detail = min(max(detail, 0), sampler.mip == MipFilter::none ? 0 : group.last_level << kWeightBits);
  probe.note("mip-level", to_float(detail) / float{kWeightOne});

  const Int<F> coarser = detail & (kWeightOne - 1);
  store(out.coarser + i, coarser | coarser << 16);
  const LaneArray<F> level(detail >> kWeightBits);
  const bool one_level = all((detail >> kWeightBits) == level.lane[0]);
  const auto level_record = [&](const MipLevel* levels) {
    return one_level ? broadcast_record<F>(levels + level.lane[0]) : load_records<F>(levels, level.lane);
  };
  place_texels(uv, sampler, unclamped, level_record(group.levels), out.levels[0], i);
  if (!all(coarser == 0)) place_texels(uv, sampler, unclamped, level_record(group.levels + 1), out.levels[1], i);
}

/// A filtered Texel: channels 0 and 1 in x, and 2 and 3 in y.
template <Lanes F>
using TexelPairs = Vec2<Int<F>>;

template <Lanes F>
Vec4<F> unpack(const TexelPairs<F>& pairs) {
  const Vec4<F> fixed = {to_float(pairs.x & 0xFFFF), to_float(pairs.x >> 16), to_float(pairs.y & 0xFFFF),
                         to_float(pairs.y >> 16)};
  return fixed * (1.0F / kTexelOne);
}

template <Lanes F>
TexelPairs<F> lerp_texels(const TexelPairs<F>& a, const TexelPairs<F>& b, Int<F> weight) {
  return {lerp_pairs(a.x, b.x, weight), lerp_pairs(a.y, b.y, weight)};
}

/// One load fetches a texel and its right-hand neighbour.
template <Lanes F, Probe P>
TexelPairs<F> bilinear(const Texel* texels, const Footprints::Level& at, int i, P probe) {
  const auto row = [&](const Texel* first, const char* left_name, const char* right_name) {
    const Vec4<Int<F>> both = load_records<F>(first, at.corner + i);
    probe.note(left_name, unpack<F>({both.x, both.y}));
    probe.note(right_name, unpack<F>({both.z, both.w}));
    return lerp_texels<F>({both.x, both.y}, {both.z, both.w}, load<F>(at.across + i));
  };
  const TexelPairs<F> upper = row(texels, "texel-upper-left", "texel-upper-right");
  const TexelPairs<F> lower = row(texels + kTexelRowPitch, "texel-lower-left", "texel-lower-right");
  const auto weight = [&](const std::int32_t* pair) { return to_float(load<F>(pair + i) >> 16) / float{kWeightOne}; };
  probe.note("texel-weights", Vec2<F>{weight(at.across), weight(at.down)});
  return lerp_texels<F>(upper, lower, load<F>(at.down + i));
}

template <Lanes F, Probe P>
Vec4<F> trilinear(const Texel* texels, const Footprints& at, int i, P probe) {
  TexelPairs<F> result = bilinear<F>(texels, at.levels[0], i, probe);
  const Int<F> coarser = load<F>(at.coarser + i);
  if (!all(coarser == 0)) {
    const TexelPairs<F> second = bilinear<F>(texels, at.levels[1], i, NoProbe());
    probe.note("finer-level", unpack<F>(result));
    probe.note("coarser-level", unpack<F>(second));
    result = lerp_texels<F>(result, second, coarser);
  }
  return unpack<F>(result);
}

/// Calls `write(column, value)` for each channel of a plane.
template <Lanes F, class Write>
void write_channels(const TexelPlane& plane, Batch& batch, const Vec4<F>& value, Write write) {
  write(batch.channels[plane.channels[0]], value.x);
  if (plane.channel_count > 1) write(batch.channels[plane.channels[1]], value.y);
  if (plane.channel_count > 2) write(batch.channels[plane.channels[2]], value.z);
  if (plane.channel_count > 3) write(batch.channels[plane.channels[3]], value.w);
}

/// Asks for a register's texels early. Filtering would wait for them a few at a time.
template <Lanes F>
void prefetch_texels(const TextureGroup& group, int plane_count, const Footprints& at, int i) {
  const Footprints::Level& coarser = at.levels[(at.coarser[i] | at.coarser[i + kLanes<F> - 1]) != 0 ? 1 : 0];
  for (int p = 0; p < plane_count; ++p) {
    const Texel* texels = group.planes[p].texels;
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes<F>; ++lane) {
      __builtin_prefetch(texels + at.levels[0].corner[i + lane]);
      __builtin_prefetch(texels + at.levels[0].corner[i + lane] + kTexelRowPitch);
    }
    // In the coarser level, a block's diagonal touches most of the cache lines.
#pragma GCC unroll 4
    for (int lane = 0; lane < kLanes<F>; lane += 5) {
      __builtin_prefetch(texels + coarser.corner[i + lane] + lane % 2 * kTexelRowPitch);
    }
  }
}

template <Lanes F, Probe P>
TESSERA_STAGE void sample_isotropic(const TextureGroup& __restrict group, int plane_count, Batch& batch, P probe) {
  const int count = batch.count;
  Vec2<Column> uvs;
  alignas(64) std::int32_t details[kBatchSize];
  for (int i = 0; i < count; i += kLanes<F>) {
    const UvPoint<F> point = transform_uv(load<F>(batch.point.uv[group.uv_slot], i), group);
    const F width_squared = max(texels_squared(point.ddx, group), texels_squared(point.ddy, group));
    probe.note("texture-uv", point.uv);
    probe.note("texels-per-pixel", sqrt(width_squared));
    store(uvs, i, point.uv);
    store(details + i, level_of_detail(width_squared));
  }
  Footprints footprints;
  for (int i = 0; i < count; i += kLanes<F>) {
    place_lookup(group, load<F>(uvs, i), load<F>(details + i), footprints, i, probe);
  }
  if constexpr (kLanes<F> != 1) {
    for (int i = 0; i < count; i += kLanes<F>) prefetch_texels<F>(group, plane_count, footprints, i);
  }
  for (int p = 0; p < plane_count; ++p) {
    const TexelPlane plane = group.planes[p];
    probe.stage("texels", plane.channels[0]);
    for (int i = 0; i < count; i += kLanes<F>) {
      const Vec4<F> value = trilinear<F>(plane.texels, footprints, i, probe);
      probe.note("filtered", value);
      write_channels(plane, batch, value, [&](Column& column, F channel) { store(column, i, channel); });
    }
  }
}

/// A slanted pixel covers a long thin patch of texture. Several sharper lookups along it replace one blurred one.
template <Lanes F, Probe P>
TESSERA_STAGE void sample_anisotropic(const TextureGroup& __restrict group, int plane_count, Batch& batch, P probe) {
  constexpr float kMaxTaps = 16;
  Footprints footprints;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const UvPoint<F> point = transform_uv(load<F>(batch.point.uv[group.uv_slot], i), group);
    const F x_squared = texels_squared(point.ddx, group);
    const F y_squared = texels_squared(point.ddy, group);
    const Vec2<F> long_axis = select(x_squared > y_squared, point.ddx, point.ddy);
    const F long_squared = max(x_squared, y_squared);
    const F short_squared = max(min(x_squared, y_squared), 1.0F);
    const F taps = clamp(floor(sqrt(long_squared / short_squared) + 0.75F), 1.0F, kMaxTaps);
    const F share = 1.0F / taps;
    probe.note("texture-uv", point.uv);
    probe.note("texels-per-pixel", sqrt(long_squared));
    probe.note("anisotropic-taps", taps);

    for (int tap = 0; any(to_float(tap) < taps); ++tap) {
      const Vec2<F> uv = point.uv + long_axis * ((to_float(tap) + 0.5F) * share - 0.5F);
      const F weight = select(to_float(tap) < taps, share, F(0.0F));
      place_lookup(group, uv, level_of_detail(long_squared * square(share)), footprints, 0, probe);
      for (int p = 0; p < plane_count; ++p) {
        const Vec4<F> value = trilinear<F>(group.planes[p].texels, footprints, 0, NoProbe()) * weight;
        write_channels(group.planes[p], batch, value, [&](Column& column, F channel) {
          store(column, i, tap == 0 ? channel : load<F>(column, i) + channel);
        });
      }
    }
    for (int p = 0; P::kRecords && p < plane_count; ++p) {
      const auto channel = [&](int c) { return load<F>(batch.channels[group.planes[p].channels[c]], i); };
      probe.stage("texels", group.planes[p].channels[0]);
      probe.note("filtered", Vec4<F>{channel(0), channel(1), channel(2), channel(3)});
    }
  }
}

/// Fills `Batch::channels` from the first `plane_count` planes of a group.
template <Lanes F, Probe P>
void sample_textures(const TextureGroup& group, int plane_count, Batch& batch, P probe) {
  probe.stage("texture", group.planes[0].channels[0]);
  if (group.anisotropic) {
    sample_anisotropic<F>(group, plane_count, batch, probe);
  } else {
    sample_isotropic<F>(group, plane_count, batch, probe);
  }
}

}  // namespace tessera::inline TESSERA_ISA
