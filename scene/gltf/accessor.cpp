#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include <tessera/scene/gltf/accessor.hpp>

namespace tessera::gltf {
namespace {

ComponentType component_type(const Json& json) {
  const std::uint64_t code = json.integer();
  if (code < 5120 || code > 5126 || code == 5124) json.fail(fmt::format("{} is not a component type", code));
  return static_cast<ComponentType>(code);
}

/// Calls `use` with a zero of the C++ type that `type` stands for.
template <class Use>
auto with_type(ComponentType type, Use use) {
  switch (type) {
    case ComponentType::int8: return use(std::int8_t{});
    case ComponentType::uint8: return use(std::uint8_t{});
    case ComponentType::int16: return use(std::int16_t{});
    case ComponentType::uint16: return use(std::uint16_t{});
    case ComponentType::uint32: return use(std::uint32_t{});
    default: return use(float{});
  }
}

/// Where a size has 32 bits, a number that is too large must stay too large.
std::size_t as_size(const Json& number) { return std::min<std::uint64_t>(number.integer(), SIZE_MAX); }

std::size_t size_of(ComponentType type) {
  return with_type(type, [](auto zero) { return sizeof zero; });
}

void expect_index_type(ComponentType type, const Json& owner) {
  if (type == ComponentType::uint8 || type == ComponentType::uint16 || type == ComponentType::uint32) return;
  owner["componentType"].fail("indices must be unsigned integers");
}

/// Files are little-endian, as is every CPU that Tessera builds for.
std::uint32_t load_index(const std::uint8_t* bytes, std::size_t size) {
  std::uint32_t index = 0;
  std::memcpy(&index, bytes, size);
  return index;
}

/// The bytes of `count` elements, in the buffer view and at the offset that `owner` gives.
ByteSpan elements(Document& document, const Json& owner, std::uint64_t count, std::uint64_t size,
                  std::uint64_t stride) {
  const ByteSpan view = document.view(owner["bufferView"]);
  const std::uint64_t offset = owner["byteOffset"].integer(0);
  if (count == 0) return {};
  if (offset + size > view.size() || count - 1 > (view.size() - offset - size) / stride) {
    owner.fail(fmt::format("a count of {} from byte {} does not fit the {} bytes of bufferViews[{}]", count, offset,
                           view.size(), owner["bufferView"].integer()));
  }
  return view.subspan(offset);
}

}  // namespace

Accessor::Accessor(Document& document, const Json& index, int least, int most)
    : json_(document.follow(index, "accessors")),
      count_(as_size(json_["count"])),
      type_(component_type(json_["componentType"])),
      normalized_(json_["normalized"].flag()) {
  // Nothing in glTF uses a MAT2 or MAT3, the only types with padding.
  constexpr std::array kComponents{1, 2, 3, 4, 0, 0, 16};
  const Json type = json_["type"];
  if (!type) type.fail("is missing");
  components_ = kComponents.at(type.choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"}));
  if (components_ < least || components_ > most)
    type.fail(fmt::format("{} does not suit {}", type.text(), index.path()));
  if (type_ != ComponentType::float32) {
    one_ = with_type(type_, [](auto zero) { return static_cast<float>(std::numeric_limits<decltype(zero)>::max()); });
  }

  const std::size_t size = components_ * size_of(type_);
  if (const Json view = json_["bufferView"]) {
    const Json stride = document.follow(view, "bufferViews")["byteStride"];
    stride_ = stride.integer(0) == 0 ? size : as_size(stride);
    if (stride_ < size) stride.fail(fmt::format("is less than the {} bytes of an element of {}", size, json_.path()));
    data_ = elements(document, json_, count_, size, stride_);
  }
  if (const Json sparse = json_["sparse"]) read_sparse(document, sparse);
}

void Accessor::read_sparse(Document& document, const Json& sparse) {
  const std::uint64_t count = sparse["count"].integer();
  const Json indices = sparse["indices"];
  const ComponentType index_type = component_type(indices["componentType"]);
  expect_index_type(index_type, indices);
  const std::size_t index_size = size_of(index_type);
  const std::size_t value_size = components_ * size_of(type_);
  const ByteSpan index_bytes = elements(document, indices, count, index_size, index_size);
  sparse_values_ = elements(document, sparse["values"], count, value_size, value_size);

  document.reserve(count, sizeof(std::uint32_t), sparse);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t index = load_index(&index_bytes[i * index_size], index_size);
    if (index >= count_) indices.fail(fmt::format("index {} is past the accessor's {} elements", index, count_));
    if (i > 0 && index <= sparse_indices_.back()) indices.fail("must rise");
    sparse_indices_.push_back(index);
  }
}

void Accessor::replace_data(std::span<const float> numbers) {
  count_ = numbers.size() / components_;
  type_ = ComponentType::float32;
  data_ = {reinterpret_cast<const std::uint8_t*>(numbers.data()), numbers.size_bytes()};
  stride_ = components_ * sizeof(float);
  sparse_indices_.clear();
}

/// Calls `visit(position among the picks, the element's bytes)`.
template <class Visit>
void Accessor::for_each_element(Picks picks, Visit visit) const {
  static constexpr std::array<std::uint8_t, 16 * sizeof(float)> kZeros{};
  const std::size_t size = components_ * size_of(type_);
  std::size_t sparse = 0;
  for (std::size_t i = 0; i < (picks.empty() ? count_ : picks.size()); ++i) {
    const std::size_t element = picks.empty() ? i : picks[i];
    while (sparse < sparse_indices_.size() && sparse_indices_[sparse] < element) ++sparse;
    if (sparse < sparse_indices_.size() && sparse_indices_[sparse] == element) {
      visit(i, &sparse_values_[sparse * size]);
    } else {
      visit(i, data_.empty() ? kZeros.data() : &data_[element * stride_]);
    }
  }
}

void Accessor::read_floats(Picks picks, std::span<std::byte> into, std::size_t into_stride, bool must_be_finite) const {
  const bool is_fraction = normalized_ && one_ != 1;
  with_type(type_, [&](auto stored) {
    for_each_element(picks, [&](std::size_t i, const std::uint8_t* bytes) {
      for (int k = 0; k < components_; ++k) {
        std::memcpy(&stored, bytes + k * sizeof stored, sizeof stored);
        auto number = static_cast<float>(stored);
        if (must_be_finite && !std::isfinite(number))
          json_.fail(fmt::format("element {} is not finite", picks.empty() ? i : picks[i]));
        if (is_fraction) number = std::max(number / one_, -1.0F);
        std::memcpy(&into[i * into_stride + k * sizeof number], &number, sizeof number);
      }
    });
  });
}

std::vector<float> Accessor::read_flat() const {
  std::vector<float> numbers(count_ * components_);
  read_floats({}, std::as_writable_bytes(std::span(numbers)), components_ * sizeof(float), true);
  return numbers;
}

std::vector<std::uint32_t> Accessor::read_indices() const {
  expect_index_type(type_, json_);
  std::vector<std::uint32_t> indices(count_);
  with_type(type_, [&](auto zero) {
    for_each_element({},
                     [&](std::size_t i, const std::uint8_t* bytes) { indices[i] = load_index(bytes, sizeof zero); });
  });
  return indices;
}

}  // namespace tessera::gltf
