#pragma once

namespace tessera {

/// What this CPU can run of the code that cmake/kernels.cmake compiles for each instruction set.
struct CpuFeatures {
  bool avx2 = false;
  bool avx512 = false;
  bool neon = false;
  bool wasm = false;
};

CpuFeatures cpu_features();

}  // namespace tessera
