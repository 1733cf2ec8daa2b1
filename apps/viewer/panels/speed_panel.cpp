#include <algorithm>

#include <fmt/format.h>

#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

void stage_bar(const StageTime& stage, double longest) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float start = corner.x + scaled(124);
  const float room = ImGui::GetContentRegionAvail().x - scaled(124 + 84);
  const float length = std::max(1.0F, static_cast<float>(room * stage.milliseconds / longest));
  ImGui::GetWindowDrawList()->AddRectFilled({start, corner.y + scaled(3)}, {start + length, corner.y + scaled(13)},
                                            packed(kBlue));
  figure(stage.name, fmt::format("{:.2f} ms", stage.milliseconds));
}

}  // namespace

void draw_speed_panel(Viewer& viewer) {
  const Print* print = viewer.print();
  if (print == nullptr) return;
  const FrameStats& stats = print->stats;
  const auto nanoseconds_each = [&](std::int64_t count) {
    return count > 0 ? fmt::format("{:.1f} ns", 1e6 * stats.frame_ms / count) : "none";
  };
  ImGui::BeginChild("speed");
  heading(fmt::format("{:.1f} ms a frame", stats.frame_ms));
  figure("shown while moving",
         viewer.shown_rate() > 0 ? fmt::format("{:.1f} frames a second", viewer.shown_rate()) : "orbit to find out");
  figure("picture",
         fmt::format("{} × {}{}", print->drawn_size.x, print->drawn_size.y, print->draft > 0 ? ", a draft" : ""));
  figure("per pixel", nanoseconds_each(std::int64_t{print->drawn_size.x} * print->drawn_size.y));
  figure("per shaded pixel", nanoseconds_each(stats.shaded_pixels));

  section("Stages");
  double longest = 1e-9;
  for (const StageTime& stage : stats.stages) longest = std::max(longest, stage.milliseconds);
  for (const StageTime& stage : stats.stages) stage_bar(stage, longest);

  section(fmt::format("Machine: {}, {} thread{}", isa_name(stats.isa), stats.threads, stats.threads == 1 ? "" : "s"));
  for (const char* name : {"isa", "threads", "samples"}) setting_row(viewer, find_setting(name));
  ImGui::PushID("drafts");
  if (knob_label("drafts", !viewer.drafts_allowed, "Drop resolution while the view moves, if frames are slow."))
    viewer.drafts_allowed = true;
  if (const auto clicked = segments({"on", "off"}, viewer.drafts_allowed ? 0 : 1, ImGui::GetContentRegionAvail().x))
    viewer.drafts_allowed = *clicked == 0;
  ImGui::PopID();

  section("Work");
  figure("triangles in", std::to_string(stats.triangles_in));
  figure("triangles drawn", std::to_string(stats.triangles_drawn));
  figure("shaded pixels", std::to_string(stats.shaded_pixels));
  figure("fragments", std::to_string(stats.fragments));
  if (stats.lanes_issued > 0)
    figure("lanes in use", fmt::format("{:.1f}%", 100.0 * stats.fragments / stats.lanes_issued));
  ImGui::EndChild();
}

}  // namespace tessera::viewer
