#pragma once

#include <string_view>
#include <vector>

namespace tessera::app {

struct EmbeddedFile {
  std::string_view name;  ///< Relative to course/lessons/.
  std::string_view text;
};

/// Every file under course/lessons/, sorted by name.
std::vector<EmbeddedFile> embedded_lesson_files();

}  // namespace tessera::app
