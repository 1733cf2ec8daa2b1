#include "cli/reports/grade_report.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <tessera/core/text.hpp>

#include "cli/reports/markup.hpp"
#include "common/platform.hpp"
#include "common/python_answers/python_file.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

using GradeJson = nlohmann::ordered_json;
using Floats = std::span<const float>;

/// 0 for anything but a matrix.
int matrix_side(ValueType type) { return type == ValueType::mat3 ? 3 : type == ValueType::mat4 ? 4 : 0; }

/// Calls `visit(parameter, its floats)` for each in turn.
template <class Visit>
void for_each_input(const Exercise& exercise, Floats inputs, Visit visit) {
  for (const StepValue& parameter : exercise.parameters) {
    visit(parameter, inputs.first(floats_in(parameter.type)));
    inputs = inputs.subspan(floats_in(parameter.type));
  }
}

/// A matrix is laid out as on paper, a row to a line.
std::string value_lines(const std::string& label, ValueType type, Floats floats) {
  std::vector<float> value(floats.begin(), floats.end());
  for (float& x : value) x = std::isnan(x) ? std::abs(x) : x + 0.0F;  // Neither "-nan" nor "-0" tells anything.
  const int side = matrix_side(type);
  std::string text = fmt::format("  {:14}", label);
  if (type == ValueType::boolean) return text + (value[0] != 0 ? "true\n" : "false\n");
  if (type == ValueType::number) return text + fmt::format("{:.7g}\n", value[0]);
  if (side == 0) return text + fmt::format("({:.7g})\n", fmt::join(value, ", "));
  for (int row = 0; row < side; ++row) {
    text += row == 0 ? "|" : fmt::format("{:16}|", "");
    for (int column = 0; column < side; ++column) text += fmt::format("{:12.5g}", value[column * side + row]);
    text += " |\n";
  }
  return text;
}

std::string gdb_command(const GradedFile& graded) {
  // A package has printers that show a vector as plain numbers.
  const std::filesystem::path printers = own_program().parent_path().parent_path() / "share/tessera/tessera_gdb.py";
  const std::string setup =
      std::filesystem::exists(printers) ? "-x " + shell_word(printers) : "-ex 'set breakpoint pending on'";
  // -qualified keeps gdb out of the textbook renderer's function of the same name.
  return fmt::format("gdb -q {} -ex 'break -qualified {}' -ex run --args {} grade {} --call {}", setup,
                     graded.exercise->function, shell_word(own_program()), shell_word(graded.file),
                     graded.grade.first_difference->call);
}

std::string debug_advice(const GradedFile& graded) {
  if (!is_python_file(graded.file)) return gdb_command(graded);
  return fmt::format("put breakpoint() in the function, and run: tessera grade {} --call {}", shell_word(graded.file),
                     graded.grade.first_difference->call);
}

std::string verdict(const GradedFile& graded) {
  if (graded.grade.passed) return "passed";
  return graded.grade.diagnosis.empty() ? "A value differs from the right one." : graded.grade.diagnosis;
}

/// JSON has no NaN or infinity, so those are words.
GradeJson value_json(ValueType type, Floats value) {
  if (value.empty()) return nullptr;
  if (type == ValueType::boolean) return value[0] != 0;
  if (type == ValueType::number) {
    if (std::isfinite(value[0])) return GradeJson::parse(fmt::format("{}", value[0]));
    return std::isnan(value[0]) ? "nan" : fmt::format("{}", value[0]);
  }
  const std::size_t step = std::max(matrix_side(type), 1);
  const ValueType part = step == 1 ? ValueType::number : ValueType::vec4;
  GradeJson parts = GradeJson::array();
  for (std::size_t i = 0; i < value.size(); i += step) parts.push_back(value_json(part, value.subspan(i, step)));
  return parts;
}

GradeJson difference_json(const Exercise& exercise, const Difference& difference) {
  GradeJson inputs = GradeJson::object();
  for_each_input(exercise, difference.inputs,
                 [&](const StepValue& input, Floats value) { inputs[input.name] = value_json(input.type, value); });
  return {{"pixel", difference.pixel ? GradeJson::array({difference.pixel->x, difference.pixel->y}) : GradeJson()},
          {"inputs", inputs},
          {"yours", value_json(exercise.result.type, difference.yours)},
          {"expected", value_json(exercise.result.type, difference.expected)},
          {"call", difference.call}};
}

