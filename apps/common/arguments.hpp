#pragma once

#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <tessera/scene/scene.hpp>

namespace tessera::app {

/// The command line makes no sense.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A flag that belongs to one command, as opposed to a setting.
struct Option {
  std::string name;   ///< Without the dashes.
  std::string value;  ///< What stands for its value in help. Empty for a switch, which takes none.
  std::string help;
  char letter = 0;       ///< Its short form, if it has one.
  bool repeats = false;  ///< It may be given several times, and `Arguments::repeated` has each.
};

/// What a command takes.
struct Usage {
  std::string name;  ///< What the user types to run it.
  std::vector<std::string>
      operands;  ///< As help shows them. One in [brackets] may be left out, and a last one with... may repeat.
  std::string summary;
  std::vector<Option> options;
  bool takes_settings = false;
  /// If given, what help says of the settings whose defaults are not the usual ones, by name.
  std::map<std::string, std::string> (*own_defaults)() = nullptr;
};

struct Arguments {
  std::vector<std::string> operands;
  /// The last value given for each option. A switch has an empty one.
  std::map<std::string, std::string> options;
  /// Each name and value of the options that repeat, in the order given.
  std::vector<std::pair<std::string, std::string>> repeated;
  /// The settings given as flags, for `apply_settings`. Each is known to be allowed.
  std::vector<SceneSetting> settings;
  /// The flags that were given again with another value, which took the first one's place.
  std::vector<std::string> overridden;

  bool has(const std::string& option) const { return options.contains(option); }
  std::string text(const std::string& option, const std::string& otherwise = "") const;
  /// All that an option which repeats was given.
  std::vector<std::string> values(const std::string& option) const;
  /// These two throw UsageError for anything outside the range.
  std::optional<int> integer(const std::string& option, int min, int max) const;
  std::optional<double> number(const std::string& option, double min, double max) const;
};

/// Reads the words after the command's name. With `--help` among them, the result has that option and nothing else.
/// Throws UsageError or SettingError.
Arguments parse_arguments(const Usage& usage, std::span<const std::string> words);

/// Throws UsageError if a flag was overridden, unless it is the one whose values the command `gathers` itself.
void refuse_dropped_flags(const Arguments& arguments, const std::string& gathers = "");

/// The parts of a list such as "a, b, c", without spaces.
std::vector<std::string> split_list(const std::string& text);

}  // namespace tessera::app
