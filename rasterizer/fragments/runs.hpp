#pragma once

// Where all lanes show one triangle, a broadcast fetches its data. Where they show a few, those are fetched
// once each and dealt out. Elsewhere, each lane fetches its own.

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

/// One register that shows no more triangles than it has room for records.
template <Lanes F>
struct FewRun : MixedRun<F> {
  static constexpr int kMostTriangles = kLanes<F> / 4;
  int leaders[kMostTriangles];  ///< For each triangle, the first fragment that shows it.
  Int<F> first_word;            ///< Four times the place of each lane's triangle among those.

  /// Returns false if the register shows too many.
  bool find(const Fragments& batch, int i) {
    const Int<F> triangles = load<F>(batch.triangle + i);
    this->begin = leaders[0] = i;
    std::uint32_t left = lane_bits(triangles != batch.triangle[i]);
    Int<F> word = 0;
#pragma GCC unroll 4
    for (int k = 1; k < kMostTriangles; ++k) {
      leaders[k] = i + builtin::lowest_bit(left | 1U << (kLanes<F> - 1));
      const Mask<F> same = triangles == batch.triangle[leaders[k]];
      word = select(same, Int<F>(4 * k), word);
      left &= ~lane_bits(same);
    }
    first_word = word;
    return left == 0;
  }

  template <class T>
  Vec4<Int<F>> records(const T* base, const std::int32_t* column) const {
    const auto address = [&](int k) { return base + static_cast<std::uint32_t>(column[leaders[k]]); };
    return LaneTraits<F>::deal_records(address, first_word);
  }
  Vec4<Int<F>> binned(const TileTriangles& tile, const Fragments& batch) const {
    return records(tile.triangles, batch.triangle);
  }
};

/// A batch's registers, sorted into the three kinds. Which kind comes next cannot be predicted, so each gets its own
/// loop.
template <Lanes F>
class Runs {
 public:
  explicit Runs(const Fragments& batch) {
    if constexpr (kLanes<F> == 1) {
      for (int i = 0; i < batch.count; ++i) {
        if (i == 0 || batch.triangle[i] != batch.triangle[i - 1]) shared_[shared_count_++].begin = i;
        shared_[shared_count_ - 1].past_last = i + 1;
      }
    } else {
      sort_registers(batch);
    }
  }

  template <class Visit>
  void for_each(Visit visit) const {
    if constexpr (kLanes<F> != 1) {
      for (int r = 0; r < mixed_count_; ++r) visit(mixed_[r]);
    }
    if constexpr (kHasFew) {
      for (int r = 0; r < few_count_; ++r) visit(few_[r]);
    }
    for (int r = 0; r < shared_count_; ++r) visit(shared_[r]);
  }

 private:
  static constexpr int kRegisters = kBatchSize / kLanes<F>;
  static constexpr bool kHasFew = kLanes<F> > 4;

  void sort_registers(const Fragments& batch) {
    std::uint64_t shared = 0;  // A bit for each register, as in the next two.
    std::uint64_t mixed = 0;
    std::uint64_t like_last = 0;
    std::int32_t last = kNoTriangle;
    for (int r = 0; r * kLanes<F> < batch.count; ++r) {
      const std::int32_t* triangles = batch.triangle + r * kLanes<F>;
      const std::uint64_t has_one = is_shared<F>(triangles);
      shared |= has_one << r;
      mixed |= (has_one ^ 1) << r;
      like_last |= std::uint64_t{triangles[0] == last} << r;
      last = triangles[0];
    }
    const std::uint64_t continues = shared & shared << 1 & like_last;
    for (std::uint64_t starts = shared & ~continues, ends = shared & ~(continues >> 1); starts != 0;) {
      shared_[shared_count_++] = {pop_register(starts), pop_register(ends) + kLanes<F>};
    }
    int few_count = 0;
    int mixed_count = 0;
    while (mixed != 0) {
      // Each list is written just past its end, and grows only if the register belongs there.
      const int i = mixed_[mixed_count].begin = pop_register(mixed);
      int is_few = 0;
      if constexpr (kHasFew) is_few = int{few_[few_count].find(batch, i)};
      few_count += is_few;
      mixed_count += 1 - is_few;
    }
    few_count_ = few_count;
    mixed_count_ = mixed_count;
  }

  /// Takes the lowest register out of `bits`, and returns its first fragment.
  static int pop_register(std::uint64_t& bits) {
    const int number = builtin::lowest_bit(bits);
    bits &= bits - 1;
    return number * kLanes<F>;
  }

  SharedRun<F> shared_[kRegisters];
  std::conditional_t<kHasFew, FewRun<F>, MixedRun<F>> few_[kRegisters];
  MixedRun<F> mixed_[kRegisters];
  int shared_count_ = 0, few_count_ = 0, mixed_count_ = 0;
};

}  // namespace tessera::inline TESSERA_ISA
