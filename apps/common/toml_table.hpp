#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

// Typed values from a lesson or a suite. Each error is a DataError that names the file and line.
namespace tessera::app {

toml::table parse_toml_text(std::string_view text, const std::filesystem::path& path);

/// "file:line".
std::string place_in_toml(const toml::node& node);
[[noreturn]] void refuse_toml(const toml::node& node, std::string_view reason);

/// A table whose keys must all be `known`. A getter returns nothing if its key is absent.
class TomlTable {
 public:
  TomlTable(const toml::node& node, std::string_view title, const std::vector<std::string_view>& known);

  const toml::node* find(std::string_view key) const { return table_->get(key); }
  const toml::node& require(std::string_view key) const;

  std::optional<std::string> text(std::string_view key) const;
  /// The place of the value among `words`.
  std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string_view>& words) const;
  std::optional<double> number(std::string_view key, double min, double max) const;
  bool is_on(std::string_view key) const;
  std::vector<const toml::node*> list(std::string_view key) const;

 private:
  /// Null if the key is absent. `kind` words what `fits` asks for.
  template <class Test>
  const toml::node* checked(std::string_view key, std::string_view kind, Test fits) const;

  const toml::table* table_;
  std::string_view title_;
};

}  // namespace tessera::app
