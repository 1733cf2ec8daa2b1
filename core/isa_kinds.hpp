#pragma once

#include <cstdint>

namespace tessera {

/// An instruction set that the kernels are compiled for. All of them give the same pixels.
enum class Isa : std::uint8_t { automatic, scalar, avx2, avx512, neon, wasm };

/// Internal, as is `kernels`. A table of function pointers is how host code reaches kernels. The kernels' source file
/// defines this once for each instruction set that it is compiled for.
template <class Table, Isa isa>
const Table& kernels_for();

template <class Table>
const Table& kernels([[maybe_unused]] Isa isa) {
#if defined(__x86_64__)
  if (isa == Isa::avx512) return kernels_for<Table, Isa::avx512>();
  if (isa == Isa::avx2) return kernels_for<Table, Isa::avx2>();
#elif defined(__aarch64__)
  if (isa == Isa::neon) return kernels_for<Table, Isa::neon>();
#elif defined(__wasm__)
  if (isa == Isa::wasm) return kernels_for<Table, Isa::wasm>();
#endif
  return kernels_for<Table, Isa::scalar>();
}

}  // namespace tessera
