#pragma once

#include <filesystem>

#include "common/exercises/grading.hpp"

namespace tessera::app {

bool is_python_file(const std::filesystem::path& file);

/// What LearnerFile does, for a Python file. Each job has a Python process of its own.
class PythonFile {
 public:
  PythonFile(std::filesystem::path file, const Exercise& exercise) : file_(std::move(file)), exercise_(exercise) {}

  /// These throw CompileError if the file does not load.
  Grade grade(const Examination& examination) const;
  ByteImage draw(const TextbookJob& job) const;
  std::vector<float> call_here(std::span<const float> inputs) const;

 private:
  std::filesystem::path file_;
  const Exercise& exercise_;
};

}  // namespace tessera::app
