#include <bit>
#include <limits>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/text.hpp>
#include <tessera/rasterizer/geometry/view.hpp>

namespace tessera {
namespace {

glm::dmat4 from_rows(const glm::dvec4& x, const glm::dvec4& y, const glm::dvec4& z, const glm::dvec4& w) {
  return glm::transpose(glm::dmat4(x, y, z, w));
}

const SamplePattern& sample_pattern(int count) {
  for (const SamplePattern* pattern : {&kOneSample, &kFourSamples, &kEightSamples}) {
    if (pattern->count == count) return *pattern;
  }
  throw SettingError(fmt::format("samples: {} is not 1, 4 or 8", count));
}

/// At right angles to `forward`, even where the camera's own `up` lies along it.
glm::dvec3 right_of(const glm::dvec3& forward, const glm::dvec3& up) {
  for (const glm::dvec3& candidate : {unit_or(up, {0, 1, 0}), glm::dvec3(0, 0, forward.y > 0 ? 1 : -1)}) {
    const glm::dvec3 right = glm::cross(forward, candidate);
    if (glm::length(right) > 1e-9) return glm::normalize(right);
  }
  return glm::normalize(glm::cross(forward, glm::dvec3(0, 1, 0)));
}

}  // namespace

glm::dmat4 View::clip_from_relative() const {
  const bool perspective = projection == Projection::perspective;
  const double unit = perspective ? near_plane : 1;
  const glm::dvec4 one(0, 0, 0, 1);
  const glm::dvec4 w = perspective ? glm::dvec4(forward / near_plane, 0) : one;
  const glm::dvec4 z = perspective ? one : glm::dvec4(-forward, far_plane) / (far_plane - near_plane);
  return from_rows((glm::dvec4(right / unit, 0) - centre.x * w) / half_extent.x,
                   (glm::dvec4(up / unit, 0) - centre.y * w) / half_extent.y, z, w);
}

glm::dmat4 View::clip_from_object(const glm::dmat4& world_from_object) const {
  return clip_from_relative() * (translation(-eye) * world_from_object);
}

glm::dmat4 View::view_from_world() const {
  return from_rows({right, 0}, {up, 0}, {forward, 0}, {0, 0, 0, 1}) * translation(-eye);
}

Viewport View::viewport(int samples, const Rect& scissor) const {
  const auto guard = [](int side) { return static_cast<float>(std::bit_floor(2U * kGuardBand / side)); };
  return {.centre = {size.x * kSubpixels / 2, size.y * kSubpixels / 2},
          .guard = {guard(size.x), guard(size.y)},
          .scissor = scissor,
          .samples = sample_pattern(samples),
          .far_depth = projection == Projection::perspective ? static_cast<float>(near_plane / far_plane) : 0};
}

View View::jittered(const glm::dvec2& pixels) const {
  View view = *this;
  view.centre += half_extent * glm::dvec2(2 * pixels.x / size.x, -2 * pixels.y / size.y);
  return view;
}

void validate_camera(const Camera& camera) {
  const bool perspective = camera.projection == Projection::perspective;
  const bool has_extent =
      camera.pixel_aspect > 0 && (perspective ? camera.fov > 0 && camera.fov < 180 : camera.half_height != 0);
  // One number that is not finite makes the sum so.
  const double sum = glm::dot(camera.eye + camera.forward + camera.up, glm::dvec3(1)) + camera.fov +
                     camera.half_height + camera.lens_shift.x + camera.lens_shift.y + camera.pixel_aspect +
                     camera.near_plane.value_or(0) + camera.aspect;
  if (has_extent && std::isfinite(sum) && !std::isnan(camera.far_plane.value_or(0))) return;
  throw DataError(fmt::format("camera '{}': its numbers must be finite, and its view between 0 and 180 degrees wide",
                              printable(camera.name)));
}

View fit_view(const Camera& camera, Vec2<int> size, const Box& scene) {
  View view{.projection = camera.projection, .eye = camera.eye, .size = size};
  view.forward = unit_or(camera.forward, {0, 0, -1});
  view.right = right_of(view.forward, camera.up);
  view.up = glm::cross(view.right, view.forward);

  const Box seen = (scene.empty() ? Box{glm::dvec3(-1), glm::dvec3(1)} : scene).through(view.view_from_world());
  const double reach = std::max(glm::length(seen.centre()) + seen.radius(), 1e-30);
  double half_height = camera.half_height;
  if (camera.projection == Projection::perspective) {
    half_height = exact::tan(exact::radians(camera.fov / 2));
    // Reversed float depth keeps its relative precision however close the near plane is.
    view.near_plane = camera.near_plane.value_or(std::max(seen.low.z / 2, reach * 0x1p-22));
    view.far_plane = camera.far_plane.value_or(std::numeric_limits<double>::infinity());
  } else {
    const double margin = reach / 1024;
    view.near_plane = camera.near_plane.value_or(std::max(seen.low.z - margin, 0.0));
    view.far_plane = camera.far_plane.value_or(std::max(seen.high.z, view.near_plane) + margin);
  }
  if (!camera.near_plane && view.near_plane >= view.far_plane) view.near_plane = view.far_plane / 2;
  view.half_extent = {half_height * size.x / size.y * camera.pixel_aspect, half_height};
  view.centre = 2.0 * camera.lens_shift * view.half_extent;
  return view;
}

}  // namespace tessera
