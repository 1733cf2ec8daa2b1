#include <filesystem>

#include <fmt/format.h>

#include <tessera/core/error.hpp>

#include "cli/command.hpp"
#include "common/platform.hpp"
#include "common/viewer_usage.hpp"

namespace tessera::app {
namespace {

/// The viewer is a program of its own, so that this one needs no window system.
int view(const Arguments& arguments) {
  const std::filesystem::path viewer = own_program().replace_filename("tessera-view");
  const std::error_code error = replace_process(viewer, arguments.operands);
  const std::string cause =
      TESSERA_WITH_VIEWER ? error.message() : "this Tessera was built without it (TESSERA_WITH_VIEWER is off)";
  throw FileError(
      fmt::format("cannot start the viewer {}: {}; 'tessera render' draws without it", viewer.string(), cause));
}

}  // namespace

Command view_command() { return {.usage = viewer_usage(), .run = view, .passes_words_on = true}; }

}  // namespace tessera::app
