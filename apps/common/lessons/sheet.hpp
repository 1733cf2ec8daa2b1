#pragma once

#include <functional>
#include <string>
#include <vector>

#include <tessera/core/image.hpp>

#include "common/lessons/measure.hpp"

namespace tessera::app {

struct Sheet {
  /// The title, each panel with its label, flags and figures, and the function to read next.
  ByteImage image;
  std::vector<std::vector<Figure>> figures;  ///< For each panel.
  std::vector<std::string> warnings;
};

Sheet make_sheet(const Lesson& lesson);

/// Breaks a text at spaces into lines that `fits` accepts. A longer word gets a line to itself.
std::vector<std::string> wrap_words(const std::string& text, const std::function<bool(const std::string&)>& fits);

}  // namespace tessera::app
