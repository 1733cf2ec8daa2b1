#include "cli/output/sequence.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "common/arguments.hpp"

namespace tessera::app {
namespace {

constexpr int kTurntableFrames = 36;

/// The frames that start before the end, so that a looping animation does not show its first pose twice.
int frames_within(double seconds, double fps) {
  // Key times are floats: without the slack, an end at 0.1F would begin one more frame.
  const double frames = std::ceil(seconds * fps * (1 - 1e-6));
  if (frames > kMaxFrames) throw UsageError(fmt::format("fps: that makes over {} frames; give --frames", kMaxFrames));
  return static_cast<int>(std::max(frames, 1.0));
}

}  // namespace

Settings Sequence::frame(Settings settings, int index) const {
  if (SequenceSettings& sequence = settings.sequence; sequence.taa) {
    // The renderer must know the way that led to this frame.
    sequence.frame += index;
    if (fps) sequence.seconds_per_frame = 1 / *fps;
    if (turntable) sequence.degrees_per_frame = 360.0 / frames;
    return settings;
  }
  if (fps) settings.pose.time = settings.pose.time.value_or(0) + index / *fps;
  if (turntable) settings.camera.orbit.x += 360.0 * index / frames;
  return settings;
}

Sequence plan_sequence(const SequenceRequest& request, std::optional<double> seconds_left) {
  if (request.turntable && !request.fps) return {request.frames.value_or(kTurntableFrames), std::nullopt, true};
  if (!seconds_left) throw UsageError("the scene has no animation to play; --turntable circles a still one");
  if (request.fps) {
    return {request.frames ? *request.frames : frames_within(*seconds_left, *request.fps), request.fps,
            request.turntable};
  }
  if (*seconds_left <= 0) throw UsageError("time: the animation has ended by then, so there are no frames to spread");
  return {*request.frames, *request.frames / *seconds_left, false};
}

}  // namespace tessera::app
