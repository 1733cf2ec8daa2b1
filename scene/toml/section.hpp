#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <glm/vec3.hpp>
#include <toml++/toml.h>

#include <tessera/core/error.hpp>

// Internal: typed values from TOML, with messages that name the file and line.
namespace tessera::scene_file {

toml::table parse_toml(std::string_view text, const std::filesystem::path& path);

/// "file:line".
std::string place_of(const toml::node& node);
[[noreturn]] void fail(const toml::node& node, std::string_view reason);

/// Returns `work()`. An error from it gets the place of `node` in front.
template <class Work>
auto on_behalf_of(const toml::node& node, const Work& work) {
  try {
    return work();
  } catch (const FileError& error) {
    throw FileError(fmt::format("{}: {}", place_of(node), error.what()));
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("{}: {}", place_of(node), error.what()));
  } catch (const DataError& error) {
    fail(node, error.what());
  }
}

struct Entry {
  std::string_view key;
  const toml::node* value;
};

/// In the order of the file.
std::vector<Entry> entries_of(const toml::table& table);

/// A table with a fixed set of keys. Each getter returns nothing if its key is absent.
class Section {
 public:
  /// Throws DataError unless `node` is a table whose keys are all `known`. `title` is for messages.
  Section(const toml::node& node, std::string_view title, const std::vector<std::string_view>& known);

  const toml::node* find(std::string_view key) const { return table_->get(key); }
  const toml::node& require(std::string_view key) const;

  std::optional<std::string> text(std::string_view key) const;
  /// The place of the value among `words`.
  std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string_view>& words) const;
  /// true or false; or "on" or "off", as in a flag.
  std::optional<bool> toggle(std::string_view key) const;
  std::optional<double> number(std::string_view key, double min, double max) const;
  /// A list of `count` numbers. One number stands for a list of equal ones.
  std::optional<std::vector<double>> numbers(std::string_view key, std::size_t count, double min, double max) const;
  std::optional<glm::dvec3> triple(std::string_view key, double min, double max) const;
  /// A linear triple, or "#rrggbb" in sRGB.
  std::optional<glm::dvec3> color(std::string_view key, double min, double max) const;

 private:
  const toml::table* table_;
  std::string_view title_;
};

}  // namespace tessera::scene_file
