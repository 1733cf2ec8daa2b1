#pragma once

#include <string>
#include <string_view>

#include "common/exercises/exercise.hpp"

// An exercise in C++.
namespace tessera::app {

/// "float lambert(vec3 N, vec3 L)"
std::string cpp_signature(const Exercise& exercise);

/// A whole file: the task, and an empty function.
std::string cpp_starter(const Exercise& exercise);
/// The same with the textbook renderer's own function.
std::string cpp_solution(const Exercise& exercise);

/// Code to follow the learner's. It defines `symbol` as a C function with a StepFunction's parameters.
std::string cpp_entry_point(const Exercise& exercise, std::string_view symbol);

/// The exercise that a file's first line names, or else the one that the file is named after, or else the last whose
/// function it holds. Null if there is none.
const Exercise* exercise_of_cpp(std::string_view stem, std::string_view source);

}  // namespace tessera::app
