#include "common/exercises/exercise.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>

#include "common/arguments.hpp"
#include "common/exercises/embedded_texts.hpp"
#include "common/exercises/step_binding.hpp"

namespace tessera::app {
namespace {

/// `file` is a name such as "01-model-matrix".
Exercise read_exercise(std::string_view file, std::string_view text, const std::vector<Exercise>& steps) {
  const toml::table table = toml::parse(text, file);
  const auto words = [](const auto& node) { return node.value_or(std::string()); };
  const auto step = std::ranges::find(steps, words(table["function"]), &Exercise::function);
  if (step == steps.end()) throw DataError(fmt::format("exercise {}: its function is not a step", file));

  Exercise exercise = *step;
  exercise.name = file.substr(file.find('-') + 1);
  exercise.title = words(table["title"]);
  exercise.task = words(table["task"]);
  exercise.formula = words(table["formula"]);
  exercise.lesson = words(table["lesson"]);
  for (std::size_t i = 0; i < exercise.parameters.size(); ++i) {
    exercise.parameters[i].name = words(table["parameters"][i]["name"]);
    exercise.parameters[i].help = words(table["parameters"][i]["help"]);
  }
  exercise.result.help = words(table["returns"]);
  exercise.scene = words(table["scene"]);
  if (const toml::table* settings = table["settings"].as_table()) {
    for (const auto& [name, value] : *settings) exercise.settings.push_back({std::string(name.str()), words(value)});
  }
  exercise.per_pixel = table["per-pixel"].value_or(exercise.per_pixel);
  exercise.any_scale = table["any-scale"].value_or(exercise.any_scale);
  exercise.slack = static_cast<float>(table["slack"].value_or(double{exercise.slack}));
  return exercise;
}

std::vector<Exercise> read_exercises() {
  std::vector<Exercise> steps = geometry_steps();
  for (const Exercise& step : shading_steps()) steps.push_back(step);
  std::vector<Exercise> exercises;
  for (const auto& [file, text] : embedded_tasks()) exercises.push_back(read_exercise(file, text, steps));
  return exercises;
}

}  // namespace

int floats_in(ValueType type) { return std::array{1, 1, 2, 3, 4, 9, 16}.at(static_cast<std::size_t>(type)); }

int Exercise::input_count() const {
  int count = 0;
  for (const StepValue& parameter : parameters) count += floats_in(parameter.type);
  return count;
}

std::span<const Exercise> all_exercises() {
  static const std::vector<Exercise> exercises = read_exercises();
  return exercises;
}

const Exercise& find_exercise(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Exercise& exercise : all_exercises()) {
    if (exercise.name == name) return exercise;
    names.emplace_back(exercise.name);
  }
  throw UsageError(fmt::format("no exercise '{}'; the nearest is '{}', and 'tessera exercise' lists them", name,
                               nearest_name(name, names)));
}

}  // namespace tessera::app
