#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <sys/types.h>

#include "common/exercises/exercise.hpp"

namespace tessera::app {

/// A Python process that holds a learner's function, and ends when this does. answer_calls.py is the other end.
/// The interpreter is $TESSERA_PYTHON, or else python3 on the PATH.
class Interpreter {
 public:
  /// One that is `watched` has no input or output, and a limit on each call's time. Otherwise it has this process's
  /// terminal, for a debugger. Throws CompileError if the file does not load, and FileError if no Python can load it.
  Interpreter(const std::filesystem::path& file, const Exercise& exercise, bool watched);

  /// Makes a call for each set of inputs, and adds the results to `results`. Gives nothing if all returned, and
  /// otherwise what the first that did not return did instead: "raised ...". After that, there can be no more calls.
  std::string call(std::span<const float> inputs, std::vector<float>& results);

 private:
  struct Process {
    Process() = default;
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id = 0;
    int socket = -1;
  };

  void start(std::vector<std::string> words, bool watched);
  std::string receive_reply(std::vector<float>& results);

  const Exercise& exercise_;
  Process process_;
};

}  // namespace tessera::app
