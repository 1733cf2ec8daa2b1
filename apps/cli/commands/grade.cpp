#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <map>
#include <thread>

#include <fmt/format.h>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/reports/grade_picture.hpp"
#include "cli/reports/grade_report.hpp"
#include "common/terminal.hpp"
#include "common/user_code/learner_file.hpp"
#include "common/user_code/save_watch.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

/// The file itself, or the .cpp and .py files in a folder and below it. Hidden ones are an editor's or an archiver's.
std::vector<fs::path> files_to_grade(const fs::path& given) {
  if (!fs::is_directory(given)) return {given};
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(given, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if ((extension_of(entry->path()) == ".cpp" || is_python_file(entry->path())) && entry->is_regular_file()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

class Grader {
 public:
  explicit Grader(const Arguments& arguments)
      : arguments_(arguments), given_(arguments.operands[0]), is_folder_(fs::is_directory(given_)) {}

  /// Prints and writes the reports, and returns whether all the files passed.
  bool grade(const std::vector<fs::path>& files) {
    std::vector<GradedFile> graded;
    for (const fs::path& file : files) {
      latest_[file] = graded.emplace_back(grade_file(file));
      if (arguments_.has("json")) continue;
      const bool is_brief = is_folder_ && files.size() > 1;
      fmt::print("{}", is_brief ? grade_line(graded.back()) : grade_text(graded.back()));
      std::fflush(stdout);
    }
    const auto passed = std::ranges::count_if(graded, [](const GradedFile& file) { return file.grade.passed; });
    if (arguments_.has("json")) {
      fmt::print("{}", is_folder_ ? grades_json(graded) : grade_json(graded[0]));
    } else if (graded.size() > 1) {
      fmt::print("{} of {} passed.\n", passed, graded.size());
    }
    if (arguments_.has("junit")) write_junit();
    std::fflush(stdout);
    return passed == std::ssize(graded);
  }

 private:
  GradedFile grade_file(const fs::path& file) {
    GradedFile graded = {.file = file};
    try {
      const Exercise& exercise = exercise_in_file(file);
      graded.exercise = &exercise;
      const LearnerFile learner(file, exercise);
      const Examination& examination = examinations_.try_emplace(exercise.name, exercise).first->second;
      graded.grade = learner.grade(examination);
      write_picture(graded, examination);
    } catch (const CompileError& error) {
      graded.grade.diagnosis = fmt::format("It does not compile: {}", error.what());
      graded.compiler_log = error.log;
    } catch (const DataError& error) {
      // One stray file must not stop a class from being graded.
      if (!is_folder_ && !arguments_.has("watch")) throw;
      graded.grade.diagnosis = error.what();
    }
    return graded;
  }

  /// Beside the file, or in the same place below --output. One that cannot be written is no reason to lose the grade.
  void write_picture(GradedFile& graded, const Examination& examination) const {
    fs::path path = graded.file;
    if (arguments_.has("output")) {
      path = arguments_.text("output") / (is_folder_ ? path.lexically_relative(given_) : path.filename());
    }
    path.replace_extension(".grade.png");
    try {
      if (path.has_parent_path()) make_output_folder(path.parent_path());
      write_png(path, grade_picture(graded.grade, examination.right_picture()));
      graded.picture = path;
    } catch (const FileError& error) {
      report(fmt::format("warning: {}", error.what()));
    }
  }

  void write_junit() const {
    std::vector<GradedFile> all;
    all.reserve(latest_.size());
    for (const auto& [file, graded] : latest_) all.push_back(graded);
    write_output_file(arguments_.text("junit"), grades_junit(all));
  }

  const Arguments& arguments_;
  fs::path given_;
  bool is_folder_;
  std::map<std::string, Examination> examinations_;
  std::map<fs::path, GradedFile> latest_;
};

int replay_call(const Arguments& arguments) {
  const fs::path file = arguments.operands[0];
  const Examination examination(exercise_in_file(file));
  const int call = arguments.integer("call", 0, examination.call_count() - 1).value_or(0);
  Difference difference = examination.describe(call);
  difference.yours = LearnerFile(file, examination.exercise()).call_here(difference.inputs);
  fmt::print("{}", call_text(examination.exercise(), difference));
  return 0;
}

[[noreturn]] void grade_on_each_save(const Arguments& arguments) {
  report("grading on each save; Ctrl+C stops");
  Grader grader(arguments);
  SaveWatch watch;
  while (true) {
    if (const std::vector<fs::path> saved = watch.look(files_to_grade(arguments.operands[0])); !saved.empty()) {
      grader.grade(saved);
      if (!arguments.has("json")) fmt::print("{:-<80}\n", "");
      std::fflush(stdout);
    }
    std::this_thread::sleep_for(std::chrono::duration<double>(SaveWatch::kSecondsBetweenLooks));
  }
}

int grade_answers(const Arguments& arguments) {
  if (arguments.has("call")) return replay_call(arguments);
  const fs::path given = arguments.operands[0];
  if (!fs::exists(given)) throw FileError(fmt::format("there is no file or folder '{}'", given.string()));
  if (arguments.has("junit")) check_output_file(arguments.text("junit"), {".xml"});
  if (arguments.has("watch")) grade_on_each_save(arguments);
  const std::vector<fs::path> files = files_to_grade(given);
  if (files.empty()) throw FileError(fmt::format("there is no .cpp or .py file in '{}'", given.string()));
  return Grader(arguments).grade(files) ? 0 : 1;
}

}  // namespace

Command grade_command() {
  const std::vector<Option> options = {
      {"watch", "", "Grade again on each save, until Ctrl+C."},
      {"json", "", "Print JSON in place of the text."},
      {"junit", "FILE", "Also write the results to this .xml file, as JUnit."},
      {"output", "DIR", "The folder for the pictures; otherwise each goes beside its file.", 'o'},
      {"call", "N", "Make only this call of the function, so that a debugger can stop in it."}};
  return {{"grade", {"FILE"}, "Compile, run and check an exercise's file, or a folder of them.", options},
          grade_answers};
}

}  // namespace tessera::app
