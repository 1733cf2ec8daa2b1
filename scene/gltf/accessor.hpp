#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tessera/scene/gltf/document.hpp>

namespace tessera::gltf {

enum class ComponentType : std::uint16_t { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

/// Which elements of an accessor to read, in rising order. Empty means all.
using Picks = std::span<const std::uint32_t>;

/// A typed array in a glTF file. Once made, it is known to lie inside its buffer, and any thread may read it.
class Accessor {
 public:
  /// The accessor that `index` names. Its elements must have from `least` to `most` numbers.
  Accessor(Document& document, const Json& index, int least, int most);

  const Json& json() const { return json_; }
  std::size_t count() const { return count_; }
  int components() const { return components_; }

  /// Whether all elements are zero but those that `sparse_indices` lists.
  bool is_mostly_zero() const { return data_.empty(); }
  Picks sparse_indices() const { return sparse_indices_; }

  /// Overrides the file's word on whether integers stand for fractions.
  void set_normalized(bool normalized) { normalized_ = normalized; }
  /// Reads from these packed elements instead. They have gone through a decoder, and are integers if the file's are.
  void replace_data(std::span<const float> numbers);

  /// T consists of floats. Those that the accessor lacks come from `fill`. Throws for a number that is not finite.
  template <class T>
  std::vector<T> read(Picks picks = {}, T fill = {}) const {
    std::vector<T> values(picks.empty() ? count_ : picks.size(), fill);
    read_floats(picks, std::as_writable_bytes(std::span(values)), sizeof(T), true);
    return values;
  }
  /// The same, but numbers that are not finite pass.
  template <class T>
  std::vector<T> read_unchecked(Picks picks, T fill) const {
    std::vector<T> values(picks.empty() ? count_ : picks.size(), fill);
    read_floats(picks, std::as_writable_bytes(std::span(values)), sizeof(T), false);
    return values;
  }
  /// The numbers of all elements, end to end.
  std::vector<float> read_flat() const;
  std::vector<std::uint32_t> read_indices() const;

 private:
  void read_floats(Picks picks, std::span<std::byte> into, std::size_t into_stride, bool must_be_finite) const;
  void read_sparse(Document& document, const Json& sparse);
  template <class Visit>
  void for_each_element(Picks picks, Visit visit) const;

  Json json_;
  std::size_t count_ = 0;
  int components_ = 1;
  ComponentType type_ = ComponentType::float32;
  bool normalized_ = false;
  float one_ = 1;  ///< The integer that stands for 1.
  ByteSpan data_;  ///< Empty for all zeros.
  std::size_t stride_ = 0;
  std::vector<std::uint32_t> sparse_indices_;
  ByteSpan sparse_values_;
};

}  // namespace tessera::gltf
