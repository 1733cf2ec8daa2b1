#pragma once

#include <tessera/core/vector.hpp>

namespace tessera {

/// How many pixels pass through one stage before the next begins. A short loop per stage lets the divisions and cache
/// misses of many pixels overlap, and this many keeps the values between stages in the first-level cache.
inline constexpr int kBatchSize = 256;

/// One value for each pixel of a batch.
struct alignas(64) Column {
  float at[kBatchSize];
  /// Without it, every fourth column would lie 4 KiB on, where a load waits for a store that only looks the same.
  char stagger[64];
};

inline namespace TESSERA_ISA {

template <Lanes F>
F load(const Column& column, int i) {
  return load<F>(&column.at[i]);
}
template <Lanes F>
Vec2<F> load(const Vec2<Column>& columns, int i) {
  return {load<F>(columns.x, i), load<F>(columns.y, i)};
}
template <Lanes F>
Vec3<F> load(const Vec3<Column>& columns, int i) {
  return {load<F>(columns.x, i), load<F>(columns.y, i), load<F>(columns.z, i)};
}
template <Lanes F>
Vec4<F> load(const Vec4<Column>& columns, int i) {
  return {load<F>(columns.x, i), load<F>(columns.y, i), load<F>(columns.z, i), load<F>(columns.w, i)};
}

template <Lanes F>
void store(Column& column, int i, F value) {
  store(&column.at[i], value);
}
template <Lanes F>
void store(Vec2<Column>& columns, int i, const Vec2<F>& value) {
  store(columns.x, i, value.x);
  store(columns.y, i, value.y);
}
template <Lanes F>
void store(Vec3<Column>& columns, int i, const Vec3<F>& value) {
  store(columns.x, i, value.x);
  store(columns.y, i, value.y);
  store(columns.z, i, value.z);
}
template <Lanes F>
void store(Vec4<Column>& columns, int i, const Vec4<F>& value) {
  store(columns.x, i, value.x);
  store(columns.y, i, value.y);
  store(columns.z, i, value.z);
  store(columns.w, i, value.w);
}

template <Lanes F>
void accumulate(Vec3<Column>& columns, int i, const Vec3<F>& value) {
  store(columns, i, load<F>(columns, i) + value);
}

/// Those of a batch's registers that still have work to do, each by its first point. A loop over such a list has no
/// branch to guess.
template <Lanes F>
struct Registers {
  int at[kBatchSize / kLanes<F>];
  int count = 0;

  explicit Registers(int points) {
    for (int i = 0; i < points; i += kLanes<F>) at[count++] = i;
  }

  /// Calls `test(i)` for each in order, and drops those for which it is false.
  template <class Test>
  void keep_if(Test test) {
    int kept = 0;
    for (int n = 0, end = count; n < end; ++n) {
      const int i = at[n];
      at[kept] = i;
      kept += int{test(i)};
    }
    count = kept;
  }
};

}  // namespace TESSERA_ISA
}  // namespace tessera
