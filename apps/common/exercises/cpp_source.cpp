#include "common/exercises/cpp_source.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>

#include "common/exercises/embedded_texts.hpp"

namespace tessera::app {
namespace {

std::string_view cpp_type(ValueType type) {
  return std::array{"bool", "float", "vec2", "vec3", "vec4", "mat3", "mat4"}.at(static_cast<std::size_t>(type));
}

std::string heading_of(const Exercise& exercise) { return fmt::format("// Tessera exercise {}:", exercise.name); }

std::string commented(const std::string& text, std::string_view indent) {
  std::string comment;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) comment += fmt::format("// {}{}\n", indent, line);
  return comment;
}

std::string cpp_file(const Exercise& exercise, std::string_view function) {
  std::size_t width = std::string_view("returns").size();
  for (const StepValue& parameter : exercise.parameters) width = std::max(width, parameter.name.size());
  std::string values;
  for (const StepValue& parameter : exercise.parameters) {
    values += fmt::format("// {:{}}  {}\n", parameter.name, width, parameter.help);
  }
  values += fmt::format("// {:{}}  {}\n", "returns", width, exercise.result.help);
  return fmt::format(R"({} {}
//
{}//
{}//
// Check it with:  tessera grade {}.cpp
// See it with:    tessera lesson {}

#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>

using namespace glm;  // Vectors and matrices as in GLSL, with dot, cross, length, normalize, mix and so on.

constexpr float kPi = 3.14159265F;

{}{})",
                     heading_of(exercise), exercise.title, commented(exercise.task, ""),
                     commented(exercise.formula, "    "), exercise.name, exercise.lesson, values, function);
}

/// Where a function's definition starts: its type and name, at the start of a line.
std::size_t find_definition(const Exercise& exercise, std::string_view source) {
  const std::size_t at = source.find(fmt::format("\n{} {}(", cpp_type(exercise.result.type), exercise.function));
  return at == std::string_view::npos ? at : at + 1;
}

}  // namespace

std::string cpp_signature(const Exercise& exercise) {
  std::vector<std::string> parameters;
  parameters.reserve(exercise.parameters.size());
  for (const StepValue& value : exercise.parameters) {
    parameters.push_back(fmt::format("{} {}", cpp_type(value.type), value.name));
  }
  return fmt::format("{} {}({})", cpp_type(exercise.result.type), exercise.function, fmt::join(parameters, ", "));
}

std::string cpp_starter(const Exercise& exercise) {
  const ValueType type = exercise.result.type;
  std::string nothing = fmt::format("{}(0)", cpp_type(type));
  if (floats_in(type) == 1) nothing = type == ValueType::boolean ? "false" : "0";
  return cpp_file(
      exercise, fmt::format("{} {{\n  // Your code goes here.\n  return {};\n}}\n", cpp_signature(exercise), nothing));
}

std::string cpp_solution(const Exercise& exercise) {
  for (const auto& [file, source] : embedded_textbook()) {
    const std::size_t start = find_definition(exercise, source);
    if (start == std::string_view::npos) continue;
    // No step has an empty line in it, and one follows each.
    return cpp_file(exercise, source.substr(start, source.find("\n\n", start) + 1 - start));
  }
  throw DataError(fmt::format("the textbook renderer does not define {}", exercise.function));
}

std::string cpp_entry_point(const Exercise& exercise, std::string_view symbol) {
  std::string body;
  std::vector<std::string> arguments;
  const auto qualified = [](ValueType type) {
    return fmt::format("{}{}", floats_in(type) > 1 ? "glm::" : "", cpp_type(type));
  };
  int next = 0;
  for (const StepValue& parameter : exercise.parameters) {
    std::vector<std::string> floats(floats_in(parameter.type));
    for (std::string& element : floats) element = fmt::format("inputs[{}]", next++);
    arguments.push_back(fmt::format("argument_{}", arguments.size()));
    body += fmt::format("  {} {}({});\n", qualified(parameter.type), arguments.back(), fmt::join(floats, ", "));
  }
  const ValueType type = exercise.result.type;
  body += fmt::format("  const {} value = {}({});\n", qualified(type), exercise.function, fmt::join(arguments, ", "));
  body += floats_in(type) == 1 ? "  *result = value;\n" : "  std::memcpy(result, &value, sizeof value);\n";
  return fmt::format(
      "#include <cstring>\n#include <glm/glm.hpp>\n"
      "extern \"C\" void {}(const float* inputs, float* result) {{\n{}}}\n",
      symbol, body);
}

const Exercise* exercise_of_cpp(std::string_view stem, std::string_view source) {
  const Exercise* by_name = nullptr;
  const Exercise* by_function = nullptr;
  const std::string lines = "\n" + std::string(source);
  for (const Exercise& exercise : all_exercises()) {
    if (source.find(heading_of(exercise)) != std::string_view::npos) return &exercise;
    if (stem == exercise.name) by_name = &exercise;
    if (find_definition(exercise, lines) != std::string_view::npos) by_function = &exercise;
  }
  return by_name != nullptr ? by_name : by_function;
}

}  // namespace tessera::app
