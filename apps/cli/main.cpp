#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/text.hpp>
#include <tessera/renderer/version.hpp>

#include "cli/command.hpp"
#include "common/help.hpp"
#include "common/platform.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

void print_overview() {
  fmt::print("Tessera: {}.\n\n", kTagline);
  fmt::print("Usage: tessera COMMAND [arguments]\n\n");
  for (const Command& command : all_commands())
    fmt::print("  {:16} {}\n", synopsis(command.usage), command.usage.summary);
  fmt::print(
      "\n{}\n"
      "'tessera COMMAND --help' shows a command's options, and the settings.\n\n"
      "Try: tessera render builtin:showcase\n",
      kSceneHelp);
}

Command find_command(const std::string& name) {
  const std::vector<Command> commands = all_commands();
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.usage.name == name) return command;
    names.emplace_back(command.usage.name);
  }
  throw UsageError(
      fmt::format("unknown command '{}'; the nearest is '{}', and --help lists them", name, nearest_name(name, names)));
}

int dispatch(std::span<const std::string> words) {
  if (words.empty()) throw UsageError("no command given; try 'tessera --help' or 'tessera render builtin:showcase'");
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_overview();
    return 0;
  }
  if (words[0] == "--version") {
    fmt::print("tessera {} (pixel revision {})\n", kVersion, kPixelRevision);
    return 0;
  }
  Command command = find_command(words[0]);
  command.usage.name.insert(0, "tessera ");
  if (command.passes_words_on) return command.run({.operands = {words.begin() + 1, words.end()}});
  const Arguments arguments = parse_arguments(command.usage, words.subspan(1));
  if (!arguments.has("help")) return command.run(arguments);
  fmt::print("{}", help_text(command.usage));
  return 0;
}

}  // namespace
}  // namespace tessera::app

int main(int argc, char** argv) {
  tessera::app::reuse_freed_memory();
  const std::vector<std::string> words(argv + 1, argv + argc);
  return tessera::app::run_program([&] { return tessera::app::dispatch(words); });
}
