#include <fmt/format.h>

#include <tessera/scene/polygons/repairs.hpp>

namespace tessera::polygons {

void Repairs::report(std::vector<std::string>& warnings) const {
  for (const auto& [fault, tally] : tallies_) {
    const std::string others = tally.count > 1 ? fmt::format(" ({} in all)", tally.count) : "";
    warnings.push_back(fmt::format("{}: {}{}", tally.first_place, fault, others));
  }
}

}  // namespace tessera::polygons
