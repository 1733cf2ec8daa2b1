#pragma once

#include "cli/timing/instructions.hpp"

namespace tessera::app {

/// Valgrind's count of instructions.
class Callgrind {
 public:
  /// Runs this program's command line again under Callgrind, and gives the frames that it counted. Throws Error.
  static InstructionCounts run_copy();
  static bool is_copy();

  /// These two are for the copy.
  void start();
  void stop(const FrameStats& stats);
};

}  // namespace tessera::app
