#include <filesystem>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "common/exercises/cpp_source.hpp"
#include "common/python_answers/python_source.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

struct Language {
  const char* extension;
  std::string (*starter)(const Exercise&);
  std::string (*solution)(const Exercise&);
};

Language language_named(const std::string& name) {
  if (name == "cpp") return {".cpp", cpp_starter, cpp_solution};
  if (name == "python") return {".py", python_starter, python_solution};
  throw UsageError(fmt::format("--language: expected cpp or python, not '{}'", name));
}

/// Only what this command wrote itself is ever replaced.
void refuse_to_replace_work(const std::filesystem::path& file, const Exercise& exercise, const Language& language) {
  if (!std::filesystem::exists(file)) return;
  const Bytes old = read_file(file);
  if (as_text(old) == language.starter(exercise) || as_text(old) == language.solution(exercise)) return;
  throw FileError(fmt::format("'{}' holds your work; move it, or choose another folder with -o", file.string()));
}

int set_exercise(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    if (!arguments.options.empty()) throw UsageError("NAME is missing; 'tessera exercise' lists the names");
    for (const Exercise& exercise : all_exercises()) fmt::print("{:24} {}\n", exercise.name, exercise.title);
    return 0;
  }
  const Exercise& exercise = find_exercise(arguments.operands[0]);
  const Language language = language_named(arguments.text("language", "cpp"));
  const std::filesystem::path folder = arguments.text("output");
  if (!folder.empty()) make_output_folder(folder);
  const std::filesystem::path file = folder / (exercise.name + language.extension);
  refuse_to_replace_work(file, exercise, language);
  write_output_file(file, arguments.has("solution") ? language.solution(exercise) : language.starter(exercise));
  fmt::print("Wrote {}. Check it with: tessera grade {}\n", printable(file.string()), printable(shell_word(file)));
  return 0;
}

}  // namespace

Command exercise_command() {
  const std::vector<Option> options = {
      {"output", "DIR", "The folder for NAME.cpp or NAME.py, made if need be.", 'o'},
      {"language", "NAME", "cpp, or python."},
      {"solution", "", "Write the textbook renderer's own function in place of an empty one."}};
  return {{"exercise", {"[NAME]"}, "Write the file for an exercise, or list the exercises.", options}, set_exercise};
}

}  // namespace tessera::app
