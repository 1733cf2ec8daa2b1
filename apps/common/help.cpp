#include "common/help.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tessera::app {
namespace {

constexpr std::size_t kHelpColumn = 30;
constexpr std::size_t kWidth = 100;

/// A flag, with its help wrapped in a column to the right.
std::string entry(const std::string& flag, const std::string& help) {
  std::string text;
  std::string line = "  " + flag + " ";
  std::istringstream words(help);
  bool is_first = true;
  for (std::string word; words >> word; is_first = false) {
    if (is_first ? line.size() >= kHelpColumn : line.size() + 1 + word.size() > kWidth) {
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
      line.clear();
    }
    line = fmt::format("{:{}} {}", line, kHelpColumn - 1, word);
  }
  return text + line + "\n";
}

std::string option_entry(const Option& option) { return entry(synopsis(option), option.help); }

std::string settings_help(const Usage& usage) {
  const auto defaults = usage.own_defaults != nullptr ? usage.own_defaults() : std::map<std::string, std::string>();
  const auto setting_entry = [&](SettingInfo setting) {
    if (const auto own = defaults.find(setting.name); own != defaults.end()) {
      setting.default_value = own->second;
      setting.optional = false;
    }
    return option_entry(as_option(setting));
  };
  std::string text = "\nEveryday settings, with defaults in brackets:\n";
  for (const SettingInfo& setting : settings_table()) {
    if (setting.everyday) text += setting_entry(setting);
  }
  std::string_view title;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.everyday) continue;
    if (title != group_title(setting.group)) {
      title = group_title(setting.group);
      text += fmt::format("\n{}:\n", title);
    }
    text += setting_entry(setting);
  }
  return text;
}

}  // namespace

std::string synopsis(const Usage& usage) {
  std::string text = usage.name;
  for (const std::string& operand : usage.operands) text += " " + operand;
  return text;
}

std::string synopsis(const Option& option) {
  const std::string letter = option.letter != 0 ? fmt::format("-{}, ", option.letter) : "";
  return fmt::format("{}--{} {}", letter, option.name, option.value);
}

Option as_option(const SettingInfo& setting) {
  std::vector<std::string> ways = setting.form.choices;
  if (!setting.form.syntax.empty()) ways.push_back(setting.form.syntax);
  std::string help = setting.help;
  if (setting.form.type == SettingType::lights) help += " Repeatable.";
  if (!setting.optional && !setting.default_value.empty()) help += fmt::format(" [{}]", setting.default_value);
  return {setting.name, fmt::format("{}", fmt::join(ways, "|")), help};
}

Option help_option() { return {"help", "", "Show this text.", 'h'}; }

std::string help_text(const Usage& usage) {
  std::string text = fmt::format("Usage: {} [options]{}\n\n{}\n\nOptions:\n", synopsis(usage),
                                 usage.takes_settings ? " [settings]" : "", usage.summary);
  for (const Option& option : usage.options) text += option_entry(option);
  text += option_entry(help_option());
  return usage.takes_settings ? text + settings_help(usage) : text;
}

}  // namespace tessera::app
