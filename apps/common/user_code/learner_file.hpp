#pragma once

#include <filesystem>
#include <optional>

#include "common/exercises/grading.hpp"
#include "common/python_answers/python_file.hpp"
#include "common/user_code/shared_object.hpp"

namespace tessera::app {

/// Which exercise a file answers. Throws FileError, or DataError if it answers none.
const Exercise& exercise_in_file(const std::filesystem::path& file);

/// A learner's C++ file, compiled, or their Python file. Except in `call_here`, its code runs in a child process.
class LearnerFile {
 public:
  /// Throws CompileError. For a Python file, the calls below do.
  LearnerFile(const std::filesystem::path& file, const Exercise& exercise);

  const Exercise& exercise() const { return exercise_; }

  Grade grade(const Examination& examination) const;
  /// Any scene, with the learner's step in it. Throws Error if the step crashes or does not end.
  ByteImage draw(const TextbookJob& job) const;
  /// One call in this process, for a debugger to stop in.
  std::vector<float> call_here(std::span<const float> inputs) const;

 private:
  StepFunction load() const;

  const Exercise& exercise_;
  /// One of these two is set.
  std::optional<SharedObject> code_;
  std::optional<PythonFile> python_;
};

}  // namespace tessera::app
