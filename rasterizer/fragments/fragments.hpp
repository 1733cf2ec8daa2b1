#pragma once

#include <tessera/core/lanes/columns.hpp>
#include <tessera/rasterizer/coverage/visibility.hpp>

namespace tessera {

/// A batch of fragments from one draw. A fragment is one triangle in one pixel: it is shaded once, for all the samples
/// that it covers.
struct Fragments {
  int draw;
  int count;    ///< A multiple of the lane count. The padding covers no sample.
  int aligned;  ///< The first so many come in whole blocks, with consecutive slots.
  alignas(64) std::int32_t slot[kBatchSize];
  alignas(64) std::int32_t triangle[kBatchSize];  ///< In TileTriangles.
  alignas(64) std::int32_t samples[kBatchSize];   ///< A bit for each.
};

inline namespace TESSERA_ISA {

/// A probe follows one pixel at a time.
template <class P>
inline constexpr int kBatchCapacity = P::kRecords ? 1 : kBatchSize;

template <Lanes F>
void put_block(Fragments& batch, int i, int slot, Int<F> triangles, Int<F> samples) {
  store(batch.slot + i, lane_numbers<F>() + slot);
  store(batch.triangle + i, triangles);
  store(batch.samples + i, samples);
}

/// Ends a batch of `count` fragments, and fills up its last register.
template <Lanes F>
void pad_batch(Fragments& batch, int count) {
  for (; count % kLanes<F> != 0; ++count) {
    batch.slot[count] = batch.slot[count - 1];
    batch.triangle[count] = batch.triangle[count - 1];
    batch.samples[count] = 0;
  }
  batch.count = count;
}

template <Lanes F>
Mask<F> has_sample(Int<F> samples, int sample) {
  return (samples & (1 << sample)) != 0;
}

template <Lanes F>
Int<F> sample_bit(Mask<F> where, int sample) {
  return select(where, Int<F>(1 << sample), Int<F>(0));
}

}  // namespace TESSERA_ISA
}  // namespace tessera
