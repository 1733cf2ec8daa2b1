#pragma once

#include <string>

namespace tessera::app {

/// tessera(1), in roff.
std::string man_page();

}  // namespace tessera::app
