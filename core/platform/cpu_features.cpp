#include <tessera/core/platform/cpu_features.hpp>

namespace tessera {

CpuFeatures cpu_features() {
  CpuFeatures has;
#if defined(__x86_64__)
  has.avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  has.avx512 = has.avx2 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
  has.neon = true;
#elif defined(__wasm__)
  has.wasm = true;
#endif
  return has;
}

}  // namespace tessera
