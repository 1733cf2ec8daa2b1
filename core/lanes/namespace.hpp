#pragma once

#include <tessera/core/isa_kinds.hpp>

// The linker merges inline functions of the same name, whatever flags each copy was compiled with. So all code on lanes
// lives in a namespace named after its instruction set, and a host program's own copies live in yet another.
#if defined(TESSERA_LANES_AVX512)
#define TESSERA_ISA avx512
#define TESSERA_HAS_WIDE_LANES
#elif defined(TESSERA_LANES_AVX2)
#define TESSERA_ISA avx2
#define TESSERA_HAS_WIDE_LANES
#elif defined(TESSERA_LANES_NEON)
#define TESSERA_ISA neon
#define TESSERA_HAS_WIDE_LANES
#elif defined(TESSERA_LANES_WASM)
#define TESSERA_ISA wasm
#define TESSERA_HAS_WIDE_LANES
#elif defined(TESSERA_LANES_SCALAR)
#define TESSERA_ISA scalar
#else
#define TESSERA_ISA host
#endif

/// Marks a stage. On wide lanes, an optimised build makes one function of it and of all that it calls: a call would
/// spill every vector register. Stages take their constants as `__restrict`, or each store would force a reload.
/// GCC's address sanitizer takes over ten minutes to compile such functions.
#if defined(TESSERA_HAS_WIDE_LANES) && !defined(__SANITIZE_ADDRESS__)
#define TESSERA_STAGE [[gnu::flatten, gnu::noinline]]
#else
#define TESSERA_STAGE
#endif
