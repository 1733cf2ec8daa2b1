#include <filesystem>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "common/exercises/cpp_source.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

/// Only what this command wrote itself is ever replaced.
void refuse_to_replace_work(const std::filesystem::path& file, const Exercise& exercise) {
  if (!std::filesystem::exists(file)) return;
  const Bytes old = read_file(file);
  if (as_text(old) == cpp_starter(exercise) || as_text(old) == cpp_solution(exercise)) return;
  throw FileError(fmt::format("'{}' holds your work; move it, or choose another folder with -o", file.string()));
}

int set_exercise(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    if (!arguments.options.empty()) throw UsageError("NAME is missing; 'tessera exercise' lists the names");
    for (const Exercise& exercise : all_exercises()) fmt::print("{:24} {}\n", exercise.name, exercise.title);
    return 0;
  }
  const Exercise& exercise = find_exercise(arguments.operands[0]);
  const std::filesystem::path folder = arguments.text("output");
  if (!folder.empty()) make_output_folder(folder);
  const std::filesystem::path file = folder / (exercise.name + ".cpp");
  refuse_to_replace_work(file, exercise);
  write_output_file(file, arguments.has("solution") ? cpp_solution(exercise) : cpp_starter(exercise));
  fmt::print("Wrote {}. Check it with: tessera grade {}\n", printable(file.string()), printable(shell_word(file)));
  return 0;
}

}  // namespace

Command exercise_command() {
  const std::vector<Option> options = {
      {"output", "DIR", "The folder for NAME.cpp, made if need be.", 'o'},
      {"solution", "", "Write the textbook renderer's own function in place of an empty one."}};
  return {{"exercise", {"[NAME]"}, "Write the file for an exercise, or list the exercises.", options}, set_exercise};
}

}  // namespace tessera::app
