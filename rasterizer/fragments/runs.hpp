#pragma once

// Where all lanes show one triangle, a broadcast fetches its data. Elsewhere, each lane fetches its own.

#include <tessera/rasterizer/fragments/fragments.hpp>

namespace tessera::inline TESSERA_ISA {

/// Consecutive registers of a batch that all show one triangle.
template <Lanes F>
struct SharedRun {
  using Integer = std::int32_t;
  int begin, past_last;

  int end() const { return past_last; }
  Integer integers(const std::int32_t* column) const { return column[begin]; }
  template <class T>
  Vec4<Int<F>> records(const T* base, const std::int32_t* column) const {
    return records_at(base, column[begin]);
  }
  template <class T>
  static Vec4<Int<F>> records_at(const T* base, Integer index) {
    return broadcast_record<F>(base + index);
  }
  BinnedTriangle binned(const TileTriangles& tile, const Fragments& batch) const {
    return tile.triangles[batch.triangle[begin]];
  }
};

/// One register that shows several triangles.
template <Lanes F>
struct MixedRun {
  using Integer = Int<F>;
  int begin;

  int end() const { return begin + kLanes<F>; }
  Integer integers(const std::int32_t* column) const { return load<F>(column + begin); }
  template <class T>
  Vec4<Int<F>> records(const T* base, const std::int32_t* column) const {
    return load_records<F>(base, column + begin);
  }
  template <class T>
  static Vec4<Int<F>> records_at(const T* base, Integer index) {
    return load_records<F>(base, LaneArray<F>(index).lane);
  }
  Vec4<Integer> binned(const TileTriangles& tile, const Fragments& batch) const {
    return records(tile.triangles, batch.triangle);
  }
};

/// A batch's registers, sorted into the two kinds. Which kind comes next cannot be predicted, so each gets its own
/// loop.
template <Lanes F>
class Runs {
 public:
  explicit Runs(const Fragments& batch) {
    int shared_count = 0;
    int mixed_count = 0;
    std::int32_t running = kNoTriangle;
    for (int i = 0; i < batch.count; i += kLanes<F>) {
      const std::int32_t triangle = batch.triangle[i];
      const int is_shared = int{all(load<F>(batch.triangle + i) == triangle)};
      // Each list is written just past its end, and grows only if the register belongs there.
      mixed_[mixed_count].begin = i;
      mixed_count += 1 - is_shared;
      shared_[shared_count].begin = i;
      shared_count += is_shared & int{triangle != running};
      shared_[shared_count - is_shared].past_last = i + kLanes<F>;
      running = triangle | (is_shared - 1);
    }
    shared_count_ = shared_count;
    mixed_count_ = mixed_count;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    if constexpr (kLanes<F> != 1) {
      for (int r = 0; r < mixed_count_; ++r) visit(mixed_[r]);
    }
    for (int r = 0; r < shared_count_; ++r) visit(shared_[r]);
  }

 private:
  SharedRun<F> shared_[kBatchSize / kLanes<F> + 1];
  MixedRun<F> mixed_[kBatchSize / kLanes<F>];
  int shared_count_, mixed_count_;
};

}  // namespace tessera::inline TESSERA_ISA
