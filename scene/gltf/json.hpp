#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <tessera/core/error.hpp>

namespace tessera::gltf {

/// One value of the file is wrong. Where the positions and faces do not depend on it, the reader can do without.
class BadValue : public DataError {
 public:
  using DataError::DataError;
};

/// A place in a JSON file, where there may be no value. It knows its path, such as `nodes[3].mesh`, and throws a
/// BadValue with that path when the value is of the wrong kind, or is absent and has no fallback.
class Json {
 public:
  static Json parse(std::string_view text);

  explicit operator bool() const { return value_ != nullptr; }
  const std::string& path() const { return path_; }
  [[noreturn]] void fail(std::string_view reason) const;

  Json operator[](std::string_view key) const;
  Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

  /// An absent array is empty.
  std::size_t size() const;
  Json at(std::size_t index) const;
  std::vector<Json> items() const;

  /// Within the range of a float.
  double number() const;
  double number(double fallback) const { return *this ? number() : fallback; }
  /// From 0 to 2^53.
  std::uint64_t integer() const;
  std::uint64_t integer(std::uint64_t fallback) const { return *this ? integer() : fallback; }
  /// This integer, checked as an index into `list`.
  int index_into(const Json& list) const;
  /// False if absent.
  bool flag() const;
  /// Empty if absent.
  const std::string& text() const;
  /// The position of this text among `names`; 0 if absent.
  int choice(std::initializer_list<std::string_view> names) const;

  template <std::size_t N>
  std::array<double, N> numbers(std::array<double, N> fallback) const {
    if (*this) read_numbers(fallback);
    return fallback;
  }

 private:
  void read_numbers(std::span<double> into) const;
  Json child(const nlohmann::json* value, std::string path) const;
  void expect(bool holds, std::string_view what) const;

  std::shared_ptr<const nlohmann::json> value_;  ///< Shares ownership of the whole file.
  std::string path_;
};

}  // namespace tessera::gltf
