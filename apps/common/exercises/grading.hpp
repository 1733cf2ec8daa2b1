#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/exercises/exercise.hpp"
#include "common/textbook_job.hpp"

namespace tessera::app {

/// One call of a step, and what came of it.
struct Difference {
  int call = 0;
  /// Where the step was called. For one that runs before there are pixels, the first pixel that comes out wrong.
  std::optional<Vec2<int>> pixel;
  std::vector<float> inputs;
  std::vector<float> yours;  ///< Empty if the call never returned.
  std::vector<float> expected;
};

struct Grade {
  bool passed = false;
  std::optional<Difference> first_difference;
  std::string diagnosis;  ///< Empty if the cause is not known.
  ByteImage picture;      ///< As the learner's step draws it. Empty if it could not.
};

/// An exercise's picture, drawn rightly, with a record of each call of its step. The learner's step is given the
/// same inputs, so an error never spreads, and the first difference is its cause.
class Examination {
 public:
  explicit Examination(const Exercise& exercise);

  /// Calls `step` on every recorded input, draws with it, and judges it.
  Grade grade(const StepFunction& step) const;
  /// The same in parts, for a step that runs elsewhere. `answers` holds the result of each call in turn.
  Grade judge(std::span<const float> answers, ByteImage picture = {}) const;
  std::vector<float> answers_of(const StepFunction& step) const;

  const Exercise& exercise() const { return exercise_; }
  const TextbookJob& job() const { return job_; }
  const ByteImage& right_picture() const { return right_picture_; }
  int call_count() const { return static_cast<int>(pixels_.size()); }
  std::span<const float> inputs(int call) const;
  /// A call's pixel, inputs and right result.
  Difference describe(int call) const;

 private:
  /// The first call at which the answers are not those of `version`.
  std::optional<int> first_departure(const StepFunction& version, std::span<const float> answers) const;
  std::string diagnose(std::span<const float> answers, const Difference& first) const;

  const Exercise& exercise_;
  TextbookJob job_;
  ByteImage right_picture_;
  std::size_t input_count_;
  std::vector<float> inputs_;
  std::vector<Vec2<int>> pixels_;
};

/// Draws with `step` in the place of the exercise's.
ByteImage draw_with_step(const TextbookJob& job, const Exercise& exercise, const StepFunction& step);

}  // namespace tessera::app
