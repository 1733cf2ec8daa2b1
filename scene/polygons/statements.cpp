#include <algorithm>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/io/parse_number.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/polygons/statements.hpp>

namespace tessera::polygons {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::optional<double> parse_whole(std::string_view word) {
  double value = 0;
  const bool whole = parse_number(word, value);
  return whole && fits_float(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Statements::Statements(std::string_view text, std::string_view file, Backslash backslash)
    : file_(printable(file)), unread_(text), backslash_(backslash) {
  if (text.find('\0') != std::string_view::npos) {
    throw DataError(fmt::format("{}: it holds zero bytes, so it is UTF-16 or binary; save it as UTF-8", file_));
  }
}

std::string_view Statements::take_line() {
  std::size_t length = 0;
  while (length < unread_.size() && unread_[length] != '\n' && unread_[length] != '\r') ++length;
  std::string_view line = unread_.substr(0, length);
  unread_.remove_prefix(length);
  terminated_ = !unread_.empty();
  if (terminated_) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
  ++lines_read_;
  // Files that were joined end to end have a mark in the middle too.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return trimmed(line);
}

bool Statements::next() {
  do {
    if (unread_.empty()) return false;
    statement_ = take_line();
  } while (statement_.empty() || statement_.front() == '#');
  line_ = lines_read_;

  // A comment may well end in a Windows folder's name.
  if (backslash_ == Backslash::continues_line && statement_.ends_with('\\') &&
      statement_.find('#') == std::string_view::npos) {
    joined_ = statement_;
    while (joined_.ends_with('\\')) {
      joined_.back() = ' ';
      joined_ += take_line();
    }
    statement_ = joined_;
  }
  keyword_ = lower_case(std::string(word()));
  return true;
}

std::string_view Statements::word() {
  std::size_t start = 0;
  while (start < statement_.size() && is_blank(statement_[start])) ++start;
  std::size_t end = start;
  // Old Windows programs print infinity as 1.#INF, which must not pass for 1 and a comment.
  const auto starts_comment = [&] { return statement_[end] == '#' && (end == start || statement_[end - 1] != '.'); };
  while (end < statement_.size() && !is_blank(statement_[end]) && !starts_comment()) ++end;
  const std::string_view found = statement_.substr(start, end - start);
  statement_.remove_prefix(end);
  return found;
}

std::string_view Statements::rest() {
  std::string_view name = statement_;
  statement_ = {};
  for (std::size_t i = 1; i < name.size(); ++i) {
    if (name[i] == '#' && is_blank(name[i - 1]) && (i + 1 == name.size() || is_blank(name[i + 1]))) {
      name = name.substr(0, i);
    }
  }
  return trimmed(name);
}

std::optional<double> Statements::optional_number() {
  const std::string_view text = word();
  if (text.empty()) return std::nullopt;
  const std::optional<double> value = to_number(text);
  if (!value) fail(fmt::format("{} is not a finite number that a 32-bit float can hold", cited(text)));
  return value;
}

double Statements::number() {
  const std::optional<double> value = optional_number();
  if (!value) fail(fmt::format("{} has too few numbers{}", cited(keyword_), cut_off_hint()));
  return *value;
}

std::string Statements::place() const { return fmt::format("{}:{}", file_, line_); }

void Statements::fail(std::string_view reason) const { throw DataError(fmt::format("{}: {}", place(), reason)); }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view unquoted(std::string_view text) {
  return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

std::string_view without_padding(std::string_view text) {
  while (text.ends_with('\0') || text.ends_with('\x1A')) text.remove_suffix(1);
  return text;
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (const std::optional<double> value = parse_whole(word)) return value;
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  return parse_whole(with_point);
}

std::string cited(std::string_view word) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("'{}{}'", printable(word.substr(0, kLongest)), word.size() > kLongest ? "..." : "");
}

}  // namespace tessera::polygons
