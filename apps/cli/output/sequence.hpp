#pragma once

#include <optional>

#include <tessera/renderer/settings.hpp>

namespace tessera::app {

inline constexpr int kMaxFrames = 1'000'000;

/// What `render` was asked for.
struct SequenceRequest {
  std::optional<int> frames;
  std::optional<double> fps;
  bool turntable = false;
};

/// Numbered frames, each a step further through the animation, round the scene, or both.
struct Sequence {
  int frames = 1;
  std::optional<double> fps;  ///< Without it, time stands still.
  bool turntable = false;

  /// The settings of one frame, given those of the first.
  Settings frame(Settings settings, int index) const;
};

/// `seconds_left` runs from the first frame to the animation's end. It is empty if the scene has no animation.
Sequence plan_sequence(const SequenceRequest& request, std::optional<double> seconds_left);

}  // namespace tessera::app
