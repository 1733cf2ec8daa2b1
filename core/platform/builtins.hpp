#pragma once

// What kernels need of the compiler. They cannot call the standard library for it, because the linker would keep one
// copy of each such function for all instruction sets.

#include <cstddef>
#include <cstdint>

#include <tessera/core/lanes/namespace.hpp>

namespace tessera::inline TESSERA_ISA::builtin {

inline constexpr float kInfinity = __builtin_inff();

inline float sqrt(float x) { return __builtin_sqrtf(x); }
inline float floor(float x) { return __builtin_floorf(x); }

inline int count_bits(std::uint32_t bits) { return __builtin_popcount(bits); }
/// `bits` must not be 0.
inline int lowest_bit(std::uint32_t bits) { return __builtin_ctz(bits); }
inline int lowest_bit(std::uint64_t bits) { return __builtin_ctzll(bits); }

template <class To, class From>
To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

inline void copy_bytes(void* to, const void* from, std::size_t count) { __builtin_memcpy(to, from, count); }

/// Asks for a cache line early. GCC would drop the call as pointless unless it were inlined first.
[[gnu::always_inline]] inline void prefetch(const void* address) { __builtin_prefetch(address); }

/// Makes the compiler store `value`, and forget what it knew of it.
template <class T>
[[gnu::always_inline]] inline void force_to_memory(T& value) {
  asm("" : "+m"(value));
}

}  // namespace tessera::inline TESSERA_ISA::builtin
