#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/ply/header.hpp>
#include <tessera/scene/polygons/repairs.hpp>
#include <tessera/scene/polygons/statements.hpp>

namespace tessera::ply {

/// Internal: reads the rows of one element after another, as doubles, whether they are text or binary.
class Rows {
 public:
  Rows(std::string_view contents, const Header& header, polygons::Repairs& repairs);

  /// Throws DataError if the file is too short for the element, so its count of rows is then safe to allocate.
  void start(const Element& element);
  /// Moves to the element's next row. False after its last.
  bool next();
  /// Notes anything that follows the last element.
  void finish();

  /// A value that is missing, or no number that a float can hold, is NaN.
  double number(Column column) const;
  /// Empty if the column is absent.
  std::span<const double> list(Column column) const;

  /// The file, and the line of a text or else the row.
  std::string place() const;
  [[noreturn]] void fail(std::string_view reason) const;

 private:
  void read_list(const Property& property);
  /// Nothing at the end of a line of text.
  std::optional<double> read_value(const NumberType& type);
  std::string_view next_word();

  const Header* header_;
  polygons::Repairs* repairs_;
  std::string_view unread_;  ///< In a text, it stays all of the rows.
  std::optional<polygons::Statements> text_;
  std::string_view first_word_;  ///< Of the line, until it is used.
  const Element* element_ = nullptr;
  std::uint64_t rows_read_ = 0;
  std::vector<double> values_;
  std::vector<std::size_t> starts_;  ///< Of each property among `values_`, and then their end.
};

}  // namespace tessera::ply
