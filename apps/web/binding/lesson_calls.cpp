#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include <tessera/renderer/settings_table.hpp>

#include "common/arguments.hpp"
#include "common/lessons/measure.hpp"
#include "common/lessons/plot.hpp"
#include "web/binding/call.hpp"

namespace tessera::web {
namespace {

using app::Lesson;

const std::vector<Lesson>& parsed_lessons() {
  static const std::vector<Lesson> lessons = app::all_lessons();
  return lessons;
}

const Lesson& lesson_of(const Call& call) {
  const auto named = [](const std::string& name) { return std::ranges::find(parsed_lessons(), name, &Lesson::name); };
  // A search parses every lesson again, which is too slow for a knob that is being turned.
  const auto found = named(call.text("lesson"));
  return found != parsed_lessons().end() ? *found : *named(app::find_lesson(call.text("lesson")).name);
}

int panel_of(const Call& call, const Lesson& lesson) {
  const int index = call.number("panel");
  if (index >= 0 && index < std::ssize(lesson.panels)) return index;
  throw app::UsageError(fmt::format("the panels of {} run from 0 to {}", lesson.name, lesson.panels.size() - 1));
}

/// The lesson with the call's settings on top of every panel and curve.
Lesson changed_lesson(const Call& call) {
  Lesson lesson = lesson_of(call);
  const app::Variant changes = {.settings = call.flags()};
  const auto change = [&](app::Variant& variant) {
    variant.settings = app::lesson_flags({.settings = variant.settings}, changes);
  };
  for (app::Panel& panel : lesson.panels) {
    change(panel);
    std::ranges::for_each(panel.curves, change);
  }
  return lesson;
}

bool is_measured(const app::Measurement& measurement, int panel) {
  return std::ranges::count(measurement.panels, panel) > 0;
}

Json variant_json(const Lesson& lesson, const app::Variant& variant) {
  return {
      {"label", variant.label}, {"scene", variant.scene}, {"settings", flags_json(app::lesson_flags(lesson, variant))}};
}

Json panel_json(const Lesson& lesson, int index) {
  constexpr std::array kPlots = {"lobe", "distribution", "fresnel", "masking", "energy", "tone", "profile"};
  const app::Panel& panel = lesson.panels[index];
  Json json = variant_json(lesson, panel);
  json["ownSettings"] = flags_json(panel.settings);
  json["stretch"] = panel.stretch;
  json["plot"] = panel.plot ? Json(kPlots.at(static_cast<std::size_t>(*panel.plot))) : Json();
  json["lightAngle"] = panel.light_angle;
  json["curves"] = Json::array();
  for (const app::Variant& curve : panel.curves) json["curves"].push_back(variant_json(lesson, curve));
  json["measures"] = Json::array();
  for (const app::Measurement& measurement : lesson.measurements) {
    if (is_measured(measurement, index)) json["measures"].push_back(measurement.label);
  }
  return json;
}

Json lesson_json(const Lesson& lesson) {
  Json panels;
  for (int i = 0; i < std::ssize(lesson.panels); ++i) panels.push_back(panel_json(lesson, i));
  Settings settings;
  apply_settings(settings, lesson.settings);
  return {{"number", &lesson - parsed_lessons().data() + 1},
          {"name", lesson.name},
          {"title", lesson.title},
          {"text", lesson.text},
          {"file", lesson.file},
          {"function", lesson.function},
          {"scene", lesson.scene},
          {"settings", flags_json(lesson.settings)},
          {"size", {settings.size.x, settings.size.y}},
          {"knobs", lesson.knobs},
          {"columns", lesson.columns},
          {"panels", panels}};
}

Json axis_json(const app::Axis& axis) {
  return {{"label", axis.label}, {"min", axis.min}, {"max", axis.max}, {"logarithmic", axis.logarithmic}};
}

}  // namespace

Json list_lessons(const Call& /*call*/) {
  Json lessons;
  for (const Lesson& lesson : parsed_lessons()) lessons.push_back(lesson_json(lesson));
  return lessons;
}

Json one_lesson(const Call& call) { return lesson_json(lesson_of(call)); }

Json measure_panel(const Call& call) {
  // The last lesson's scenes stay prepared.
  static Lesson lesson;
  static std::optional<app::LessonRenderer> renderer;
  if (!renderer || lesson.name != lesson_of(call).name) renderer.emplace(lesson);
  lesson = changed_lesson(call);

  const int panel = panel_of(call, lesson);
  Json measures = Json::array();
  for (const app::Measurement& measurement : lesson.measurements) {
    if (!is_measured(measurement, panel)) continue;
    const double value = renderer->measure(measurement, lesson.panels[panel]);
    measures.push_back({{"label", measurement.label}, {"value", fmt::format("{:.{}f}", value, measurement.decimals)}});
  }
  return measures;
}

Json plot_panel(const Call& call) {
  const Lesson lesson = changed_lesson(call);
  const app::Panel& panel = lesson.panels[panel_of(call, lesson)];
  if (!panel.plot) throw app::UsageError(fmt::format("the panel '{}' is a picture, and not a plot", panel.label));
  const app::Plot plot = app::make_plot(lesson, panel);
  Json curves;
  for (const app::Curve& curve : plot.curves) {
    Json points;
    for (const glm::dvec2& point : curve.points) points.push_back({point.x, point.y});
    curves.push_back({{"label", curve.label}, {"points", points}});
  }
  return {{"x", axis_json(plot.x)}, {"y", axis_json(plot.y)}, {"curves", curves}};
}

}  // namespace tessera::web
