#pragma once

#include <string>

#include <tessera/renderer/explanation.hpp>

namespace tessera::app {

/// The story for a person to read, with numbers to six digits.
std::string explanation_text(const Explanation& story);

}  // namespace tessera::app
