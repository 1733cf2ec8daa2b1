#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/scene/polygons/byte_order.hpp>
#include <tessera/scene/polygons/colors.hpp>
#include <tessera/scene/polygons/repairs.hpp>
#include <tessera/scene/stl/solids.hpp>

// A title of 80 bytes and a count. Then for each facet a normal and three corners, as floats, and 16 spare bits.
namespace tessera::stl {
namespace {

using polygons::stored_number;

constexpr std::size_t kTitleBytes = 80;
constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kVectorBytes = 12;
constexpr std::size_t kFacetBytes = 50;

std::uint64_t stated_count(std::string_view contents, std::endian order) {
  return stored_number<std::uint32_t>(&contents[kTitleBytes], order);
}

bool count_matches_size(std::string_view contents, std::endian order) {
  return contents.size() >= kHeaderBytes &&
         contents.size() == kHeaderBytes + kFacetBytes * stated_count(contents, order);
}

std::size_t count_facets(std::string_view contents, std::endian order, const std::string& file,
                         std::vector<std::string>& warnings) {
  const std::uint64_t stated = stated_count(contents, order);
  const std::uint64_t room = contents.size() - kHeaderBytes;
  // A program that writes to a pipe cannot go back to fill the count in.
  const std::uint64_t count = stated == 0 && room % kFacetBytes == 0 ? room / kFacetBytes : stated;
  if (count > room / kFacetBytes) {
    throw DataError(
        fmt::format("{}: its header counts {} facets, but it has room for {}; is it cut off, or no STL file?", file,
                    count, room / kFacetBytes));
  }
  if (count > kMaxTriangles) {
    throw LimitError(fmt::format("{}: the model is past the limit of {} triangles", file, kMaxTriangles));
  }
  if (count != stated) warnings.push_back(fmt::format("{}: its header counts no facets, but {} follow", file, count));
  if (room > count * kFacetBytes) {
    warnings.push_back(fmt::format("{}: {} bytes after the last facet are ignored", file, room - count * kFacetBytes));
  }
  return count;
}

/// The colour of the whole part, which Materialise Magics puts in the title. It runs from 0 to 255.
std::optional<Float4> color_in_title(std::string_view title) {
  constexpr std::string_view kKey = "COLOR=";
  const std::size_t key = title.find(kKey);
  if (key == std::string_view::npos || key + kKey.size() + 3 > title.size()) return std::nullopt;
  const auto channel = [&](std::size_t i) -> float { return static_cast<std::uint8_t>(title[key + kKey.size() + i]); };
  return Float4{channel(0), channel(1), channel(2), 1};
}

/// The spare bits are three channels of five, under a flag. For VisCAM and SolidView, blue is lowest and the flag marks
/// a colour. For Magics, red is lowest and the flag stands for the colour in the title.
std::vector<Float4> facet_colors(std::span<const std::uint16_t> spare_bits, std::string_view title) {
  constexpr Float4 kNeutralGrey = {188, 188, 188, 1};
  const auto is_flagged = [](std::uint16_t bits) { return bits >= 0x8000; };
  const auto is_like_first = [&](std::uint16_t bits) { return bits == spare_bits.front(); };
  const std::optional<Float4> title_color = color_in_title(title);
  const bool is_magics = title_color.has_value();
  if (!is_magics && std::ranges::none_of(spare_bits, is_flagged)) return {};

  // Some writers of Magics' title leave all the bits zero, and some flag every facet in spite of its colour.
  const bool are_alike = std::ranges::all_of(spare_bits, is_like_first);
  const bool flag_means_nothing = !are_alike && std::ranges::all_of(spare_bits, is_flagged);
  std::vector<Float4> colors;
  colors.reserve(spare_bits.size());
  for (const std::uint16_t bits : spare_bits) {
    const auto channel = [&](int shift) { return std::round(static_cast<float>((bits >> shift) & 31) * 255 / 31); };
    const bool is_unset = are_alike && bits == 0;
    const bool has_own = flag_means_nothing || (is_flagged(bits) != is_magics && !is_unset);
    const Float4 own = {channel(is_magics ? 0 : 10), channel(5), channel(is_magics ? 10 : 0), 1};
    colors.push_back(has_own ? own : title_color.value_or(kNeutralGrey));
  }
  polygons::decode_colors(colors, 255);
  return colors;
}

struct Facet {
  std::string_view file;
  std::size_t number;
  const char* bytes;
  std::endian order;

  std::string place() const { return fmt::format("{}: facet {}", file, number); }
  std::uint16_t spare_bits() const { return stored_number<std::uint16_t>(bytes + 4 * kVectorBytes, order); }

  /// 0 is the normal and 1 to 3 are the corners. Nothing for one that is not finite.
  std::optional<glm::dvec3> vector(std::size_t which) const {
    const auto axis = [&](std::size_t i) { return stored_number<float>(bytes + which * kVectorBytes + 4 * i, order); };
    const glm::dvec3 value(axis(0), axis(1), axis(2));
    return std::isfinite(value.x + value.y + value.z) ? std::optional(value) : std::nullopt;
  }
};

}  // namespace

/// The word "solid" proves nothing, for SolidWorks starts its binary files with it too.
bool is_binary(std::string_view contents) {
  if (count_matches_size(contents, std::endian::little)) return true;
  const bool is_utf16 = contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF");
  return !is_utf16 && contents.substr(0, kHeaderBytes + kFacetBytes).find('\0') != std::string_view::npos;
}

Solid parse_binary(std::string_view contents, const std::string& file, std::vector<std::string>& warnings) {
  if (contents.size() < kHeaderBytes) throw DataError(fmt::format("{}: it ends in its header; is it cut off?", file));
  const bool is_big_endian =
      !count_matches_size(contents, std::endian::little) && count_matches_size(contents, std::endian::big);
  const std::endian order = is_big_endian ? std::endian::big : std::endian::little;
  std::vector<std::uint16_t> spare_bits(count_facets(contents, order, file, warnings));

  Solid solid;
  solid.corners.reserve(3 * spare_bits.size());
  polygons::Repairs repairs;
  for (std::size_t i = 0; i < spare_bits.size(); ++i) {
    const Facet facet = {file, i, &contents[kHeaderBytes + i * kFacetBytes], order};
    if (!facet.vector(0)) repairs.note(polygons::kBadNormal, facet);
    for (std::size_t which = 1; which <= 3; ++which) {
      const std::optional<glm::dvec3> corner = facet.vector(which);
      if (!corner) throw DataError(fmt::format("{}: a corner is not finite", facet.place()));
      solid.corners.push_back(*corner);
    }
    spare_bits[i] = facet.spare_bits();
  }
  repairs.report(warnings);
  solid.colors = facet_colors(spare_bits, contents.substr(0, kTitleBytes));
  return solid;
}

}  // namespace tessera::stl
