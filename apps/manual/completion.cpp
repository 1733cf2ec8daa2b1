#include "manual/completion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/renderer/views.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/command.hpp"
#include "common/exercises/exercise.hpp"
#include "common/help.hpp"
#include "common/lessons/lesson.hpp"

namespace tessera::app {
namespace {

/// What can stand in one place on the command line.
struct Candidates {
  std::vector<std::string> words;
  bool files = false;

  std::string list() const { return fmt::format("{}", fmt::join(words, " ")); }
};

struct Flag {
  Option option;
  Candidates values;
};

Candidates operands_of(const Usage& usage) {
  Candidates operands{.files = !usage.operands.empty() && usage.name != "lesson" && usage.name != "exercise"};
  if (synopsis(usage).find("SCENE") != std::string::npos) operands.words = builtin_scene_names();
  if (usage.name == "lesson") {
    for (const Lesson& lesson : all_lessons()) operands.words.push_back(lesson.name);
  }
  if (usage.name == "exercise") {
    for (const Exercise& exercise : all_exercises()) operands.words.push_back(exercise.name);
  }
  return operands;
}

std::vector<Flag> own_flags(const Usage& usage) {
  std::vector<Flag> flags = {{help_option()}};
  for (const Option& option : usage.options) {
    flags.push_back({option, {.files = option.value == "FILE" || option.value == "DIR"}});
  }
  return flags;
}

std::vector<Flag> setting_flags() {
  std::vector<Flag> flags;
  for (const SettingInfo& setting : settings_table()) {
    Candidates values{setting.form.choices, setting.form.type == SettingType::path};
    if (setting.name == "view") {
      for (const ViewInfo& view : views_table()) values.words.emplace_back(view.name);
    }
    flags.push_back({as_option(setting), values});
  }
  return flags;
}

/// With a backslash before each of the `special` letters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

/// In double quotes, which zsh and fish read alike.
std::string in_quotes(std::string_view text) { return '"' + escaped(text, "\"$\\") + '"'; }

std::string first_sentence(const std::string& help) { return help.substr(0, help.find(". ")); }

std::string bash_offer(const Candidates& candidates) {
  return fmt::format("offer='{}' files={}", candidates.list(), candidates.files);
}

/// Adds the flags to those on offer, and offers a flag's values after it.
std::string bash_flags(const std::vector<Flag>& flags) {
  std::string names;
  std::string cases;
  for (const auto& [option, values] : flags) {
    names += " --" + option.name;
    if (option.value.empty()) continue;
    const std::string letter = option.letter != 0 ? fmt::format("|-{}", option.letter) : "";
    cases += fmt::format("    --{}{}) {} ;;\n", option.name, letter, bash_offer(values));
  }
  return fmt::format("  flags+='{}'\n  case $prev in\n{}  esac\n", names, cases);
}

std::string zsh_action(const Candidates& candidates) {
  return fmt::format("{{compadd -- {}{}}}", candidates.list(), candidates.files ? "; _files" : "");
}

std::string zsh_flags(const std::vector<Flag>& flags) {
  std::string text;
  for (const auto& [option, values] : flags) {
    const std::string help = "[" + escaped(first_sentence(option.help), "[]") + "]";
    const std::string value = option.value.empty() ? "" : ":" + escaped(option.value, ":") + ":" + zsh_action(values);
    text += "\n    " + in_quotes(fmt::format("*--{}{}{}{}", option.name, value.empty() ? "" : "=", help, value));
    if (option.letter != 0) text += " " + in_quotes(fmt::format("-{}{}{}", option.letter, help, value));
  }
  return text;
}

std::string fish_rule(const std::string& commands) {
  return fmt::format("complete -c tessera -n '__fish_seen_subcommand_from {}'", commands);
}

std::string fish_offer(const Candidates& candidates) {
  return fmt::format(" {} -a '{}'", candidates.files ? "-F" : "-f", candidates.list());
}

std::string fish_flags(const std::string& commands, const std::vector<Flag>& flags) {
  std::string text;
  for (const auto& [option, values] : flags) {
    text += fmt::format("{} -l {} -d {}", fish_rule(commands), option.name, in_quotes(first_sentence(option.help)));
    if (option.letter != 0) text += fmt::format(" -s {}", option.letter);
    text += option.value.empty() ? "\n" : " -r" + fish_offer(values) + "\n";
  }
  return text;
}

}  // namespace

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    const Usage& usage = command.usage;
    names += " " + usage.name;
    cases += fmt::format("  {})\n  {}\n{}{}  ;;\n", usage.name, bash_offer(operands_of(usage)),
                         bash_flags(own_flags(usage)), usage.takes_settings ? "  _tessera_settings\n" : "");
  }
  return fmt::format(R"sh(_tessera_settings() {{
{}}}

_tessera() {{
  local cur prev words cword split offer='' flags='' files=false
  _init_completion -s -n : || return
  if ((cword == 1)); then
  offer='{}' flags='--help --version'
  else case ${{words[1]}} in
{}  esac fi
  [[ $cur == -* ]] && offer=$flags files=false
  mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$cur")
  if $files; then _filedir; fi
  __ltrim_colon_completions "$cur"
}}
complete -F _tessera tessera
)sh",
                     bash_flags(setting_flags()), names, cases);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    const Usage& usage = command.usage;
    names += "\n    " + in_quotes(usage.name + ":" + usage.summary);
    cases += fmt::format("  {}) specs=({}{}\n    {}) ;;\n", usage.name, usage.takes_settings ? "$settings" : "",
                         zsh_flags(own_flags(usage)), in_quotes("*:operand:" + zsh_action(operands_of(usage))));
  }
  return fmt::format(R"sh(#compdef tessera
local -a specs names=({}) settings=({})
if ((CURRENT == 2)); then
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
_arguments $specs
)sh",
                     names, zsh_flags(setting_flags()), cases);
}

std::string fish_completion() {
  std::string text = "complete -c tessera -f\n";
  std::string with_settings;
  for (const Command& command : all_commands()) {
    const Usage& usage = command.usage;
    text +=
        fmt::format("complete -c tessera -n __fish_use_subcommand -a {} -d {}\n", usage.name, in_quotes(usage.summary));
    text += fish_rule(usage.name) + fish_offer(operands_of(usage)) + "\n" + fish_flags(usage.name, own_flags(usage));
    if (usage.takes_settings) with_settings += " " + usage.name;
  }
  return text + fish_flags(with_settings, setting_flags());
}

}  // namespace tessera::app
