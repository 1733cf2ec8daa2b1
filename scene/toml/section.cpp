#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/io/hex_color.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/toml/section.hpp>

namespace tessera::scene_file {
namespace {

constexpr int kMaxKeyParts = 16;

/// The length of the comment or string at the start of `text`, or else 1.
std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] != '"' && text[0] != '\'') return 1;
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
  std::size_t end = quote.size();
  while (end < text.size() && !text.substr(end).starts_with(quote)) end += text[0] == '"' && text[end] == '\\' ? 2 : 1;
  // A multi-line string may end in more than three quotes.
  return std::min(quote.size() == 3 ? text.find_first_not_of(text[0], end) : end + 1, text.size());
}

/// toml++ limits the nesting of values, but recurses without a limit over the parts of a dotted key.
void check_key_depth(std::string_view text, const std::string& file) {
  int parts = 1;
  for (std::size_t i = 0; i < text.size(); i += token_length(text.substr(i))) {
    if (text[i] == ',' || text[i] == '=' || text[i] == '\n') parts = 1;
    if (text[i] == '.' && ++parts > kMaxKeyParts) {
      const auto line = 1 + std::ranges::count(text.substr(0, i), '\n');
      throw LimitError(fmt::format("{}:{}: a dotted key is past the limit of {} parts", file, line, kMaxKeyParts));
    }
  }
}

std::optional<double> number_within(const toml::node& node, double min, double max) {
  const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
  return value && *value >= min && *value <= max ? value : std::nullopt;
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::filesystem::path& path) {
  const std::string file = printable(path.string());
  if (text.find('\0') != std::string_view::npos) {
    throw DataError(fmt::format("{}: it holds zero bytes, so it is UTF-16 or binary; save it as UTF-8", file));
  }
  check_key_depth(text, file);
  try {
    return toml::parse(text, std::string_view(file));
  } catch (const toml::parse_error& error) {
    throw DataError(fmt::format("{}:{}: {}", file, error.source().begin.line, printable(error.description())));
  }
}

std::string place_of(const toml::node& node) {
  const toml::source_region& source = node.source();
  return fmt::format("{}:{}", source.path ? *source.path : "scene", source.begin.line);
}

void fail(const toml::node& node, std::string_view reason) {
  throw DataError(fmt::format("{}: {}", place_of(node), reason));
}

std::vector<Entry> entries_of(const toml::table& table) {
  std::vector<Entry> entries;
  for (const auto& [key, value] : table) entries.push_back({key.str(), &value});
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::tuple(entry.value->source().begin.line, entry.key); });
  return entries;
}

Section::Section(const toml::node& node, std::string_view title, const std::vector<std::string_view>& known)
    : table_(node.as_table()), title_(title) {
  if (table_ == nullptr) fail(node, fmt::format("expected a table, such as {}", title));
  for (const auto& [key, value] : entries_of(*table_)) {
    if (std::ranges::find(known, key) != known.end()) continue;
    fail(*value, fmt::format("unknown key '{}' in {}; did you mean '{}'? (A setting would go above the first table.)",
                             printable(key), title, nearest_name(key, known)));
  }
}

const toml::node& Section::require(std::string_view key) const {
  if (find(key) == nullptr) fail(*table_, fmt::format("{} needs a {}", title_, key));
  return *find(key);
}

std::optional<std::string> Section::text(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) fail(*node, fmt::format("{} must be a text in quotes", key));
  return node->as_string()->get();
}

std::optional<std::size_t> Section::choice(std::string_view key, const std::vector<std::string_view>& words) const {
  const std::optional<std::string> word = text(key);
  if (!word) return std::nullopt;
  const auto found = std::ranges::find(words, lower_case(*word));
  if (found == words.end()) {
    fail(*find(key), fmt::format("{} must be one of {}, not '{}'", key, fmt::join(words, ", "), printable(*word)));
  }
  return found - words.begin();
}

std::optional<bool> Section::toggle(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (node->is_boolean()) return node->as_boolean()->get();
  if (!node->is_string()) fail(*node, fmt::format("{} must be true or false", key));
  return choice(key, {"off", "on"}) == 1U;
}

std::optional<double> Section::number(std::string_view key, double min, double max) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const std::optional<double> value = number_within(*node, min, max);
  if (!value) fail(*node, fmt::format("{} must be a number from {:g} to {:g}", key, min, max));
  return value;
}

std::optional<std::vector<double>> Section::numbers(std::string_view key, std::size_t count, double min,
                                                    double max) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const toml::array* list = node->as_array();
  std::vector<double> values;
  for (std::size_t i = 0; i < count; ++i) {
    const bool listed = list != nullptr && list->size() == count;
    const std::optional<double> value = number_within(listed ? (*list)[i] : *node, min, max);
    if (!value) fail(*node, fmt::format("{} must be a list of {} numbers from {:g} to {:g}", key, count, min, max));
    values.push_back(*value);
  }
  return values;
}

std::optional<glm::dvec3> Section::triple(std::string_view key, double min, double max) const {
  const std::optional<std::vector<double>> values = numbers(key, 3, min, max);
  if (!values) return std::nullopt;
  return glm::dvec3((*values)[0], (*values)[1], (*values)[2]);
}

std::optional<glm::dvec3> Section::color(std::string_view key, double min, double max) const {
  const toml::node* node = find(key);
  if (node == nullptr || !node->is_string()) return triple(key, min, max);
  const std::optional<Float3> decoded = parse_hex_color(node->as_string()->get());
  if (!decoded) fail(*node, fmt::format("{} must be a list of 3 numbers, or a text such as \"#ff8000\"", key));
  return glm::dvec3(decoded->x, decoded->y, decoded->z);
}

}  // namespace tessera::scene_file
