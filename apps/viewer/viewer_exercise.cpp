#include <set>

#include <fmt/format.h>

#include <tessera/core/text.hpp>

#include "viewer/viewer.hpp"

namespace tessera::viewer {

std::vector<SceneSetting> flags_for_exercise(const std::filesystem::path& file) {
  // The exercise's other settings suit only its own scene.
  const std::set<std::string> choose_steps = {"normals", "crease-angle", "filter", "shading", "brdf", "tonemap"};
  std::vector<SceneSetting> flags = {{"shadow-size", "512"}};
  for (const SceneSetting& setting : app::exercise_in_file(file).settings) {
    if (choose_steps.contains(setting.name)) flags.push_back(setting);
  }
  return flags;
}

void Viewer::watch_exercise() {
  if (exercise_file_.empty() || now() < exercise_looked_at_ + app::SaveWatch::kSecondsBetweenLooks) return;
  exercise_looked_at_ = now();
  if (exercise_watch_.look({exercise_file_}).empty()) return;

  const auto work = [this, file = exercise_file_]() -> Worker::Reply {
    const auto learner = std::make_shared<const app::LearnerFile>(file, app::exercise_in_file(file));
    const app::Grade grade = learner->grade(app::Examination(learner->exercise()));
    // One that crashes or never ends would hold up every frame.
    const bool returns = !grade.first_difference || !grade.first_difference->yours.empty();
    const std::string verdict = fmt::format("{} {} {}", file.filename().string(),
                                            grade.passed ? "passes." : "does not pass yet.", grade.diagnosis);
    return [this, learner, returns, verdict] {
      if (!returns) return complain(verdict);
      learner_ = learner;
      inform(printable(verdict));
    };
  };
  loader_.post({"exercise", work, [this](const std::string& message) { complain(message); }});
}

}  // namespace tessera::viewer
