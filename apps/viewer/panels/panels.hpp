#pragma once

#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/lessons/lesson.hpp"
#include "viewer/viewer.hpp"

// The tabs of the side bar. Each is drawn anew in every frame, and keeps here what must outlast that.
namespace tessera::viewer {

/// One setting's name and widget.
void setting_row(Viewer& viewer, const SettingInfo& setting);
/// A switch and the parameters of each --shader.
void shader_rows(Viewer& viewer);
/// The names of all views, in a list that drops down.
void view_list(Viewer& viewer, const char* current);

struct SettingsPanel {
  std::string search;
  bool wants_focus = false;
  int filter = 0;

  void draw(Viewer& viewer);
};

/// The material that is edited and plotted. Picking a pixel chooses the one that it shows.
struct MaterialPanel {
  int selected = 0;
  std::shared_ptr<const Inspection> followed;

  void follow_pick(const Viewer& viewer);
  void draw_choice(const Viewer& viewer);
  void draw(Viewer& viewer);
};

struct PixelPanel {
  std::shared_ptr<const Inspection> drawn;
  ScreenImage magnifier, directions, short_normal;

  void draw(Viewer& viewer);
};

struct PlotsPanel {
  /// All that the charts depend on.
  struct Subject {
    Material material;
    Settings settings;
    float light_angle, width;

    bool operator==(const Subject&) const = default;
  };

  float light_angle = 45;
  std::optional<Subject> drawn;
  std::optional<BrdfProbe> probe;
  Lobes energy;
  ScreenImage lobe, distribution, fresnel, tone;

  void draw(Viewer& viewer, int material);
  void redraw(const Subject& subject);
};

struct LessonsPanel {
  std::vector<app::Lesson> lessons = app::all_lessons();
  bool browsing = false;  ///< The list shows although a lesson is open.
  int variant = -1;

  void draw(Viewer& viewer);
  void draw_list(Viewer& viewer);
  void draw_lesson(Viewer& viewer, int index);
  void open(Viewer& viewer, const app::Lesson& lesson, int panel = -1);
};

void draw_speed_panel(Viewer& viewer);

}  // namespace tessera::viewer
