#pragma once

#include <tessera/renderer/tile/samples.hpp>
#include <tessera/shading/display.hpp>

namespace tessera::inline TESSERA_ISA {

/// A pixel or a sample in both of its forms, each premultiplied.
template <Lanes F>
struct Resolved {
  Vec4<F> linear, display;

  friend Resolved operator+(const Resolved& a, const Resolved& b) {
    return {a.linear + b.linear, a.display + b.display};
  }
  friend Resolved operator*(const Resolved& a, float b) { return {a.linear * b, a.display * b}; }
};

/// Only over a transparent background can alpha be anything but 1.
inline bool has_alpha(const Frame& frame) { return frame.backdrop.color.w < 1; }

template <Lanes F>
Vec3<F> straight_color(const Vec4<F>& premultiplied) {
  return xyz(premultiplied) * (1.0F / max(premultiplied.w, 1e-9F));
}

/// Paper goes under the picture after the tone map, which would turn its white to grey.
template <Lanes F>
Vec4<F> over_paper(const Frame& frame, const Vec4<F>& color) {
  if (frame.backdrop.paper.w == 0) return color;
  return with_w(xyz(color) + broadcast<F>(xyz(frame.backdrop.paper)) * (1.0F - color.w), 1.0F);
}

template <Lanes F, Probe P>
Resolved<F> resolve_sample(const Frame& frame, const Vec4<F>& color, P probe) {
  probe.note("sample-linear", color);
  const Vec3<F> mapped =
      expose_and_tone_map(has_alpha(frame) ? straight_color(color) : xyz(color), frame.display, probe);
  return {color, with_w(has_alpha(frame) ? mapped * color.w : mapped, color.w)};
}

/// A block's pixels in another image of the whole picture.
template <Lanes F>
Vec4<F> read_at_pixels(const Frame& frame, const TileTriangles& tile, const FloatChain& image, int slot) {
  const Vec2<Int<F>> pixel = picture_pixel<F>(tile, lane_numbers<F>() + slot);
  return sample_one_level<F>(image, 0,
                             {saturate((to_float(pixel.x) + 0.5F) * frame.per_picture_size.x),
                              saturate((to_float(pixel.y) + 0.5F) * frame.per_picture_size.y)});
}

/// Samples are tone-mapped first and averaged after. The other way round, one very bright sample would saturate its
/// pixel, and bright edges would be jagged.
template <Lanes F, Probe P>
Resolved<F> resolve_samples(const Frame& frame, const TileTriangles& tile, const Workspace& work, int slot, P probe) {
  Vec4<F> glow = broadcast<F>(Float4{0, 0, 0, 0});
  Vec4<F> history = glow;
  if (frame.history_share > 0) {
    history = read_at_pixels<F>(frame, tile, frame.history, slot);
    probe.stage("taa");
    probe.note("history", history);
    probe.note("history-share", frame.history_share);
  }
  if (frame.bloom > 0) {
    glow = read_at_pixels<F>(frame, tile, frame.glow, slot);
    probe.stage("bloom");
    probe.note("glow", glow);
  }
  const auto sample = [&](int s, int subject) {
    Vec4<F> color = load<F>(work.colors.samples[s], slot);
    if (frame.history_share > 0) color = lerp(color, history, frame.history_share);
    probe.stage("tone-map", subject);
    return resolve_sample(frame, frame.bloom > 0 ? lerp(color, glow, frame.bloom) : color, probe);
  };
  if (work.colors.kinds.at[slot] == BlockKind::whole || tile.samples.count == 1) return sample(0, -1);

  // Summed as a tree, equal samples give back exactly their value. So it cannot matter which blocks count as split.
  Resolved<F> sums[kMaxSamples];
  for (int s = 0; s < tile.samples.count; ++s) sums[s] = sample(s, s);
  const auto four = [&](int s) { return (sums[s] + sums[s + 1]) + (sums[s + 2] + sums[s + 3]); };
  return tile.samples.count == 4 ? four(0) * 0.25F : (four(0) + four(4)) * 0.125F;
}

inline TileSums& sums_of(const Frame& frame, const TileTriangles& tile) {
  const Rect tiles = tiles_touching(frame.region);
  return frame.sums[((tile.origin.y >> kTileBits) - tiles.y) * tiles.width + (tile.origin.x >> kTileBits) - tiles.x];
}

/// Adds this jitter to the earlier ones. After the last, the result is their mean.
template <Lanes F>
Resolved<F> accumulate_jitter(const Frame& frame, TileSums& sums, int slot, Resolved<F> pixel) {
  if (frame.jitter > 0) pixel = pixel + Resolved<F>{load<F>(sums.linear, slot), load<F>(sums.display, slot)};
  store(sums.linear, slot, pixel.linear);
  store(sums.display, slot, pixel.display);
  const auto mean = [&](const Vec4<F>& sum) {
    const F count = to_float(frame.jitter_count);
    return Vec4<F>{sum.x / count, sum.y / count, sum.z / count, sum.w / count};
  };
  return {mean(pixel.linear), mean(pixel.display)};
}

template <Lanes F>
void store_linear(Workspace& work, int slot, const Vec4<F>& color) {
  store_records<F>(work.linear.at + slot, {to_bits(color.x), to_bits(color.y), to_bits(color.z), to_bits(color.w)});
}

/// Leaves each pixel's display colour in place of its first sample.
template <Lanes F, Probe P>
void resolve_blocks(const Frame& frame, const TileTriangles& tile, Workspace& work, P probe) {
  for_each_block<F>(tile.scissor, [&](int slot) {
    if (work.colors.kinds.at[slot] == BlockKind::empty) {
      if (frame.linear != nullptr) store_linear(work, slot, over_paper(frame, broadcast<F>(frame.backdrop.color)));
      return;
    }
    probe.pixel(tile.origin.x + pixel_of(slot).x, tile.origin.y + pixel_of(slot).y);
    Resolved<F> pixel = resolve_samples<F>(frame, tile, work, slot, probe);
    if (frame.jitter_count > 1) pixel = accumulate_jitter(frame, sums_of(frame, tile), slot, pixel);
    if (frame.jitter + 1 == frame.jitter_count) {
      pixel = {over_paper(frame, pixel.linear), over_paper(frame, pixel.display)};
      probe.stage("resolve");
      if (frame.backdrop.paper.w != 0) probe.note("background", broadcast<F>(frame.backdrop.paper));
      probe.note("linear", pixel.linear);
      probe.note("exposure", frame.display.exposure);
      probe.note("display", pixel.display);
    }
    if (frame.linear != nullptr) store_linear(work, slot, pixel.linear);
    store(work.colors.samples[0], slot, pixel.display);
  });
}

template <Lanes F, Probe P>
TESSERA_STAGE void resolve(const Frame& __restrict frame, const TileTriangles& __restrict tile, Workspace& work,
                           P probe) {
  const bool is_usual = frame.bloom == 0 && frame.history_share == 0 && frame.jitter_count == 1 && !has_alpha(frame) &&
                        frame.display.tonemap_order == ToneMapOrder::before_encoding;
  if (kLanes<F> == 1 || !is_usual) return resolve_blocks<F>(frame, tile, work, probe);

  // The same loop again, where the compiler can see that those features are off.
  Frame usual = frame;
  usual.bloom = usual.history_share = 0;
  usual.jitter_count = 1;
  usual.backdrop.color.w = 1;
  usual.backdrop.paper.w = 0;
  usual.display.tonemap_order = ToneMapOrder::before_encoding;
  resolve_blocks<F>(usual, tile, work, probe);
}

template <Lanes F>
Vec4<F> levels_and_alpha(const Frame& frame, const Vec4<F>& display) {
  const Vec3<F> color = has_alpha(frame) ? each(straight_color(display), saturate<F>) : xyz(display);
  return with_w(encode_levels(color, frame.display), saturate(display.w));
}

template <Lanes F, Probe P>
TESSERA_STAGE void encode(const Frame& __restrict frame, const TileTriangles& __restrict tile, Workspace& work,
                          P probe) {
  Vec4<F> background = broadcast<F>(frame.backdrop.color);
  if (!P::kRecords) {
    background = levels_and_alpha(frame, over_paper(frame, resolve_sample(frame, background, NoProbe()).display));
  }
  for_each_block<F>(tile.scissor, [&](int slot) {
    const bool is_empty = work.colors.kinds.at[slot] == BlockKind::empty;
    const Vec4<F> levels = is_empty ? background : levels_and_alpha(frame, load<F>(work.colors.samples[0], slot));
    const F noise = frame.display.dither ? dither<F>(picture_pixel<F>(tile, lane_numbers<F>() + slot)) : F(0.0F);
    const Int<F> bytes = quantize(xyz(levels), noise, levels.w);
    probe.pixel(tile.origin.x + pixel_of(slot).x, tile.origin.y + pixel_of(slot).y);
    probe.stage("encode");
    probe.note("srgb", xyz(levels) * (1.0F / 255));
    probe.note("dither", noise);
    probe.note("bytes", Vec4<Int<F>>{bytes & 255, (bytes >> 8) & 255, (bytes >> 16) & 255, (bytes >> 24) & 255});
    store(work.bytes.at + slot, bytes);
    prefetch_image<F>(tile, slot, frame.bytes, frame.region);
  });
}

/// Exposure, tone map, the mean of the samples, sRGB, dither, and out to the picture.
template <Lanes F, Probe P>
void resolve_and_encode(const Frame& frame, const TileTriangles& tile, Workspace& work, P probe) {
  resolve<F>(frame, tile, work, probe);
  if (frame.jitter + 1 < frame.jitter_count) return;
  if (frame.linear != nullptr) copy_to_image(work.linear, tile, frame.linear, frame.region);
  if (frame.bytes == nullptr) return;
  encode<F>(frame, tile, work, probe);
  copy_to_image(work.bytes, tile, frame.bytes, frame.region);
}

}  // namespace tessera::inline TESSERA_ISA
