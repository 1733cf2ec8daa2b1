#include "common/python_answers/python_source.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>

#include "common/python_answers/python_texts.hpp"

namespace tessera::app {
namespace {

struct PythonType {
  const char* name;
  const char* shape;
  const char* zero;
};

PythonType python_type(ValueType type) {
  return std::array<PythonType, 7>{{{"bool", "", "False"},
                                    {"float", "", "0.0"},
                                    {"Vector", "(2,) ", "np.zeros(2)"},
                                    {"Vector", "(3,) ", "np.zeros(3)"},
                                    {"Vector", "(4,) ", "np.zeros(4)"},
                                    {"Matrix", "(3, 3) ", "np.zeros((3, 3))"},
                                    {"Matrix", "(4, 4) ", "np.zeros((4, 4))"}}}
      .at(static_cast<std::size_t>(type));
}

std::string python_name(const StepValue& value) { return value.name == "from" ? "from_" : value.name; }

std::string python_heading(const Exercise& exercise) { return fmt::format("# Tessera exercise {}:", exercise.name); }

std::string python_comment(const std::string& text, std::string_view indent) {
  std::string comment;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) comment += fmt::format("# {}{}\n", indent, line);
  return comment;
}

/// The tasks index a matrix as GLSL does.
std::string task_for_numpy(std::string task) {
  constexpr std::string_view kGlsl = "m[column][row]";
  if (const std::size_t at = task.find(kGlsl); at != std::string::npos)
    task.replace(at, kGlsl.size(), "m[row, column]");
  return task;
}

std::string python_file_text(const Exercise& exercise, std::string_view function) {
  std::vector<StepValue> values = exercise.parameters;
  values.push_back({"returns", exercise.result.type, exercise.result.help});
  std::size_t width = 0;
  for (const StepValue& value : values) width = std::max(width, python_name(value).size());
  std::string table;
  for (const StepValue& value : values) {
    table += fmt::format("# {:{}}  {}{}\n", python_name(value), width, python_type(value.type).shape, value.help);
  }
  return fmt::format(R"({} {}
#
{}#
{}#
# Check it with:  tessera grade {}.py
# See it with:    tessera lesson {}

import numpy as np

Vector = np.ndarray  # v[0] is x, v[1] is y, v[2] is z and v[3] is w.
Matrix = np.ndarray  # m[row, column], as on paper. m @ v is the product.


{}{})",
                     python_heading(exercise), exercise.title, python_comment(task_for_numpy(exercise.task), ""),
                     python_comment(exercise.formula, "    "), exercise.name, exercise.lesson, table, function);
}

/// Where the line before a function's definition ends.
std::size_t find_def(const Exercise& exercise, std::string_view source) {
  return source.find(fmt::format("\ndef {}(", exercise.function));
}

}  // namespace

std::string python_signature(const Exercise& exercise) {
  std::vector<std::string> parameters;
  parameters.reserve(exercise.parameters.size());
  for (const StepValue& value : exercise.parameters) {
    parameters.push_back(fmt::format("{}: {}", python_name(value), python_type(value.type).name));
  }
  return fmt::format("def {}({}) -> {}", exercise.function, fmt::join(parameters, ", "),
                     python_type(exercise.result.type).name);
}

std::string python_starter(const Exercise& exercise) {
  return python_file_text(exercise, fmt::format("{}:\n    # Your code goes here.\n    return {}\n",
                                                python_signature(exercise), python_type(exercise.result.type).zero));
}

std::string python_solution(const Exercise& exercise) {
  const std::string solutions = std::string(embedded_python_solutions()) + "\n";
  const std::size_t before = find_def(exercise, solutions);
  if (before == std::string::npos) throw DataError(fmt::format("there is no {} in Python", exercise.function));
  // No solution has an empty line in it.
  return python_file_text(exercise, solutions.substr(before + 1, solutions.find("\n\n", before + 1) - before));
}

const Exercise* exercise_of_python(std::string_view stem, std::string_view source) {
  const Exercise* by_name = nullptr;
  const Exercise* by_function = nullptr;
  for (const Exercise& exercise : all_exercises()) {
    if (source.find(python_heading(exercise)) != std::string_view::npos) return &exercise;
    if (stem == exercise.name) by_name = &exercise;
    if (find_def(exercise, "\n" + std::string(source)) != std::string_view::npos) by_function = &exercise;
  }
  return by_name != nullptr ? by_name : by_function;
}

}  // namespace tessera::app
