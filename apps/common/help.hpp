#pragma once

#include <string>

#include "common/arguments.hpp"

namespace tessera::app {

/// "render SCENE".
std::string synopsis(const Usage& usage);

/// The text for `--help`: the command's own options, the everyday settings, and then the rest by group.
std::string help_text(const Usage& usage);

}  // namespace tessera::app
