#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/scene.hpp>
#include <tessera/textbook/steps.hpp>

// An exercise is one step of the textbook renderer, for a learner to write. Nothing here depends on their language.
namespace tessera::app {

/// As floats, a boolean is 0 or 1, and a matrix is its columns one after another.
enum class ValueType : std::uint8_t { boolean, number, vec2, vec3, vec4, mat3, mat4 };

int floats_in(ValueType type);

struct StepValue {
  std::string name;
  ValueType type = ValueType::number;
  std::string help;
};

/// A step in any language. It reads its parameters one after another from `inputs`, and fills `result`.
using StepFunction = std::function<void(const float* inputs, float* result)>;

/// A wrong version of a step that learners often write.
struct Mistake {
  std::string diagnosis;
  StepFunction function;
};

struct Exercise {
  std::string name;
  std::string title;
  std::string task;
  std::string formula;
  std::string lesson;  ///< For `tessera lesson`.

  std::string function;  ///< The step's name, in the textbook renderer and in the learner's file.
  std::vector<StepValue> parameters;
  StepValue result;

  std::string scene;
  std::vector<SceneSetting> settings;
  bool per_pixel = true;   ///< Otherwise it runs before there are pixels: for each object, vertex or triangle.
  bool any_scale = false;  ///< A positive multiple of the right result is right too.
  /// A result also counts as right if moving the inputs by this share of their size explains the difference.
  float slack = 1e-6F;

  StepFunction reference;
  std::vector<Mistake> mistakes;
  /// Makes this step of `steps` call `step_in_use`.
  void (*redirect)(textbook::Steps& steps) = nullptr;

  int input_count() const;
};

/// In the order of the pipeline.
std::span<const Exercise> all_exercises();

/// Throws UsageError, with the nearest name.
const Exercise& find_exercise(std::string_view name);

}  // namespace tessera::app
