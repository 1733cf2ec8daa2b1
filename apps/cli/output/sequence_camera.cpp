#include "cli/output/sequence_camera.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tessera::app {
namespace {

constexpr int kMostFramesTried = 240;
constexpr double kSequenceMargin = 0.025;

struct Aim {
  glm::dvec3 target;
  double distance;
};

Aim aim_of(const CameraSettings& resolved) {
  const glm::dvec3 target = resolved.target.value_or(glm::dvec3(0));
  return {target, glm::distance(resolved.eye.value_or(target), target)};
}

/// Every frame of a short sequence, and evenly spread ones of a long one.
std::vector<Settings> frames_to_try(Settings settings, const Sequence& sequence) {
  settings.shadow_catcher = false;  // It takes time to make, and framing ignores it.
  const int count = std::min(sequence.frames, kMostFramesTried);
  std::vector<Settings> frames;
  frames.reserve(count);
  for (std::int64_t i = 0; i < count; ++i) {
    frames.push_back(sequence.frame(settings, static_cast<int>(i * (sequence.frames - 1) / std::max(count - 1, 1))));
  }
  return frames;
}

/// How far from `target` the eye must stand to see all of every frame.
double distance_for_all(Renderer& renderer, const std::vector<Settings>& frames, const glm::dvec3& target,
                        double margin) {
  double distance = 0;
  for (Settings frame : frames) {
    frame.camera.target = target;
    frame.camera.margin = margin;
    distance = std::max(distance, aim_of(renderer.resolve_camera(frame)).distance);
  }
  return distance;
}

/// The middle of the path that the scene's centre takes.
glm::dvec3 middle_of_all(Renderer& renderer, const std::vector<Settings>& frames) {
  glm::dvec3 low(std::numeric_limits<double>::infinity());
  glm::dvec3 high = -low;
  for (Settings frame : frames) {
    frame.camera.margin.reset();
    const glm::dvec3 centre = aim_of(renderer.resolve_camera(frame)).target;
    low = glm::min(low, centre);
    high = glm::max(high, centre);
  }
  return (low + high) / 2.0;
}

/// Nothing if the first frame's aim will do.
std::optional<Aim> wider_aim(Renderer& renderer, const Settings& settings, const Sequence& sequence, const Aim& first) {
  const std::optional<double> margin = settings.camera.margin;
  // Without a margin, automatic framing already leaves a still scene room to turn.
  if (settings.camera.eye || (!margin && !sequence.fps)) return std::nullopt;
  const std::vector<Settings> frames = frames_to_try(settings, sequence);
  if (!margin && distance_for_all(renderer, frames, first.target, 0) <= first.distance) return std::nullopt;
  const glm::dvec3 target = middle_of_all(renderer, frames);
  return Aim{target, distance_for_all(renderer, frames, target, margin.value_or(kSequenceMargin))};
}

}  // namespace

CameraSettings held_camera(Renderer& renderer, const Settings& settings, const Sequence& sequence) {
  Settings first = sequence.frame(settings, 0);
  CameraSettings camera = renderer.resolve_camera(first);
  const std::optional<Aim> wider = wider_aim(renderer, settings, sequence, aim_of(camera));
  const bool is_raised_turntable = sequence.turntable && settings.camera.orbit.y != 0;
  if (!wider && !is_raised_turntable) return camera;

  // A raised camera's own up is tilted, and a turn about that would tumble. So the orbit stays a separate step.
  const Aim aim = wider.value_or(aim_of(camera));
  first.camera.orbit = {0, 0};
  camera = renderer.resolve_camera(first);
  const Aim level = aim_of(camera);
  camera.eye = aim.target + (camera.eye.value_or(level.target) - level.target) * (aim.distance / level.distance);
  camera.target = aim.target;
  camera.orbit = settings.camera.orbit;
  camera.margin = settings.camera.margin;  // The shadow catcher fades out there.
  return camera;
}

}  // namespace tessera::app
