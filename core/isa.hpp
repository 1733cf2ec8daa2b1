#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tessera {

/// An instruction set that the kernels are compiled for. All of them give the same pixels.
enum class Isa : std::uint8_t { automatic, scalar, avx2, avx512, neon };

/// Those that this CPU runs, the fastest last.
std::vector<Isa> supported_isas();

/// Turns `automatic` into the fastest one. Throws SettingError for one that this CPU lacks.
Isa resolve_isa(Isa wanted);

std::string_view isa_name(Isa isa);

}  // namespace tessera
