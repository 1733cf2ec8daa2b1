#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/gltf/json.hpp>

namespace tessera::gltf {
namespace {

/// nlohmann-json has a callback that could count the depth, but it makes parsing quadratic.
void check_nesting(std::string_view text) {
  std::int64_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') in_string = !in_string;
    if (letter == '\\') ++i;
    if (in_string) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > kMaxNesting) {
      throw LimitError(fmt::format("the JSON is nested over {} deep, which is the limit", kMaxNesting));
    }
  }
}

/// Without the library's error code, and without the token, which can be a whole embedded buffer.
std::string_view reason_of(std::string_view message) {
  message.remove_prefix(message.find(' ') + 1);
  return message.substr(0, std::min<std::size_t>(message.find("; last read"), 200));
}

}  // namespace

Json Json::parse(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw DataError("the file is UTF-16, but glTF must be UTF-8");
  check_nesting(text);
  Json root;
  try {
    root.value_ = std::make_shared<nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    throw DataError(fmt::format("not valid JSON: {}", printable(reason_of(error.what()))));
  }
  if (!root.value_->is_object()) throw DataError("the JSON is not an object");
  return root;
}

void Json::fail(std::string_view reason) const { throw BadValue(fmt::format("{}: {}", path_, printable(reason))); }

void Json::expect(bool holds, std::string_view what) const {
  if (!holds) fail(value_ ? fmt::format("must be {}", what) : "is missing");
}

Json Json::child(const nlohmann::json* value, std::string path) const {
  Json result;
  if (value != nullptr && !value->is_null()) result.value_ = {value_, value};
  result.path_ = std::move(path);
  return result;
}

Json Json::operator[](std::string_view key) const {
  std::string path = path_ + (path_.empty() ? "" : ".");
  path += key;
  if (!value_) return child(nullptr, std::move(path));
  expect(value_->is_object(), "an object");
  const auto member = value_->find(key);
  return child(member == value_->end() ? nullptr : &*member, std::move(path));
}

std::size_t Json::size() const {
  if (!value_) return 0;
  expect(value_->is_array(), "an array");
  return value_->size();
}

Json Json::at(std::size_t index) const {
  return child(index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", path_, index));
}

std::vector<Json> Json::items() const {
  std::vector<Json> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(i);
  return all;
}

double Json::number() const {
  expect(value_ && value_->is_number(), "a number");
  const auto value = value_->get<double>();
  expect(std::abs(value) <= std::numeric_limits<float>::max(), "finite as a 32-bit float");
  return value;
}

std::uint64_t Json::integer() const {
  const double value = number();
  expect(value >= 0 && value <= 0x1p53 && value == std::floor(value), "a whole number from 0 to 2^53");
  return static_cast<std::uint64_t>(value);
}

int Json::index_into(const Json& list) const {
  const std::uint64_t index = integer();
  if (index >= list.size()) fail(fmt::format("there is no {}[{}]; the list has {}", list.path(), index, list.size()));
  return static_cast<int>(index);
}

bool Json::flag() const {
  if (!value_) return false;
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

const std::string& Json::text() const {
  static const std::string kEmpty;
  if (!value_) return kEmpty;
  expect(value_->is_string(), "a string");
  return value_->get_ref<const std::string&>();
}

int Json::choice(std::initializer_list<std::string_view> names) const {
  if (!value_) return 0;
  const auto* const found = std::find(names.begin(), names.end(), text());
  if (found != names.end()) return static_cast<int>(found - names.begin());
  std::string allowed;
  for (const std::string_view name : names) allowed += fmt::format("{}{}", allowed.empty() ? "" : ", ", name);
  fail(fmt::format("\"{}\" is not one of {}", text(), allowed));
}

void Json::read_numbers(std::span<double> into) const {
  if (size() != into.size()) fail(fmt::format("has {} numbers, but must have {}", size(), into.size()));
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = at(i).number();
}

}  // namespace tessera::gltf
