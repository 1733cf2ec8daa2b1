#pragma once

#include <string>

namespace tessera::app {

/// The processor's model name, or its architecture where the system gives none.
std::string cpu_name();

}  // namespace tessera::app
