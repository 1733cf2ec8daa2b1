#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/io/parse_number.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/ply/header.hpp>
#include <tessera/scene/polygons/byte_order.hpp>
#include <tessera/scene/polygons/repairs.hpp>
#include <tessera/scene/polygons/statements.hpp>

namespace tessera::ply {
namespace {

using polygons::cited;
using polygons::Statements;

template <class Number>
constexpr NumberType number_type(std::string_view name, std::string_view other_name) {
  return {name, other_name, sizeof(Number), std::is_integral_v<Number>, [](const char* bytes, std::endian order) {
            return static_cast<double>(polygons::stored_number<Number>(bytes, order));
          }};
}

constexpr std::array kNumberTypes = {
    number_type<std::int8_t>("char", "int8"),    number_type<std::uint8_t>("uchar", "uint8"),
    number_type<std::int16_t>("short", "int16"), number_type<std::uint16_t>("ushort", "uint16"),
    number_type<std::int32_t>("int", "int32"),   number_type<std::uint32_t>("uint", "uint32"),
    number_type<std::int64_t>("int64", "int64"), number_type<std::uint64_t>("uint64", "uint64"),
    number_type<float>("float", "float32"),      number_type<double>("double", "float64")};

/// The length up to and with the line "end_header". Binary rows may start with a byte that looks like a line end.
std::size_t header_length(std::string_view contents, const std::string& file) {
  constexpr std::size_t kRoomForMagic = 16;
  if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) {
    throw DataError(fmt::format("{}: it is UTF-16; save it as UTF-8", file));
  }
  if (lower_case(std::string(contents.substr(0, kRoomForMagic))).find("ply") == std::string::npos) {
    throw DataError(fmt::format("{}: it does not start with 'ply', so it is no PLY file", file));
  }
  for (std::size_t next = 0; next < contents.size();) {
    const std::size_t end = std::min(contents.find_first_of("\r\n", next), contents.size());
    const std::string_view line = polygons::trimmed(contents.substr(next, end - next));
    next = std::min(end + (contents.substr(end).starts_with("\r\n") ? 2 : 1), contents.size());
    if (lower_case(std::string(line)) == "end_header") return next;
  }
  throw DataError(fmt::format("{}: it has no line 'end_header'; is it cut off?", file));
}

std::string lower_word(Statements& in) { return lower_case(std::string(in.word())); }

std::optional<std::endian> read_format(Statements& in) {
  const std::string format = lower_word(in);
  if (format == "ascii") return std::nullopt;
  if (format == "binary_little_endian") return std::endian::little;
  if (format == "binary_big_endian") return std::endian::big;
  in.fail(fmt::format("the format {} is not ascii, binary_little_endian or binary_big_endian", cited(format)));
}

Element read_element(Statements& in) {
  Element element{.name = lower_word(in)};
  const std::string_view rows = in.word();
  if (!parse_number(rows, element.rows)) in.fail(fmt::format("{} is not a count of rows", cited(rows)));
  return element;
}

const NumberType* find_type(const std::string& name, const Statements& in) {
  for (const NumberType& type : kNumberTypes) {
    if (name == type.name || name == type.other_name) return &type;
  }
  in.fail(fmt::format("{} is not a type of PLY", cited(name)));
}

Property read_property(Statements& in) {
  const std::string first = lower_word(in);
  const NumberType* length_type = first == "list" ? find_type(lower_word(in), in) : nullptr;
  const NumberType* type = find_type(first == "list" ? lower_word(in) : first, in);
  return {lower_word(in), type, length_type};
}

}  // namespace

Column Element::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view wanted : names) {
    const auto found = std::ranges::find(properties, wanted, &Property::name);
    if (found != properties.end()) return found - properties.begin();
  }
  return std::nullopt;
}

Header parse_header(std::string_view contents, const std::string& file, std::vector<std::string>& warnings) {
  Header header{.file = file, .bytes = header_length(contents, file)};
  polygons::Repairs repairs;
  bool has_format = false;
  for (Statements in(contents.substr(0, header.bytes), file, polygons::Backslash::is_plain); in.next();) {
    const std::string_view keyword = in.keyword();
    if (keyword == "format") {
      header.byte_order = read_format(in);
      has_format = true;
    } else if (keyword == "element") {
      header.elements.push_back(read_element(in));
    } else if (keyword == "property") {
      if (header.elements.empty()) in.fail("a property comes before any element");
      header.elements.back().properties.push_back(read_property(in));
    } else if (keyword == "comment" || keyword == "obj_info") {
      if (lower_word(in) != "texturefile") continue;
      header.textures.push_back({std::string(polygons::unquoted(in.rest())), in.place()});
    } else if (keyword != "ply" && keyword != "end_header") {
      repairs.note("a line of the header is not PLY, so it is ignored", in);
    }
  }
  if (!has_format) throw DataError(fmt::format("{}: its header has no line 'format'", file));
  repairs.report(warnings);
  return header;
}

}  // namespace tessera::ply
