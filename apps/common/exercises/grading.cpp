#include "common/exercises/grading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "common/exercises/scenes.hpp"
#include "common/exercises/step_binding.hpp"

namespace tessera::app {
namespace {

/// Room for the largest result, a mat4. The rest stays 0.
using StepResult = std::array<float, 16>;

thread_local Vec2<int> pixel_in_work = {0, 0};

StepResult comparable(const Exercise& exercise, StepResult result) {
  if (!exercise.any_scale) return result;
  float length = 0;
  for (const float x : result) length = std::hypot(length, x);
  for (float& x : result) x = length > 0 ? x / length : x;
  return result;
}

StepResult result_of(const Exercise& exercise, const StepFunction& version, std::span<const float> inputs) {
  StepResult result{};
  version(inputs.data(), result.data());
  return comparable(exercise, result);
}

/// Two right ways to write a formula round differently, and where it cancels, by a lot. But each gives the exact
/// result for inputs that are very nearly the same. So the room for error is how far such inputs move the result.
bool agrees(const Exercise& exercise, const StepFunction& version, std::span<const float> inputs,
            std::span<const float> answer) {
  StepResult theirs{};
  std::ranges::copy(answer, theirs.begin());
  theirs = comparable(exercise, theirs);
  const StepResult ours = result_of(exercise, version, inputs);

  float largest = 0.1F;
  for (std::size_t i = 0; i < answer.size(); ++i) largest = std::fmax(largest, std::abs(ours[i]));
  StepResult room{};
  for (std::size_t i = 0; i < answer.size(); ++i) room[i] = 1e-4F * std::abs(ours[i]) + 1e-5F * largest;
  const auto fits = [&] {
    for (std::size_t i = 0; i < answer.size(); ++i) {
      const bool is_same = theirs[i] == ours[i] || (std::isnan(theirs[i]) && std::isnan(ours[i]));
      if (!is_same && !(std::isfinite(ours[i]) && std::abs(theirs[i] - ours[i]) <= room[i])) return false;
    }
    return true;
  };
  if (fits()) return true;

  std::vector<float> nudged(inputs.begin(), inputs.end());
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    for (const float direction : {-1.0F, 1.0F}) {
      nudged[input] = inputs[input] * (1 + direction * exercise.slack);
      const StepResult moved = result_of(exercise, version, nudged);
      for (std::size_t i = 0; i < answer.size(); ++i) {
        if (std::isfinite(moved[i])) room[i] += std::abs(moved[i] - ours[i]);
      }
    }
    nudged[input] = inputs[input];
  }
  return fits();
}

std::optional<Vec2<int>> first_unlike_pixel(const ByteImage& a, const ByteImage& b) {
  if (a.pixels.size() != b.pixels.size() || a.pixels == b.pixels) return std::nullopt;
  const auto index = static_cast<int>(std::ranges::mismatch(a.pixels, b.pixels).in1 - a.pixels.begin());
  return Vec2<int>{index % a.width, index / a.width};
}

}  // namespace

ByteImage draw_with_step(const TextbookJob& job, const Exercise& exercise, const StepFunction& step) {
  textbook::Steps steps;
  exercise.redirect(steps);
  steps.on_pixel = [](glm::ivec2 pixel) { pixel_in_work = {pixel.x, pixel.y}; };
  step_in_use = &step;
  ByteImage picture = textbook::render(job.world, job.options, steps).bytes;
  step_in_use = nullptr;
  return picture;
}

Examination::Examination(const Exercise& exercise)
    : exercise_(exercise), job_(exercise_job(exercise)), input_count_(exercise.input_count()) {
  right_picture_ = draw_with_step(job_, exercise, [&](const float* given, float* result) {
    inputs_.insert(inputs_.end(), given, given + input_count_);
    pixels_.push_back(pixel_in_work);
    exercise.reference(given, result);
  });
}

std::span<const float> Examination::inputs(int call) const {
  return std::span(inputs_).subspan(call * input_count_, input_count_);
}

Difference Examination::describe(int call) const {
  const std::span<const float> given = inputs(call);
  Difference difference = {.call = call, .inputs = {given.begin(), given.end()}};
  if (exercise_.per_pixel) difference.pixel = pixels_[call];
  difference.expected.resize(floats_in(exercise_.result.type));
  exercise_.reference(given.data(), difference.expected.data());
  return difference;
}

std::vector<float> Examination::answers_of(const StepFunction& step) const {
  const std::size_t width = floats_in(exercise_.result.type);
  std::vector<float> answers(call_count() * width);
  for (int call = 0; call < call_count(); ++call) step(inputs(call).data(), &answers[call * width]);
  return answers;
}

Grade Examination::grade(const StepFunction& step) const {
  return judge(answers_of(step), draw_with_step(job_, exercise_, step));
}

Grade Examination::judge(std::span<const float> answers, ByteImage picture) const {
  const std::optional<int> call = first_departure(exercise_.reference, answers);
  if (!call) return {.passed = true, .picture = std::move(picture)};

  Difference first = describe(*call);
  const std::span<const float> yours = answers.subspan(*call * first.expected.size(), first.expected.size());
  first.yours.assign(yours.begin(), yours.end());
  if (!first.pixel) first.pixel = first_unlike_pixel(picture, right_picture_);
  return {false, first, diagnose(answers, first), std::move(picture)};
}

std::optional<int> Examination::first_departure(const StepFunction& version, std::span<const float> answers) const {
  const std::size_t width = floats_in(exercise_.result.type);
  for (int call = 0; call < call_count(); ++call) {
    if (!agrees(exercise_, version, inputs(call), answers.subspan(call * width, width))) return call;
  }
  return std::nullopt;
}

std::string Examination::diagnose(std::span<const float> answers, const Difference& first) const {
  if (std::ranges::all_of(answers, [](float x) { return x == 0; })) {
    return fmt::format("The function always returns {}, as the starter does.",
                       exercise_.result.type == ValueType::boolean ? "false" : "0");
  }
  for (const Mistake& mistake : exercise_.mistakes) {
    if (!first_departure(mistake.function, answers)) return mistake.diagnosis;
  }
  if (std::ranges::any_of(first.yours, [](float x) { return std::isnan(x); })) {
    return "The result is NaN, which is not a number. Look for 0 / 0, a root or a power of a negative number, or a "
           "vector of length 0 that is normalised.";
  }
  if (std::ranges::any_of(first.yours, [](float x) { return std::isinf(x); })) {
    return "The result is infinite. Look for a division by 0, or the logarithm of 0.";
  }

  const auto largest = std::ranges::max_element(first.expected, {}, [](float x) { return std::abs(x); });
  const float factor = first.yours[largest - first.expected.begin()] / *largest;
  const StepFunction multiple = [&](const float* given, float* result) {
    exercise_.reference(given, result);
    for (float& x : std::span(result, first.expected.size())) x *= factor;
  };
  if (!std::isfinite(factor) || first_departure(multiple, answers)) return "";
  return fmt::format("The result is always {:.5g} times the right one. Check the constants.", factor);
}

}  // namespace tessera::app
