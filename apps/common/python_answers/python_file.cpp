#include "common/python_answers/python_file.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>

#include "common/python_answers/interpreter.hpp"

namespace tessera::app {
namespace {

/// A call to Python costs far more than a pixel, so calls go in batches, and none is made twice.
class Answers {
 public:
  Answers(const std::filesystem::path& file, const Exercise& exercise)
      : exercise_(exercise), width_(floats_in(exercise.result.type)), python_(file, exercise, /*watched=*/true) {}

  /// Answers the call with the next batch, unless it is known.
  void foresee(std::span<const float> inputs) {
    if (!places_.try_emplace(key_of(inputs.data()), places_.size()).second) return;
    waiting_.insert(waiting_.end(), inputs.begin(), inputs.end());
    if (waiting_.size() >= kBatchSize * inputs.size()) catch_up();
  }

  /// Empty if the function has failed, on this call or on one that was foreseen before it.
  std::span<const float> answer(std::span<const float> inputs) {
    foresee(inputs);
    const std::size_t start = places_.at(key_of(inputs.data())) * width_;
    if (start >= results_.size()) catch_up();
    return start < results_.size() ? std::span(results_).subspan(start, width_) : std::span<float>();
  }

  /// Throws Error if the function fails.
  ByteImage draw(const TextbookJob& job) {
    return draw_with_step(job, exercise_, [&](const float* inputs, float* result) {
      const std::span<const float> values = answer({inputs, static_cast<std::size_t>(exercise_.input_count())});
      if (values.empty()) throw Error(fmt::format("{} {}", exercise_.function, fate_));
      std::ranges::copy(values, result);
    });
  }

  /// What the function did instead of returning.
  const std::string& fate() const { return fate_; }

 private:
  static constexpr std::size_t kBatchSize = 512;

  std::string key_of(const float* inputs) const {
    return {reinterpret_cast<const char*>(inputs), exercise_.input_count() * sizeof(float)};
  }

  void catch_up() {
    if (fate_.empty()) fate_ = python_.call(waiting_, results_);
    waiting_.clear();
  }

  const Exercise& exercise_;
  std::size_t width_;
  Interpreter python_;
  std::unordered_map<std::string, std::size_t> places_;  ///< From a call's inputs to its place in `results_`.
  std::vector<float> waiting_;
  std::vector<float> results_;
  std::string fate_;
};

}  // namespace

bool is_python_file(const std::filesystem::path& file) { return extension_of(file) == ".py"; }

Grade PythonFile::grade(const Examination& examination) const {
  Answers answers(file_, exercise_);
  for (int call = 0; call < examination.call_count(); ++call) answers.foresee(examination.inputs(call));
  std::vector<float> all;
  for (int call = 0; call < examination.call_count(); ++call) {
    const std::span<const float> answer = answers.answer(examination.inputs(call));
    if (answer.empty()) {
      return {.first_difference = examination.describe(call),
              .diagnosis = fmt::format("The function {}.", answers.fate())};
    }
    all.insert(all.end(), answer.begin(), answer.end());
  }
  try {
    return examination.judge(all, answers.draw(examination.job()));
  } catch (const Error&) {
    // Its own wrong values led it to inputs that it fails on.
    return examination.judge(all);
  }
}

ByteImage PythonFile::draw(const TextbookJob& job) const {
  Answers answers(file_, exercise_);
  // The right step meets most of the same inputs.
  draw_with_step(job, exercise_, [&](const float* inputs, float* result) {
    answers.foresee({inputs, static_cast<std::size_t>(exercise_.input_count())});
    exercise_.reference(inputs, result);
  });
  return answers.draw(job);
}

std::vector<float> PythonFile::call_here(std::span<const float> inputs) const {
  std::vector<float> result;
  const std::string fate = Interpreter(file_, exercise_, /*watched=*/false).call(inputs, result);
  if (!fate.empty()) throw Error(fmt::format("{} {}", exercise_.function, fate));
  return result;
}

}  // namespace tessera::app
