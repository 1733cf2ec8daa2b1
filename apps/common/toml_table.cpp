#include "common/toml_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>

namespace tessera::app {

toml::table parse_toml_text(std::string_view text, const std::filesystem::path& path) {
  // toml++ recurses without a limit over the parts of a dotted key. These files are a page long, so all their dots can
  // count.
  constexpr int kMaxDots = 2000;
  const std::string file = printable(path.string());
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    if (letter == '\0') throw DataError(file + ": it holds zero bytes, so it is UTF-16 or binary; save it as UTF-8");
    if (letter == '\n') ++line;
    if (letter == '.' && ++dots > kMaxDots) {
      throw LimitError(fmt::format("{}:{}: dotted keys and text are past the limit of {} dots", file, line, kMaxDots));
    }
  }
  try {
    return toml::parse(text, std::string_view(file));
  } catch (const toml::parse_error& error) {
    throw DataError(fmt::format("{}:{}: {}", file, error.source().begin.line, printable(error.description())));
  }
}

std::string place_in_toml(const toml::node& node) {
  const toml::source_region& where = node.source();
  return fmt::format("{}:{}", where.path ? *where.path : "TOML", where.begin.line);
}

void refuse_toml(const toml::node& node, std::string_view reason) {
  throw DataError(fmt::format("{}: {}", place_in_toml(node), reason));
}

TomlTable::TomlTable(const toml::node& node, std::string_view title, const std::vector<std::string_view>& known)
    : table_(node.as_table()), title_(title) {
  if (!node.is_table()) refuse_toml(node, fmt::format("expected a table, such as {}", title));
  for (const auto& [key, value] : *table_) {
    if (std::ranges::count(known, key.str()) > 0) continue;
    refuse_toml(value, fmt::format("unknown key '{}' in {}; did you mean '{}'?", printable(key.str()), title,
                                   nearest_name(key.str(), known)));
  }
}

template <class Test>
const toml::node* TomlTable::checked(std::string_view key, std::string_view kind, Test fits) const {
  const toml::node* value = find(key);
  if (value != nullptr && !fits(*value)) refuse_toml(*value, fmt::format("{} must be {}", key, kind));
  return value;
}

const toml::node& TomlTable::require(std::string_view key) const {
  if (!table_->contains(key)) refuse_toml(*table_, fmt::format("{} needs a {}", title_, key));
  return *find(key);
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
  const toml::node* value = checked(key, "a text in quotes", [](const toml::node& node) { return node.is_string(); });
  return value != nullptr ? value->value<std::string>() : std::nullopt;
}

std::optional<std::size_t> TomlTable::choice(std::string_view key, const std::vector<std::string_view>& words) const {
  const std::string word = text(key).value_or("");
  const auto found = std::ranges::find(words, lower_case(word));
  const std::string kind = fmt::format("one of {}, not '{}'", fmt::join(words, ", "), printable(word));
  if (checked(key, kind, [&](const toml::node&) { return found != words.end(); }) == nullptr) return std::nullopt;
  return found - words.begin();
}

std::optional<double> TomlTable::number(std::string_view key, double min, double max) const {
  const toml::node* value =
      checked(key, fmt::format("a number from {:g} to {:g}", min, max), [&](const toml::node& node) {
        const double given = node.value_or(min - 1);
        return node.is_number() && given >= min && given <= max;
      });
  return value != nullptr ? value->value<double>() : std::nullopt;
}

bool TomlTable::is_on(std::string_view key) const {
  const toml::node* value =
      checked(key, "true or false", [](const toml::node& node) { return node.is_boolean() || node.is_string(); });
  return value != nullptr && value->is_boolean() ? value->as_boolean()->get() : choice(key, {"off", "on"}) == 1U;
}

std::vector<const toml::node*> TomlTable::list(std::string_view key) const {
  std::vector<const toml::node*> items;
  if (const toml::node* value = checked(key, "a list", [](const toml::node& node) { return node.is_array(); })) {
    for (const toml::node& item : *value->as_array()) items.push_back(&item);
  }
  return items;
}

}  // namespace tessera::app
