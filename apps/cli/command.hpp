#pragma once

#include <vector>

#include "common/arguments.hpp"

namespace tessera::app {

/// To add one, define `Command NAME_command()` in commands/NAME.cpp, and add NAME to the list in CMakeLists.txt.
struct Command {
  Usage usage;
  /// Returns the exit status: 0, or 1 if it found something. It throws on an error.
  int (*run)(const Arguments&) = nullptr;
  bool passes_words_on = false;  ///< Its words are for another program, and arrive unread as operands.
};

std::vector<Command> all_commands();

}  // namespace tessera::app
