#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <vector>

#include "common/exercises/exercise.hpp"

// Between the textbook renderer's typed steps and functions over flat floats.
namespace tessera::app {

/// Steps are plain function pointers, which a debugger steps straight into. So a redirected one finds its target here.
inline thread_local const StepFunction* step_in_use = nullptr;

template <class T>
constexpr ValueType value_type_of() {
  if (std::is_same_v<T, bool>) return ValueType::boolean;
  if (std::is_same_v<T, glm::vec2>) return ValueType::vec2;
  if (std::is_same_v<T, glm::vec3>) return ValueType::vec3;
  if (std::is_same_v<T, glm::vec4>) return ValueType::vec4;
  if (std::is_same_v<T, glm::mat3>) return ValueType::mat3;
  return std::is_same_v<T, glm::mat4> ? ValueType::mat4 : ValueType::number;
}

template <class T>
inline constexpr std::size_t kFloatsIn = std::max(sizeof(T), sizeof(float)) / sizeof(float);

template <class T>
T take_floats(const float*& next) {
  T value{};
  if constexpr (std::is_same_v<T, bool>) {
    value = *next != 0;
  } else {
    std::memcpy(static_cast<void*>(&value), next, sizeof value);
  }
  next += kFloatsIn<T>;
  return value;
}

template <class T>
void put_floats(const T& value, float*& next) {
  if constexpr (std::is_same_v<T, bool>) {
    *next = value ? 1 : 0;
  } else {
    std::memcpy(next, &value, sizeof value);
  }
  next += kFloatsIn<T>;
}

template <class Member>
struct StepBinding;

template <class Result, class... Parameters>
struct StepBinding<Result (*textbook::Steps::*)(Parameters...)> {
  using Pointer = Result (*)(Parameters...);

  struct TypedMistake {
    const char* diagnosis;
    Pointer function;
  };

  static StepFunction flattened(Pointer function) {
    return [function](const float* inputs, float* result) {
      // Unlike a call's arguments, those in braces are evaluated in order.
      put_floats(std::apply(function, std::tuple<Parameters...>{take_floats<Parameters>(inputs)...}), result);
    };
  }

  static Result call_step_in_use(Parameters... parameters) {
    std::array<float, (kFloatsIn<Parameters> + ...)> inputs{};
    std::array<float, kFloatsIn<Result>> result{};
    float* next = inputs.data();
    (put_floats(parameters, next), ...);
    (*step_in_use)(inputs.data(), result.data());
    const float* first = result.data();
    return take_floats<Result>(first);
  }

  static Exercise signature() {
    return {.parameters = {StepValue{.type = value_type_of<Parameters>()}...},
            .result = {.type = value_type_of<Result>()}};
  }
};

/// The half of an exercise that is code. Its file in course/exercises/ gives the words.
template <auto kStep, class Binding = StepBinding<decltype(kStep)>>
Exercise bind_step(const char* function, std::initializer_list<typename Binding::TypedMistake> mistakes) {
  Exercise exercise = Binding::signature();
  exercise.function = function;
  exercise.reference = Binding::flattened(textbook::Steps().*kStep);
  exercise.redirect = [](textbook::Steps& steps) { steps.*kStep = Binding::call_step_in_use; };
  for (const auto& mistake : mistakes) {
    exercise.mistakes.push_back({mistake.diagnosis, Binding::flattened(mistake.function)});
  }
  return exercise;
}

std::vector<Exercise> geometry_steps();
std::vector<Exercise> shading_steps();

}  // namespace tessera::app
