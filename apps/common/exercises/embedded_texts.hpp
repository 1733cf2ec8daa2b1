#pragma once

#include <map>
#include <string_view>

namespace tessera::app {

/// The contents of files, by their names without the extension.
using Texts = std::map<std::string_view, std::string_view>;

/// course/exercises/*.toml
Texts embedded_tasks();
/// textbook/*.cpp
Texts embedded_textbook();

}  // namespace tessera::app
