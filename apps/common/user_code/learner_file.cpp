#include "common/user_code/learner_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>

#include "common/exercises/cpp_source.hpp"
#include "common/python_answers/python_source.hpp"
#include "common/user_code/child_process.hpp"

namespace tessera::app {
namespace {

constexpr const char* kEntryPoint = "tessera_step";
/// Of processor time. A right answer takes about a hundredth of each.
constexpr int kSecondsToAnswer = 2;
constexpr int kSecondsToDraw = 30;

std::optional<SharedObject> compile_answer(const std::filesystem::path& file, const Exercise& exercise) {
  if (is_python_file(file)) return std::nullopt;
  try {
    const std::vector<std::string> flags = {"-O0", "-g", "-Werror=return-type"};
    return std::make_optional<SharedObject>(file, cpp_entry_point(exercise, kEntryPoint), flags);
  } catch (const CompileError& error) {
    if (!std::string_view(error.what()).starts_with(SharedObject::kAppendixName)) throw;
    const std::string message = "the file must define " + cpp_signature(exercise);
    throw CompileError(message, message + "\n");
  }
}

}  // namespace

const Exercise& exercise_in_file(const std::filesystem::path& file) {
  const Bytes source = read_file(file);
  const auto exercise_of = is_python_file(file) ? exercise_of_python : exercise_of_cpp;
  if (const Exercise* exercise = exercise_of(file.stem().string(), as_text(source))) return *exercise;
  throw DataError(fmt::format("'{}' is not an exercise: keep the first line that 'tessera exercise NAME' writes",
                              printable(file.string())));
}

LearnerFile::LearnerFile(const std::filesystem::path& file, const Exercise& exercise)
    : exercise_(exercise), code_(compile_answer(file, exercise)) {
  if (!code_) python_.emplace(file, exercise);
}

StepFunction LearnerFile::load() const {
  return reinterpret_cast<void (*)(const float*, float*)>(code_->load(kEntryPoint));
}

Grade LearnerFile::grade(const Examination& examination) const {
  if (python_) return python_->grade(examination);
  const std::size_t width = floats_in(exercise_.result.type);
  const SharedMemory answers(examination.call_count() * width * sizeof(float));
  const SharedMemory progress(sizeof(int));
  int& call = progress.as<int>()[0];
  const auto answer_all = [&] {
    const StepFunction step = load();
    for (call = 0; call < examination.call_count(); ++call) {
      step(examination.inputs(call).data(), &answers.as<float>()[call * width]);
    }
  };
  if (const std::string fate = run_in_child(answer_all, kSecondsToAnswer); !fate.empty()) {
    return {.first_difference = examination.describe(std::clamp(call, 0, examination.call_count() - 1)),
            .diagnosis = fmt::format("The function {}.", fate)};
  }
  ByteImage picture;
  try {
    picture = draw(examination.job());
  } catch (const Error&) {
    // Its own wrong values can lead a step to inputs that it fails on. The answers still tell what is wrong.
    picture = {};
  }
  return examination.judge(answers.as<float>(), picture);
}

ByteImage LearnerFile::draw(const TextbookJob& job) const {
  if (python_) return python_->draw(job);
  ByteImage picture(job.options.size.x, job.options.size.y);
  const SharedMemory pixels(picture.pixels.size() * sizeof(Rgba8));
  const std::string fate = run_in_child(
      [&] { std::ranges::copy(draw_with_step(job, exercise_, load()).pixels, pixels.as<Rgba8>().begin()); },
      kSecondsToDraw);
  if (!fate.empty()) throw Error(fmt::format("{} {}", exercise_.function, fate));
  std::ranges::copy(pixels.as<Rgba8>(), picture.pixels.begin());
  return picture;
}

std::vector<float> LearnerFile::call_here(std::span<const float> inputs) const {
  if (python_) return python_->call_here(inputs);
  std::vector<float> result(floats_in(exercise_.result.type));
  load()(inputs.data(), result.data());
  return result;
}

}  // namespace tessera::app
