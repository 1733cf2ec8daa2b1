#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "common/exercises/grading.hpp"

namespace tessera::app {

struct GradedFile {
  std::filesystem::path file;
  const Exercise* exercise = nullptr;  ///< Null if the file answers none.
  Grade grade;
  std::string compiler_log;       ///< If it does not compile.
  std::filesystem::path picture;  ///< Empty if none was written.
};

/// A call's inputs and both results, one to a line.
std::string call_text(const Exercise& exercise, const Difference& difference);

/// All that a learner is told.
std::string grade_text(const GradedFile& graded);
/// One line of a folder's list.
std::string grade_line(const GradedFile& graded);

std::string grade_json(const GradedFile& graded);
std::string grades_json(std::span<const GradedFile> files);
std::string grades_junit(std::span<const GradedFile> files);

}  // namespace tessera::app
