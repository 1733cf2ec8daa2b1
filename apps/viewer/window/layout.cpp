#include "viewer/window/layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>

#include "common/terminal.hpp"
#include "viewer/window/input.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

constexpr float kBarHeight = 40;
constexpr float kSideBarWidth = 390;

int whole(float length) { return static_cast<int>(scaled(length)); }

void copy_render_command(Viewer& viewer) {
  viewer.copy_command("render", "-o " + app::shell_word(unused_file_name(short_name(viewer.document.source), ".png")));
}

double seconds_of_animation(Viewer& viewer) {
  try {
    return animation_duration(*viewer.document.scene, viewer.settings().pose.animation);
  } catch (const SettingError&) {
    // The renderer is about to report the unknown name.
    return 0;
  }
}

void draw_comparison_tools(Document& document) {
  const int mode = static_cast<int>(document.comparison);
  if (const auto clicked = segments({"Single", "Split", "Difference"}, mode, scaled(196)))
    set_comparison(document, static_cast<Comparison>(*clicked));
  tooltip("Compare two sets of settings, A and B. They share the camera.");
}

/// Which side the panels change, while there are two.
void draw_side_choice(Document& document) {
  const bool has_gain = document.comparison == Comparison::difference;
  const float width = ImGui::GetContentRegionAvail().x - (has_gain ? scaled(140) : 0);
  document.active = segments({"Change A", "Change B"}, document.active, width).value_or(document.active);
  if (!has_gain) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ImGui::SliderInt("##gain", &document.difference_gain, 1, 255, "× %d",
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  tooltip("Multiply the difference.");
}

void draw_timeline(Viewer& viewer, double duration, float width) {
  std::optional<double>& time = viewer.settings().pose.time;
  if (button(viewer.playing ? "Pause###play" : "Play###play", "Space", viewer.playing, scaled(64)))
    viewer.playing = !viewer.playing;
  ImGui::SameLine();
  float seconds = static_cast<float>(time.value_or(0));
  ImGui::SetNextItemWidth(std::max(width - scaled(72), scaled(40)));
  if (ImGui::SliderFloat("##time", &seconds, 0, static_cast<float>(duration), time ? "%.2f s" : "rest pose",
                         ImGuiSliderFlags_AlwaysClamp)) {
    viewer.playing = false;
  } else if (viewer.playing) {
    seconds = std::fmod(seconds + std::min(ImGui::GetIO().DeltaTime, 0.25F), static_cast<float>(duration));
  } else {
    return;
  }
  time = std::round(seconds * 1000.0) / 1000;
  // Framed afresh for each pose, the scene would jump about. One of its own cameras may be animated, and stays free.
  if (viewer.document.scene->cameras.empty() || viewer.settings().camera.camera == "auto") viewer.movable_camera();
}

void draw_status_bar(Viewer& viewer) {
  std::string status;
  if (const Print* print = viewer.print()) {
    status = fmt::format("{} × {}    {:.1f} ms", print->drawn_size.x, print->drawn_size.y, print->stats.frame_ms);
    if (print->rays < rays_of(print->order))
      status += fmt::format("    {} of {} rays", print->rays, rays_of(print->order));
    if (viewer.shown_rate() > 0) status += fmt::format("    {:.0f} fps shown", viewer.shown_rate());
  }
  const float room =
      ImGui::GetContentRegionAvail().x - std::max(scaled(290), ImGui::CalcTextSize(status.c_str()).x + scaled(20));
  const double duration = seconds_of_animation(viewer);
  ImGui::AlignTextToFramePadding();
  if (duration > 0) {
    draw_timeline(viewer, duration, room);
  } else {
    viewer.playing = false;
    const char* hint = "Drag to orbit  ·  Wheel to zoom  ·  Right drag moves the light  ·  Click a pixel";
    label(ImGui::CalcTextSize(hint).x < room ? hint : "F1 lists the keys", kDim);
  }
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(status.c_str()).x);
  label(status, viewer.print() != nullptr && viewer.print()->draft > 0 ? kAmber : kDim);
}

}  // namespace

Vec2<int> Layout::window_for(Vec2<int> picture) {
  return {picture.x + whole(kSideBarWidth), picture.y + 2 * whole(kBarHeight)};
}

void Layout::take_keys(Viewer& viewer) {
  constexpr bool kCtrl = true;
  Document& document = viewer.document;
  wants_to_quit_ |= pressed(SDLK_q, kCtrl);
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (int i = 0; i <= static_cast<int>(Tab::speed); ++i) {
    if (pressed(SDLK_1 + i)) tab_ = static_cast<Tab>(i);
  }
  if (pressed(SDLK_f, kCtrl)) {
    tab_ = Tab::settings;
    settings_.wants_focus = true;
  }
  if (pressed(SDLK_o, kCtrl)) file_dialog_.ask(FileDialog::Purpose::open, viewer);
  if (pressed(SDLK_p, kCtrl)) file_dialog_.ask(FileDialog::Purpose::save_picture, viewer);
  if (pressed(SDLK_s, kCtrl)) file_dialog_.ask(FileDialog::Purpose::save_scene, viewer);
  if (pressed(SDLK_c, kCtrl)) copy_render_command(viewer);
  if (pressed(SDLK_r, kCtrl)) viewer.reload();
  if (pressed(SDLK_f)) reframe(viewer);
  if (pressed(SDLK_HOME)) viewer.settings().camera = document.scene_settings.camera;
  if (pressed(SDLK_SPACE)) viewer.playing = !viewer.playing;
  if (pressed(SDLK_c))
    set_comparison(document, static_cast<Comparison>((static_cast<int>(document.comparison) + 1) % 3));
  if (pressed(SDLK_x) && document.comparison != Comparison::off) document.active = 1 - document.active;
  if (pressed(SDLK_F1)) wants_help_ = true;
  if (!pressed(SDLK_ESCAPE)) return;
  if (!viewer.notice.text.empty()) {
    viewer.notice = {};
  } else if (viewer.settings().view != "shaded") {
    viewer.settings().view = "shaded";
  } else {
    viewer.picked.reset();
  }
}

