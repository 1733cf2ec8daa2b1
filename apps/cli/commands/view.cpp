#include <cerrno>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>
#include <unistd.h>

#include <tessera/core/error.hpp>

#include "cli/command.hpp"
#include "common/viewer_usage.hpp"

namespace tessera::app {
namespace {

/// The viewer is a program of its own, so that this one needs no window system.
int view(const Arguments& arguments) {
  std::string viewer = std::filesystem::read_symlink("/proc/self/exe").replace_filename("tessera-view").string();
  std::vector<std::string> words = arguments.operands;
  std::vector<char*> argv = {viewer.data()};
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execv(viewer.c_str(), argv.data());
  throw FileError(
      fmt::format("cannot start the viewer {}: {}; 'tessera render' draws without it", viewer, std::strerror(errno)));
}

}  // namespace

Command view_command() { return {.usage = viewer_usage(), .run = view, .passes_words_on = true}; }

}  // namespace tessera::app