GradeJson graded_file_json(const GradedFile& graded) {
  const auto text_or_null = [](const std::string& text) { return text.empty() ? GradeJson() : GradeJson(text); };
  const std::optional<Difference>& first = graded.grade.first_difference;
  return {{"file", graded.file.string()},
          {"exercise", text_or_null(graded.exercise != nullptr ? graded.exercise->name : "")},
          {"passed", graded.grade.passed},
          {"first_difference", first ? difference_json(*graded.exercise, *first) : GradeJson()},
          {"diagnosis", text_or_null(graded.grade.diagnosis)},
          {"lesson", text_or_null(graded.exercise != nullptr ? graded.exercise->lesson : "")},
          {"picture", text_or_null(graded.picture)}};
}

std::string ascii_json(const GradeJson& json) {
  return json.dump(2, ' ', true, GradeJson::error_handler_t::replace) + "\n";
}

}  // namespace

std::string call_text(const Exercise& exercise, const Difference& difference) {
  std::string text;
  for_each_input(exercise, difference.inputs,
                 [&](const StepValue& input, Floats value) { text += value_lines(input.name, input.type, value); });
  text += "\n";
  if (!difference.yours.empty()) text += value_lines("yours", exercise.result.type, difference.yours);
  return text + value_lines("expected", exercise.result.type, difference.expected);
}

std::string grade_text(const GradedFile& graded) {
  const std::string file = printable(graded.file.string());
  if (graded.exercise == nullptr) return grade_line(graded);
  if (!graded.compiler_log.empty()) return fmt::format("{} does not compile.\n\n{}", file, graded.compiler_log);

  const Exercise& exercise = *graded.exercise;
  const std::string picture = graded.picture.empty() ? "" : "Picture:  " + printable(graded.picture.string()) + "\n";
  if (!graded.grade.first_difference) {
    const bool is_last = &exercise == &all_exercises().back();
    const char* language = is_python_file(graded.file) ? " --language python" : "";
    const std::string next =
        is_last ? "" : fmt::format("Next:     tessera exercise {}{}\n", (&exercise + 1)->name, language);
    return fmt::format("{} passes: {}\n{}{}", file, exercise.title, picture, next);
  }

  const Difference& first = *graded.grade.first_difference;
  std::string where = first.yours.empty() ? "It stopped at this call" : "The first difference";
  if (first.pixel) {
    where += fmt::format(", {} pixel {},{}", exercise.per_pixel ? "at" : "which first shows at", first.pixel->x,
                         first.pixel->y);
  }
  return fmt::format("{} does not pass yet. {}\n\n{}:\n{}\nLesson:   tessera lesson {}\n{}Debug:    {}\n", file,
                     printable(verdict(graded)), where, call_text(exercise, first), exercise.lesson, picture,
                     printable(debug_advice(graded)));
}

std::string grade_line(const GradedFile& graded) {
  const std::string file = printable(graded.file.string());
  if (graded.grade.passed) return fmt::format("pass  {}\n", file);
  return fmt::format("FAIL  {}  {}\n", file, printable(verdict(graded)));
}

std::string grade_json(const GradedFile& graded) { return ascii_json(graded_file_json(graded)); }

std::string grades_json(std::span<const GradedFile> files) {
  GradeJson list = GradeJson::array();
  for (const GradedFile& graded : files) list.push_back(graded_file_json(graded));
  return ascii_json(list);
}

std::string grades_junit(std::span<const GradedFile> files) {
  std::string cases;
  int failures = 0;
  for (const GradedFile& graded : files) {
    cases += fmt::format("  <testcase classname=\"{}\" name=\"{}\">",
                         graded.exercise != nullptr ? graded.exercise->name : "unknown",
                         markup_text(printable(graded.file.string())));
    if (!graded.grade.passed) {
      ++failures;
      cases += fmt::format("<failure message=\"{}\">{}</failure>", markup_text(printable(verdict(graded))),
                           markup_text(grade_text(graded)));
    }
    cases += "</testcase>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"tessera grade\" tests=\"{}\" "
      "failures=\"{}\">\n{}</testsuite>\n",
      files.size(), failures, cases);
}

}  // namespace tessera::app
