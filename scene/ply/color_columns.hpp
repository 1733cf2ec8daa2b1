#pragma once

#include <array>
#include <span>

#include <tessera/core/vector_types.hpp>
#include <tessera/scene/ply/rows.hpp>

namespace tessera::ply {

/// Internal: where an element keeps its colours, and on what scale. Alpha is not read, for scanners leave it zero or
/// keep their confidence in it.
class ColorColumns {
 public:
  explicit ColorColumns(const Element& element);

  bool exist() const { return columns_[0].has_value(); }
  /// The row's colour, on the file's scale.
  Float4 read(const Rows& rows, polygons::Repairs& repairs) const;
  /// Makes all the colours of the element linear.
  void decode(std::span<Float4> colors) const;

 private:
  std::array<Column, 3> columns_;
  const NumberType* type_ = nullptr;
  bool is_harmonic_ = false;
};

}  // namespace tessera::ply
