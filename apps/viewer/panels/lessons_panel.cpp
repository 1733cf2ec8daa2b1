#include <algorithm>

#include <fmt/format.h>

#include "common/lessons/embedded_files.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

Source source_of(const app::Lesson& lesson, const std::string& scene) {
  Source source = {.name = scene, .lesson = lesson.name};
  for (const app::EmbeddedFile& file : app::embedded_lesson_files()) {
    if (file.name == scene) source.text = file.text;
  }
  return source;
}

/// A lesson about single pixels keeps its small size, and is shown enlarged. Any other fills the window.
bool needs_its_size(const app::Lesson& lesson, const Settings& settings) {
  return settings.region || settings.size.y <= 128 || std::ranges::count(lesson.knobs, "size") > 0;
}

}  // namespace

void LessonsPanel::open(Viewer& viewer, const app::Lesson& lesson, int panel) {
  const app::Variant chosen = panel < 0 ? app::Variant{.scene = lesson.scene} : app::Variant(lesson.panels[panel]);
  const Settings settings = app::lesson_settings(lesson, chosen);
  const bool fits_window = !needs_its_size(lesson, settings);
  const auto prepare = [settings, fits_window](Document& document) {
    document.sides = {Side{settings}, Side{settings}};
    document.fits_window = fits_window;
  };
  browsing = false;
  variant = panel;
  Document& document = viewer.document;
  if (document.source.lesson != lesson.name || document.source.name != chosen.scene) {
    return viewer.open(source_of(lesson, chosen.scene), {}, prepare);
  }
  // The camera stays where the user put it, unless the lesson is about the camera.
  const auto keeps_camera = [&](const app::Panel& other) {
    return app::lesson_settings(lesson, other).camera == settings.camera;
  };
  const CameraSettings camera =
      std::ranges::all_of(lesson.panels, keeps_camera) ? viewer.settings().camera : settings.camera;
  viewer.settings() = settings;
  viewer.settings().camera = camera;
  document.fits_window = fits_window;
}

void LessonsPanel::draw_list(Viewer& viewer) {
  paragraph("Each lesson shows one idea, or one classic mistake, with a few knobs to turn.", kDim);
  ImGui::BeginChild("lessons");
  for (int i = 0; i < std::ssize(lessons); ++i) {
    const app::Lesson& lesson = lessons[i];
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::PushID(i);
    if (ImGui::Selectable("##lesson", lesson.name == viewer.document.source.lesson, 0, {0, ImGui::GetFrameHeight()}))
      open(viewer, lesson);
    ImGui::PopID();
    tooltip(lesson.text);
    ImGui::SetCursorPos({start.x + scaled(4), start.y});
    ImGui::AlignTextToFramePadding();
    label(std::to_string(i + 1), kBlue);
    ImGui::SameLine(scaled(32));
    label(lesson.title);
  }
  ImGui::EndChild();
}

void LessonsPanel::draw_lesson(Viewer& viewer, int index) {
  const app::Lesson& lesson = lessons[index];
  const int count = static_cast<int>(lessons.size());
  if (const auto clicked = segments({"← Previous", "All lessons", "Next →"}, -1, ImGui::GetContentRegionAvail().x)) {
    if (*clicked == 1) {
      browsing = true;
    } else {
      open(viewer, lessons[(index + count + *clicked - 1) % count]);
    }
  }
  ImGui::BeginChild("lesson");
  ImGui::Spacing();
  label(fmt::format("Lesson {} of {}", index + 1, count), kBlue);
  heading(lesson.title);
  paragraph(lesson.text);
  section("Turn");
  for (const std::string& knob : lesson.knobs) setting_row(viewer, find_setting(knob));
  section("Try");
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  for (int i = 0; i < std::ssize(lesson.panels); ++i) {
    const app::Panel& panel = lesson.panels[i];
    if (panel.plot) continue;
    ImGui::PushID(i);
    if (button(panel.label.c_str(), app::as_flags(panel.settings), i == variant, ImGui::GetContentRegionAvail().x))
      open(viewer, lesson, i);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  section("Read");
  paragraph(fmt::format("{} in {}", lesson.function, lesson.file), kDim);
  ImGui::EndChild();
}

void LessonsPanel::draw(Viewer& viewer) {
  const auto current = std::ranges::find(lessons, viewer.document.source.lesson, &app::Lesson::name);
  if (browsing || current == lessons.end()) return draw_list(viewer);
  draw_lesson(viewer, static_cast<int>(current - lessons.begin()));
}

}  // namespace tessera::viewer
