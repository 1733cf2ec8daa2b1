#pragma once

// The colours of a tile's samples: how the background and the fragments get there.

#include <tessera/renderer/tile/view_rays.hpp>
#include <tessera/shading/light/environment_lookup.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
Vec4<F> background_at(const Frame& frame, const TileTriangles& tile, int slot) {
  const Backdrop& backdrop = frame.backdrop;
  if (backdrop.environment == nullptr) return broadcast<F>(backdrop.color);
  const Vec2<F> centre = {kSubpixels / 2.0F, kSubpixels / 2.0F};
  const Vec3<F> direction =
      frame.rays.perspective
          ? ray_through(frame.rays, screen_point(picture_pixel<F>(tile, lane_numbers<F>() + slot), centre))
          : broadcast<F>(frame.rays.forward);
  return with_w(backdrop.blur > 0 ? prefiltered_radiance(*backdrop.environment, direction, F(backdrop.blur))
                                  : environment_radiance(*backdrop.environment, direction),
                1.0F);
}

/// Whether all the pixels without a triangle have one colour, but for the dither.
inline bool has_plain_background(const Frame& frame) {
  return frame.backdrop.environment == nullptr && frame.bloom == 0 && frame.history_share == 0 &&
         frame.jitter_count == 1;
}

/// Fills the blocks that show some background, for the fragments to overwrite. An empty block is left to the resolve
/// if the background is all one colour.
template <Lanes F, Probe P>
TESSERA_STAGE void paint_background(const Frame& __restrict frame, const TileTriangles& __restrict tile,
                                    Workspace& work, P probe) {
  const bool is_plain = has_plain_background(frame);
  for_each_block<F>(tile.scissor, [&](int slot) {
    BlockKind& kind = work.colors.kinds.at[slot];
    if (!work.colors.shows_background.at[slot]) return;
    if (kind == BlockKind::empty) {
      if (is_plain && !P::kRecords) return;
      kind = BlockKind::whole;
    }
    const Vec4<F> color = background_at<F>(frame, tile, slot);
    probe.pixel(tile.origin.x + pixel_of(slot).x, tile.origin.y + pixel_of(slot).y);
    probe.stage("background");
    probe.note("background", color);
    for (int s = 0; s < (kind == BlockKind::split ? tile.samples.count : 1); ++s)
      store(work.colors.samples[s], slot, color);
  });
}

/// Gives each opaque fragment's radiance to the samples that it covers.
template <Lanes F>
TESSERA_STAGE void write_samples(const Fragments& __restrict fragments, int sample_count, Workspace& work) {
  const Vec3<Column>& radiance = work.batch.radiance;
  const int aligned = fragments.aligned;
  for (int i = 0; i < aligned; i += kLanes<F>) {
    const int slot = fragments.slot[i];
    const Vec4<F> color = with_w(load<F>(radiance, i), 1.0F);
    store(work.colors.samples[0], slot, color);
    if (work.colors.kinds.at[slot] != BlockKind::split) continue;
    for (int s = 1; s < sample_count; ++s) {
      const Mask<F> covered = has_sample<F>(load<F>(fragments.samples + i), s);
      store(work.colors.samples[s], slot, select(covered, color, load<F>(work.colors.samples[s], slot)));
    }
  }
  for (int i = aligned; i < fragments.count; ++i) {
    const Float4 color = with_w(load<float>(radiance, i), 1.0F);
    for (auto samples = static_cast<std::uint32_t>(fragments.samples[i]); samples != 0;) {
      store(work.colors.samples[pop_lane(samples)], fragments.slot[i], color);
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
