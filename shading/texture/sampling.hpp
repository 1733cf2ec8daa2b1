#pragma once

// Reads a material's textures for a batch: one short loop for each step of filtering.

#include <tessera/shading/texture/filtering.hpp>

namespace tessera::inline TESSERA_ISA {

/// Calls `write(column, value)` for each channel of a plane.
template <Lanes F, class Write>
void write_channels(const TexelPlane& plane, Batch& batch, const Vec4<F>& value, Write write) {
  write(batch.channels[plane.channels[0]], value.x);
  if (plane.channel_count > 1) write(batch.channels[plane.channels[1]], value.y);
  if (plane.channel_count > 2) write(batch.channels[plane.channels[2]], value.z);
  if (plane.channel_count > 3) write(batch.channels[plane.channels[3]], value.w);
}

template <Lanes F, Probe P>
TESSERA_STAGE void sample_isotropic(const TextureGroup& __restrict group, int plane_count, Batch& batch, P probe) {
  const int count = batch.count;
  Vec2<Column> uvs;
  alignas(64) std::int32_t details[kBatchSize];
  for (int i = 0; i < count; i += kLanes<F>) {
    const UvPoint<F> point = transform_uv(load<F>(batch.point.uv[group.uv_slot], i), group);
    const F width_squared = pixel_width_squared(point, group);
    probe.note("texture-uv", point.uv);
    probe.note("texels-per-pixel", sqrt(width_squared));
    store(uvs, i, point.uv);
    store(details + i, level_of_detail(width_squared));
  }
  Footprints footprints;
  for (int i = 0; i < count; i += kLanes<F>) {
    place_lookup(group, load<F>(uvs, i), load<F>(details + i), footprints, i, probe);
  }
  const PlaneTexels texels =
      ask_for_texels<F>(group, plane_count, footprints, (count + kLanes<F> - 1) & -kLanes<F>, true);
  for (int p = 0; p < plane_count; ++p) {
    const TexelPlane plane = group.planes[p];
    probe.stage("texels", plane.channels[0]);
    for (int i = 0; i < count; i += kLanes<F>) {
      const Vec4<F> value = trilinear<F>(texels.of[p], footprints, i, probe);
      probe.note("filtered", value);
      write_channels(plane, batch, value, [&](Column& column, F channel) { store(column, i, channel); });
    }
  }
}

/// A slanted pixel covers a long thin patch of texture. Several sharper lookups along it, the taps, replace one blurred
/// one.
struct Taps {
  Vec2<Column> middle, long_axis;
  Column count, share;
  alignas(64) std::int32_t detail[kBatchSize];
};

template <Lanes F, Probe P>
void plan_taps(const TextureGroup& group, const Batch& batch, Taps& taps, P probe) {
  constexpr float kMaxTaps = 16;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const UvPoint<F> point = transform_uv(load<F>(batch.point.uv[group.uv_slot], i), group);
    const F x_squared = texels_squared(point.ddx, group);
    const F y_squared = texels_squared(point.ddy, group);
    const F long_squared = max(x_squared, y_squared);
    const F short_squared = max(min(x_squared, y_squared), 1.0F);
    const F count = clamp(floor(sqrt(long_squared / short_squared) + 0.75F), 1.0F, kMaxTaps);
    const F share = 1.0F / count;
    probe.note("texture-uv", point.uv);
    probe.note("texels-per-pixel", sqrt(long_squared));
    probe.note("anisotropic-taps", count);
    store(taps.middle, i, point.uv);
    store(taps.long_axis, i, select(x_squared > y_squared, point.ddx, point.ddy));
    store(taps.count, i, count);
    store(taps.share, i, share);
    store(taps.detail + i, level_of_detail(long_squared * square(share)));
  }
}

/// Takes each point's first tap, then the second of those that have one, and so on.
template <Lanes F, Probe P>
TESSERA_STAGE void sample_anisotropic(const TextureGroup& __restrict group, int plane_count, Batch& batch, P probe) {
  Taps taps;
  plan_taps<F>(group, batch, taps, probe);
  Footprints footprints;
  Registers<F> busy(batch.count);
  for (int tap = 0; busy.count > 0; ++tap) {
    for (int n = 0; n < busy.count; ++n) {
      const int i = busy.at[n];
      const F along = (to_float(tap) + 0.5F) * load<F>(taps.share, i) - 0.5F;
      const Vec2<F> uv = load<F>(taps.middle, i) + load<F>(taps.long_axis, i) * along;
      place_lookup(group, uv, load<F>(taps.detail + i), footprints, n * kLanes<F>, probe);
    }
    const PlaneTexels texels = ask_for_texels<F>(group, plane_count, footprints, busy.count * kLanes<F>, tap == 0);
    for (int p = 0; p < plane_count; ++p) {
      const TexelPlane plane = group.planes[p];
      for (int n = 0; n < busy.count; ++n) {
        const int i = busy.at[n];
        const F weight = select(to_float(tap) < load<F>(taps.count, i), load<F>(taps.share, i), F(0.0F));
        const Vec4<F> value = trilinear<F>(texels.of[p], footprints, n * kLanes<F>, NoProbe()) * weight;
        write_channels(plane, batch, value, [&](Column& column, F channel) {
          store(column, i, tap == 0 ? channel : load<F>(column, i) + channel);
        });
      }
    }
    busy.keep_if([&](int i) { return any(to_float(tap + 1) < load<F>(taps.count, i)); });
  }
  for (int p = 0; P::kRecords && p < plane_count; ++p) {
    const auto channel = [&](int c) { return load<F>(batch.channels[group.planes[p].channels[c]], 0); };
    probe.stage("texels", group.planes[p].channels[0]);
    probe.note("filtered", Vec4<F>{channel(0), channel(1), channel(2), channel(3)});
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
