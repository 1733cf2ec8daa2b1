#pragma once

#include <tessera/renderer/tile/frame.hpp>

namespace tessera::inline TESSERA_ISA {

/// The "over" operator, in linear light (Porter and Duff 1984). The fragments come in whole blocks.
template <Lanes F, Probe P>
TESSERA_STAGE void blend_samples(const Frame& __restrict frame, const Fragments& __restrict fragments, int sample_count,
                                 Workspace& work, P probe) {
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const int slot = fragments.slot[i];
    BlockKind& kind = work.colors.kinds.at[slot];
    if (kind != BlockKind::split) {
      const Vec4<F> color =
          kind == BlockKind::empty ? broadcast<F>(frame.backdrop.color) : load<F>(work.colors.samples[0], slot);
      for (int s = 0; s < sample_count; ++s) store(work.colors.samples[s], slot, color);
      kind = BlockKind::split;
    }
    const Vec4<F> color = with_w(load<F>(work.batch.radiance, i), 1.0F);
    const F opacity = saturate(load<F>(work.batch.surface.opacity, i));
    for (int s = 0; s < sample_count; ++s) {
      const Mask<F> covered = has_sample<F>(load<F>(fragments.samples + i), s);
      const Vec4<F> under = load<F>(work.colors.samples[s], slot);
      const Vec4<F> blended = lerp(under, color, opacity);
      if (P::kRecords && any(covered)) {
        probe.stage("blend", s);
        probe.note("under", under);
        probe.note("blended", blended);
      }
      store(work.colors.samples[s], slot, select(covered, blended, under));
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
