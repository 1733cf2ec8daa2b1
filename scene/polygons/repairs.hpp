#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::polygons {

inline constexpr std::string_view kBadNormal = "a normal is missing or not finite, so it is made from the faces";
inline constexpr std::string_view kBadUv = "a UV is missing or not finite, so it is taken as 0";
inline constexpr std::string_view kBadColor = "a colour is missing or not finite, so it is left out";

/// Internal: counts the harmless faults of a file, so that each kind gets one warning however often it occurs.
class Repairs {
 public:
  /// `fault` is a string literal. `reader.place()` is asked only for the first of its kind.
  void note(std::string_view fault, const auto& reader) {
    Tally& tally = tallies_[fault];
    if (tally.count++ == 0) tally.first_place = reader.place();
  }

  void report(std::vector<std::string>& warnings) const;

 private:
  struct Tally {
    std::string first_place;
    std::uint64_t count = 0;
  };

  std::map<std::string_view, Tally> tallies_;
};

}  // namespace tessera::polygons
