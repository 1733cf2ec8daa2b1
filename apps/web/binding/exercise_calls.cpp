#include <array>
#include <optional>

#include "common/exercises/grading.hpp"
#include "web/binding/call.hpp"

namespace tessera::web {
namespace {

/// The learner's step gave no result. JavaScript knows why.
struct StepFailure : std::exception {};

Json step_value_json(const app::StepValue& value) {
  constexpr std::array kTypes = {"boolean", "number", "vec2", "vec3", "vec4", "mat3", "mat4"};
  Json json = {{"type", kTypes.at(static_cast<std::size_t>(value.type))}, {"help", value.help}};
  if (!value.name.empty()) json["name"] = value.name;
  return json;
}

Json pixels_json(const ByteImage& image) {
  if (image.pixels.empty()) return nullptr;
  return {{"width", image.width}, {"height", image.height}, {"rgba", span_json(image.pixels)}};
}

/// JSON has no NaN or infinity, so the numbers go as they lie in memory.
Json difference_json(const app::Difference& difference) {
  return {{"pixel", difference.pixel ? Json{difference.pixel->x, difference.pixel->y} : Json()},
          {"inputs", span_json(difference.inputs)},
          {"yours", span_json(difference.yours)},
          {"expected", span_json(difference.expected)}};
}

app::Grade examine(const app::Examination& examination, TesseraStep step) {
  const std::size_t width = app::floats_in(examination.exercise().result.type);
  std::vector<float> answers(examination.call_count() * width);
  for (int call = 0; call < examination.call_count(); ++call) {
    if (step(examination.inputs(call).data(), &answers[call * width]) == 0) {
      return {.first_difference = examination.describe(call)};
    }
  }
  const app::StepFunction checked = [step](const float* inputs, float* result) {
    if (step(inputs, result) == 0) throw StepFailure();
  };
  try {
    return examination.judge(answers, app::draw_with_step(examination.job(), examination.exercise(), checked));
  } catch (const StepFailure&) {
    return examination.judge(answers);
  }
}

Json exercise_json(const app::Exercise& exercise) {
  Json parameters;
  for (const app::StepValue& parameter : exercise.parameters) parameters.push_back(step_value_json(parameter));
  return {{"name", exercise.name},         {"title", exercise.title},
          {"task", exercise.task},         {"formula", exercise.formula},
          {"lesson", exercise.lesson},     {"function", exercise.function},
          {"parameters", parameters},      {"result", step_value_json(exercise.result)},
          {"perPixel", exercise.per_pixel}};
}

/// The last one is kept, for a learner tries one exercise many times over.
const app::Examination& examination_of(const Call& call) {
  static std::optional<app::Examination> examination;
  const app::Exercise& exercise = app::find_exercise(call.text("exercise"));
  if (!examination || &examination->exercise() != &exercise) examination.emplace(exercise);
  return *examination;
}

}  // namespace

Json list_exercises(const Call& /*call*/) {
  Json exercises;
  for (const app::Exercise& exercise : app::all_exercises()) exercises.push_back(exercise_json(exercise));
  return exercises;
}

Json one_exercise(const Call& call) { return exercise_json(app::find_exercise(call.text("exercise"))); }

Json expected_picture(const Call& call) { return pixels_json(examination_of(call).right_picture()); }

Json grade_step(const Call& call) {
  static app::Grade grade;
  grade = examine(examination_of(call), call.step);
  return {{"passed", grade.passed},
          {"firstDifference", grade.first_difference ? difference_json(*grade.first_difference) : Json()},
          {"diagnosis", grade.diagnosis.empty() ? Json() : Json(grade.diagnosis)},
          {"yours", pixels_json(grade.picture)}};
}

}  // namespace tessera::web
