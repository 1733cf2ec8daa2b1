#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/polygons/model.hpp>

// Internal: a PLY file is a series of tables, called elements. Its header names them and their columns, or properties.
namespace tessera::ply {

struct NumberType {
  std::string_view name;
  std::string_view other_name;
  std::size_t bytes;
  bool is_integer;
  double (*read)(const char* bytes, std::endian order);
};

struct Property {
  std::string name;  ///< In lower case.
  const NumberType* type;
  const NumberType* length_type;  ///< Null unless the property is a list.
};

/// A property's place in its element. Nothing for one that the element lacks.
using Column = std::optional<std::size_t>;

struct Element {
  std::string name;  ///< In lower case.
  std::uint64_t rows;
  std::vector<Property> properties;

  /// The first of these names that a property has.
  Column find(std::initializer_list<std::string_view> names) const;
};

struct Header {
  std::string file;                       ///< For messages.
  std::optional<std::endian> byte_order;  ///< Nothing for text.
  std::vector<Element> elements;
  std::vector<polygons::Mention> textures;
  std::size_t bytes = 0;  ///< Where the rows start.
};

Header parse_header(std::string_view contents, const std::string& file, std::vector<std::string>& warnings);

}  // namespace tessera::ply
