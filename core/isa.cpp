#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/isa.hpp>

namespace tessera {

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas = {Isa::scalar};
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return isas;
  isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    isas.push_back(Isa::avx512);
  }
#elif defined(__aarch64__)
  isas.push_back(Isa::neon);
#endif
  return isas;
}

Isa resolve_isa(Isa wanted) {
  const std::vector<Isa> isas = supported_isas();
  if (wanted == Isa::automatic) return isas.back();
  if (std::find(isas.begin(), isas.end(), wanted) != isas.end()) return wanted;
  throw SettingError(
      fmt::format("isa: this CPU cannot run {}; its fastest is {}", isa_name(wanted), isa_name(isas.back())));
}

std::string_view isa_name(Isa isa) {
  constexpr std::array<std::string_view, 5> kNames = {"auto", "scalar", "avx2", "avx512", "neon"};
  return kNames.at(static_cast<std::size_t>(isa));
}

}  // namespace tessera
