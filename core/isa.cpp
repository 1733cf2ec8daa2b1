#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/core/platform/cpu_features.hpp>

namespace tessera {

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas = {Isa::scalar};
  const CpuFeatures has = cpu_features();
  if (has.avx2) isas.push_back(Isa::avx2);
  if (has.avx512) isas.push_back(Isa::avx512);
  if (has.neon) isas.push_back(Isa::neon);
  if (has.wasm) isas.push_back(Isa::wasm);
  return isas;
}

Isa resolve_isa(Isa wanted) {
  static const std::vector<Isa> isas = supported_isas();
  if (wanted == Isa::automatic) return isas.back();
  if (std::find(isas.begin(), isas.end(), wanted) != isas.end()) return wanted;
  throw SettingError(
      fmt::format("isa: this CPU cannot run {}; its fastest is {}", isa_name(wanted), isa_name(isas.back())));
}

std::string_view isa_name(Isa isa) {
  constexpr std::array<std::string_view, 6> kNames = {"auto", "scalar", "avx2", "avx512", "neon", "wasm"};
  return kNames.at(static_cast<std::size_t>(isa));
}

}  // namespace tessera
