#pragma once

namespace tessera::detail {

/// Work that never changes, so that its time shows the machine's speed. Like a stage of a frame, it loads columns,
/// does a little vector arithmetic and stores them, in about as much memory as a first-level cache holds. So it slows
/// as a frame does when the clock drops or the core's other hardware thread is busy, which a chain of sums would not.
class alignas(4096) Yardstick {
 public:
  /// Brings its memory back into the cache.
  void warm_up() { sweep(1); }
  /// Some tens of microseconds.
  void run() { sweep(4); }

 private:
  using Vector = float __attribute__((vector_size(16)));

  void sweep(int times);

  Vector short_columns_[8][256]{};
  Vector long_columns_[3][1024]{};
};

}  // namespace tessera::detail
