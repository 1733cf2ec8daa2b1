#include "common/arguments.hpp"

#include <algorithm>
#include <charconv>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <tessera/core/text.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera::app {
namespace {

// libc++ has std::from_chars for integers only.
auto from_text(const char* first, const char* last, int& number) { return std::from_chars(first, last, number); }
auto from_text(const char* first, const char* last, double& number) {
  return fast_float::from_chars(first, last, number);
}

template <class Number>
std::optional<Number> read_option(const Arguments& arguments, const std::string& option, const char* kind, Number min,
                                  Number max) {
  if (!arguments.has(option)) return std::nullopt;
  const std::string text = arguments.text(option);
  Number number{};
  const auto [stop, error] = from_text(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && stop == text.data() + text.size() && number >= min && number <= max) return number;
  throw UsageError(fmt::format("{}: expected {} from {} to {}, not '{}'", option, kind, min, max, text));
}

void declare_flags(CLI::App& parser, const Usage& usage) {
  parser.allow_extras();
  parser.set_help_flag("-h,--help");
  for (const Option& option : usage.options) {
    const std::string names = (option.letter != 0 ? fmt::format("-{},--", option.letter) : "--") + option.name;
    if (option.value.empty()) {
      parser.add_flag(names);
    } else {
      parser.add_option(names)->take_all()->allow_extra_args(option.value.ends_with("..."));
    }
  }
  if (!usage.takes_settings) return;
  for (const SettingInfo& setting : settings_table()) {
    parser.add_option("--" + setting.name)->take_all();
  }
}

/// CLI11 wants the last word first, and would take the word after `--name=` for its value.
std::vector<std::string> words_for_cli11(std::span<const std::string> words) {
  std::vector<std::string> result;
  for (const std::string& word : words) {
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      result.insert(result.end(), {word.substr(0, word.size() - 1), ""});
    } else {
      result.push_back(word);
    }
  }
  std::reverse(result.begin(), result.end());
  return result;
}

[[noreturn]] void refuse_flag(const CLI::App& parser, const std::string& word) {
  const std::string flag = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for (const CLI::Option* option : parser.get_options()) names.emplace_back(option->get_lnames().front());
  const std::string bare = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
  throw UsageError(fmt::format("unknown flag {}; the nearest is --{}", flag, nearest_name(bare, names)));
}

std::vector<std::string> read_operands(const CLI::App& parser) {
  std::vector<std::string> operands;
  bool flags_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (flags_ended || !word.starts_with('-')) {
      operands.push_back(word);
    } else if (word == "--") {
      flags_ended = true;
    } else {
      refuse_flag(parser, word);
    }
  }
  return operands;
}

std::vector<std::pair<std::string, std::string>> read_repeated(const CLI::App& parser, const Usage& usage) {
  std::vector<std::pair<std::string, std::string>> repeated;
  std::map<std::string, std::size_t> taken;
  for (const CLI::Option* given : parser.parse_order()) {
    const auto option = std::ranges::find(usage.options, given->get_lnames().front(), &Option::name);
    if (option == usage.options.end() || !option->repeats) continue;
    repeated.emplace_back(option->name, given->results().at(taken[option->name]++));
  }
  return repeated;
}

std::vector<std::string> read_overridden(const CLI::App& parser, const Usage& usage) {
  std::vector<std::string> names;
  for (const CLI::Option* given : parser.get_options()) {
    if (std::ranges::adjacent_find(given->results(), std::not_equal_to()) == given->results().end()) continue;
    const std::string& name = given->get_lnames().front();
    const auto option = std::ranges::find(usage.options, name, &Option::name);
    const bool adds_up =
        option != usage.options.end() ? option->repeats : find_setting(name).form.type == SettingType::lights;
    if (!adds_up) names.push_back(name);
  }
  return names;
}

void check_operand_count(const Usage& usage, const std::vector<std::string>& operands) {
  const bool takes_more = !usage.operands.empty() && usage.operands.back().ends_with("...");
  if (operands.size() > usage.operands.size() && !takes_more) {
    throw UsageError(fmt::format("unexpected '{}'; see {} --help", operands[usage.operands.size()], usage.name));
  }
  if (operands.size() < usage.operands.size() && !usage.operands[operands.size()].starts_with('[')) {
    const std::string& name = usage.operands[operands.size()];
    throw UsageError(fmt::format("{} is missing; see {} --help", name.substr(0, name.find("...")), usage.name));
  }
}

}  // namespace

std::string Arguments::text(const std::string& option, const std::string& otherwise) const {
  return has(option) ? options.at(option) : otherwise;
}

std::vector<std::string> Arguments::values(const std::string& option) const {
  std::vector<std::string> all;
  for (const auto& [name, value] : repeated) {
    if (name == option) all.push_back(value);
  }
  return all;
}

std::optional<int> Arguments::integer(const std::string& option, int min, int max) const {
  return read_option(*this, option, "a whole number", min, max);
}

std::optional<double> Arguments::number(const std::string& option, double min, double max) const {
  return read_option(*this, option, "a number", min, max);
}

Arguments parse_arguments(const Usage& usage, std::span<const std::string> words) {
  CLI::App parser;
  declare_flags(parser, usage);
  try {
    parser.parse(words_for_cli11(words));
  } catch (const CLI::CallForHelp&) {
    return {.options = {{"help", ""}}};
  } catch (const CLI::ArgumentMismatch&) {
    throw UsageError(words.back() + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }

  Arguments arguments{.operands = read_operands(parser), .repeated = read_repeated(parser, usage)};
  for (const Option& option : usage.options) {
    const std::vector<std::string>& values = parser.get_option("--" + option.name)->results();
    if (values.empty()) continue;
    if (option.value.empty() && values.back() != "true") throw UsageError("--" + option.name + " takes no value");
    arguments.options[option.name] = option.value.empty() ? "" : values.back();
  }
  if (usage.takes_settings) {
    for (const SettingInfo& setting : settings_table()) {
      for (const std::string& value : parser.get_option("--" + setting.name)->results()) {
        arguments.settings.push_back({setting.name, value});
      }
    }
    // A bad value is refused now, not after a long load.
    Settings trial;
    apply_settings(trial, arguments.settings);
  }
  arguments.overridden = read_overridden(parser, usage);
  check_operand_count(usage, arguments.operands);
  return arguments;
}

void refuse_dropped_flags(const Arguments& arguments, const std::string& gathers) {
  for (const std::string& name : arguments.overridden) {
    if (name != gathers) throw UsageError(fmt::format("--{} is given twice, but only one value could count", name));
  }
}

std::vector<std::string> split_list(const std::string& text) {
  std::vector<std::string> parts(1);
  for (const char character : text) {
    if (character == ',') {
      parts.emplace_back();
    } else if (character != ' ') {
      parts.back() += character;
    }
  }
  return parts;
}

}  // namespace tessera::app
