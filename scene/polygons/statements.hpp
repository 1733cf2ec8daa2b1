#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace tessera::polygons {

/// What a backslash means at the end of a line.
enum class Backslash : std::uint8_t { continues_line, is_plain };

/// Internal: reads OBJ, MTL, STL or PLY text, one statement at a time and then word by word.
class Statements {
 public:
  /// `file` is for messages. Throws DataError if the text is UTF-16 or binary.
  Statements(std::string_view text, std::string_view file, Backslash backslash = Backslash::continues_line);

  /// Moves to the next statement, past blank lines and comments. False at the end.
  bool next();
  /// The statement's first word, in lower case.
  std::string_view keyword() const { return keyword_; }

  /// Empty at the end of the statement, or at a comment.
  std::string_view word();
  /// What is left, as a name that may hold spaces. In a name, only a # that stands alone starts a comment.
  std::string_view rest();
  /// Nothing at the end of the statement. Throws DataError for a word that is no finite number.
  std::optional<double> optional_number();
  double number();

  std::uint32_t line() const { return line_; }
  /// Whether the text stops in this statement, with no line end.
  bool is_unterminated() const { return !terminated_; }
  /// The end of a message about a statement that is too short.
  std::string_view cut_off_hint() const { return terminated_ ? "" : "; is the file cut off?"; }
  /// "file:line".
  std::string place() const;
  [[noreturn]] void fail(std::string_view reason) const;

 private:
  std::string_view take_line();

  std::string file_;
  std::string_view unread_;
  Backslash backslash_;
  std::string_view statement_;
  std::string joined_;  ///< Holds a statement that backslashes continue over several lines.
  std::string keyword_;
  std::uint32_t line_ = 0;
  std::uint32_t lines_read_ = 0;
  bool terminated_ = true;
};

inline bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f'; }
std::string_view trimmed(std::string_view text);
/// Without the double quotes around it, if it has them.
std::string_view unquoted(std::string_view text);

/// Without the zeros or the Ctrl-Z with which old programs end a file.
std::string_view without_padding(std::string_view text);

/// False for NaN too.
inline bool fits_float(double value) {
  return std::abs(value) <= static_cast<double>(std::numeric_limits<float>::max());
}
/// A number that a float can hold. A leading + and a decimal comma are allowed.
std::optional<double> to_number(std::string_view word);

/// A word from a file, quoted and cut to a length that suits a message.
std::string cited(std::string_view word);

}  // namespace tessera::polygons
