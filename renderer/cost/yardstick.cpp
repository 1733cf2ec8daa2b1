#include <tessera/renderer/cost/yardstick.hpp>
#include <tessera/renderer/timing.hpp>

namespace tessera::detail {

// Stored results are compared by this loop's time. After any change to it, raise the number.
std::string yardstick_kind() {
#ifdef __OPTIMIZE__
  return "1, " __VERSION__;
#else
  return "1, " __VERSION__ ", not optimised";
#endif
}

// A loop's speed depends on its place in a cache line, which must not move with the code around it.
[[gnu::noinline, gnu::aligned(64)]] void Yardstick::sweep(int times) {
  for (int sweep = 0; sweep < 3 * times; ++sweep) {
    for (int column = 0; column < 8; ++column) {
      const auto& a = short_columns_[(column + 1) % 8];
      const auto& b = short_columns_[(column + 3) % 8];
      for (int i = 0; i < 256; ++i) short_columns_[column][i] = a[i] * 0.25F + b[i] * 0.5F + 1.0F;
    }
  }
  auto& [xs, ys, zs] = long_columns_;
  for (int sweep = 0; sweep < 2 * times; ++sweep) {
    for (int i = 0; i < 1024; ++i) {
      const Vector x = xs[i], y = ys[i], z = zs[i];
      xs[i] = x * 0.3F + y * 0.2F + 1.0F;
      ys[i] = y * 0.1F + z * 0.3F + 1.0F;
      zs[i] = z * 0.1F + x * 0.2F + 0.5F;
    }
    asm volatile("" ::: "memory");  // Or the compiler would merge the sweeps.
  }
}

}  // namespace tessera::detail
