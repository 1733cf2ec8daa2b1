#pragma once

#include <string>

namespace tessera::app {

/// Scripts that complete commands, flags, their values, built-in scenes and lessons.
std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace tessera::app
