#pragma once

#include <string>
#include <string_view>

#include "common/exercises/exercise.hpp"

// An exercise in Python.
namespace tessera::app {

/// "def lambert(N: Vector, L: Vector) -> float"
std::string python_signature(const Exercise& exercise);

/// A whole file: the task, and an empty function.
std::string python_starter(const Exercise& exercise);
/// The same with a right function.
std::string python_solution(const Exercise& exercise);

/// Finds the exercise as `exercise_of_cpp` does.
const Exercise* exercise_of_python(std::string_view stem, std::string_view source);

}  // namespace tessera::app
