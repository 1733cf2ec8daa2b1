#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tessera/renderer/renderer.hpp>

#include "common/arguments.hpp"

// Counting a frame's instructions. Without hardware counters, the program runs its own command line again under
// Valgrind's Callgrind. That copy gets as far as `count_instructions`, and must then end.
namespace tessera::app {

/// A frame whose instructions are wanted. It is drawn on one thread, after frames that are not counted.
struct CountedFrame {
  std::shared_ptr<Renderer> renderer;
  Settings settings;
  Outputs outputs = {.linear = false};
  std::optional<Settings> lead_in;  ///< Of the frames before it, if they differ.
};

struct FrameCount {
  std::int64_t instructions = 0;
  std::int64_t shaded_pixels = 0;

  double per_pixel() const;
};

struct InstructionCounts {
  std::string source;  ///< "hardware counters" or "Callgrind".
  std::string isa;     ///< Callgrind knows no AVX-512, so this may not be the one that was timed.
  std::vector<FrameCount> frames;
};

Option instructions_option();

bool is_callgrind_copy();

/// In that copy, the arguments without an instruction set that it cannot run. Otherwise they are left as they are.
Arguments with_countable_isa(Arguments arguments);

/// Throws Error if there is no way to count.
InstructionCounts count_instructions(const std::function<std::vector<CountedFrame>()>& make_frames);

}  // namespace tessera::app