void Layout::draw_tool_bar(Viewer& viewer) {
  const bool is_wide = ImGui::GetContentRegionAvail().x > scaled(960);
  const auto tool = [&](const char* name, const char* short_form, const char* help) {
    const bool clicked = button(is_wide ? name : short_form, help);
    ImGui::SameLine(0, scaled(4));
    return clicked;
  };
  if (is_wide) {
    ImGui::AlignTextToFramePadding();
    label("◆", kBlue);
    ImGui::SameLine(0, scaled(5));
    label("Tessera");
    ImGui::SameLine(0, scaled(18));
  }
  if (tool("Open", "Open", "Open a model, a texture or an environment (Ctrl+O)."))
    file_dialog_.ask(FileDialog::Purpose::open, viewer);
  if (tool("Save picture", "Picture", "Save the picture (Ctrl+P)."))
    file_dialog_.ask(FileDialog::Purpose::save_picture, viewer);
  if (tool("Save scene", "Scene", "Save a scene file that gives this picture (Ctrl+S)."))
    file_dialog_.ask(FileDialog::Purpose::save_scene, viewer);
  if (tool("Copy command", "Copy", "Copy the command line that gives exactly this picture (Ctrl+C)."))
    copy_render_command(viewer);
  if (tool("Reframe", "Frame", "Frame the whole scene (F). Home goes back to its own camera.")) reframe(viewer);
  ImGui::SameLine(0, scaled(is_wide ? 18 : 8));
  draw_comparison_tools(viewer.document);
  ImGui::SameLine(0, scaled(is_wide ? 18 : 8));
  ImGui::SetNextItemWidth(std::min(scaled(230), ImGui::GetContentRegionAvail().x - scaled(60)));
  view_list(viewer, ("View: " + viewer.settings().view).c_str());
  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(52));
  wants_help_ |= button("Keys", "What the mouse and the keys do (F1).", false, scaled(52));
}

void Layout::draw_side_bar(Viewer& viewer) {
  const std::vector<std::string> names = {"Settings", "Material", "Pixel", "Plots", "Lessons", "Speed"};
  if (const auto clicked = segments(names, static_cast<int>(tab_), ImGui::GetContentRegionAvail().x))
    tab_ = static_cast<Tab>(*clicked);
  if (viewer.document.comparison != Comparison::off) draw_side_choice(viewer.document);
  ImGui::Separator();
  material_.follow_pick(viewer);
  switch (tab_) {
    case Tab::settings: settings_.draw(viewer); break;
    case Tab::material: material_.draw(viewer); break;
    case Tab::pixel: pixel_.draw(viewer); break;
    case Tab::plots:
      material_.draw_choice(viewer);
      plots_.draw(viewer, material_.selected);
      break;
    case Tab::lessons: lessons_.draw(viewer); break;
    case Tab::speed: draw_speed_panel(viewer); break;
  }
}

void Layout::draw(Viewer& viewer) {
  const Vec2<int> size = {static_cast<int>(ImGui::GetIO().DisplaySize.x),
                          static_cast<int>(ImGui::GetIO().DisplaySize.y)};
  const int bar = whole(kBarHeight);
  const int side = whole(kSideBarWidth);
  const Rect picture = {0, bar, std::max(size.x - side, 1), std::max(size.y - 2 * bar, 1)};
  constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

  take_keys(viewer);
  // In the panels that follow the selected material, a click only selects.
  const bool selects_material = tab_ == Tab::material || tab_ == Tab::plots;
  if (viewport_.draw(viewer, picture) && !selects_material) tab_ = Tab::pixel;
  begin_area("tools", {0, 0, size.x, bar}, kFixed);
  ImGui::SetCursorPosY(scaled(8));
  draw_tool_bar(viewer);
  ImGui::End();
  begin_area("status", {0, size.y - bar, picture.width, bar}, kFixed);
  ImGui::SetCursorPosY(scaled(8));
  draw_status_bar(viewer);
  ImGui::End();
  begin_area("panels", {picture.width, bar, side, size.y - bar}, kFixed);
  ImGui::SetCursorPosY(0);
  draw_side_bar(viewer);
  ImGui::End();
  draw_messages(viewer, picture);
  file_dialog_.draw(viewer);
  draw_help(std::exchange(wants_help_, false));

  const bool wants_story = (tab_ == Tab::pixel || selects_material) && !viewport_.is_steering() && !viewer.playing;
  viewer.update({picture.width, picture.height}, tab_ == Tab::speed, wants_story);
}

}  // namespace tessera::viewer
