#pragma once

#include <cstdint>

#include "cli/timing/instructions.hpp"

namespace tessera::app {

/// The CPU's count of the instructions that the calling thread runs outside the kernel.
class HardwareCounter {
 public:
  HardwareCounter();
  ~HardwareCounter();
  HardwareCounter(const HardwareCounter&) = delete;
  HardwareCounter& operator=(const HardwareCounter&) = delete;

  /// False if the system offers no counter, or if it has missed part of a frame.
  bool is_sound() const { return is_sound_; }
  void start();
  void stop(const FrameStats& stats);
  const InstructionCounts& counts() const { return counts_; }

 private:
  /// As Linux lays it out.
  struct Reading {
    std::uint64_t instructions = 0, nanoseconds_enabled = 0, nanoseconds_running = 0;
  };
  Reading take_reading();

  int file_ = -1;
  bool is_sound_ = false;
  Reading start_;
  InstructionCounts counts_ = {"hardware counters"};
};

}  // namespace tessera::app
