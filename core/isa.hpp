#pragma once

#include <string_view>
#include <vector>

#include <tessera/core/isa_kinds.hpp>

namespace tessera {

/// Those that this CPU runs, the fastest last.
std::vector<Isa> supported_isas();

/// Internal. Turns `automatic` into the fastest one. Throws SettingError for one that this CPU lacks.
Isa resolve_isa(Isa wanted);

std::string_view isa_name(Isa isa);

}  // namespace tessera
