#include "viewer/window/widgets.hpp"

#include <algorithm>
#include <cmath>

#include <imgui_stdlib.h>

#include "viewer/window/imgui_versions.hpp"

namespace tessera::viewer {
namespace {

float to_srgb(float linear) {
  return linear < 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// To three decimals, which keeps a command line short.
float from_srgb(float srgb) {
  return std::round(1000 * (srgb < 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F))) / 1000;
}

}  // namespace

void begin_area(const char* name, const Rect& area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(ImVec2(area.x, area.y));
  ImGui::SetNextWindowSize(ImVec2(area.width, area.height));
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

void label(std::string_view text, Rgba8 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, Rgba8 color) {
  // Line by line, since Dear ImGui's own wrapping leaves no room between them.
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, scaled(4)});
  while (!text.empty()) {
    const char* end = ImGui::GetFont()->CalcWordWrapPositionA(1, text.data(), text.data() + text.size(), width);
    const std::size_t length = std::max<std::size_t>(end - text.data(), 1);
    label(text.substr(0, length), color);
    text.remove_prefix(std::min(text.find_first_not_of(' ', length), text.size()));
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
}

void heading(std::string_view text, Rgba8 color) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  paragraph(text, color);
  ImGui::PopFont();
}

void section(std::string_view title) {
  ImGui::Spacing();
  label(title, kBlue);
  ImGui::Separator();
}

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(scaled(340));
  label(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void figure(std::string_view name, std::string_view value) {
  label(name, kDim);
  ImGui::SameLine();
  const float room =
      ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(value.data(), value.data() + value.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(room, 0.0F));
  label(value);
}

bool button(const char* text, std::string_view help, bool selected, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, packed(selected ? kSelected : kField));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(selected ? kSelected : kRule));
  const bool clicked = ImGui::Button(text, {width, 0});
  ImGui::PopStyleColor(2);
  tooltip(help);
  return clicked;
}

std::optional<int> segments(const std::vector<std::string>& names, int selected, float width) {
  const int count = static_cast<int>(names.size());
  float spare = width - (count - 1);
  for (const std::string& name : names) spare -= ImGui::CalcTextSize(name.c_str()).x;
  std::optional<int> clicked;
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (int i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine(0, 1);
    const float margin = std::floor(spare / (count - i));
    spare -= margin;
    if (button(names[i].c_str(), "", i == selected, ImGui::CalcTextSize(names[i].c_str()).x + margin)) clicked = i;
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  return clicked;
}

std::optional<int> drop_down(const std::vector<std::string>& names, const char* current) {
  const ImGuiComboFlags flags = ImGuiComboFlags_HeightLarge | (current == nullptr ? ImGuiComboFlags_NoPreview : 0);
  if (!ImGui::BeginCombo("##list", current, flags)) return std::nullopt;
  std::optional<int> clicked;
  for (int i = 0; i < std::ssize(names); ++i) {
    const bool is_current = current != nullptr && names[i] == current;
    ImGui::PushID(i);
    if (ImGui::Selectable(names[i].c_str(), is_current)) clicked = i;
    if (is_current) ImGui::SetItemDefaultFocus();
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return clicked;
}

std::optional<std::string> text_field(const std::string& text, const char* hint) {
  // Dear ImGui reports the text while it is typed, but not in the frame in which the field is left.
  static std::string typed;
  std::string shown = text;
  const bool differs = ImGui::InputTextWithHint("##text", hint, &shown, ImGuiInputTextFlags_AutoSelectAll);
  if (differs || (ImGui::IsItemActive() && !ImGui::IsItemActivated())) typed = shown;
  const bool cancelled = ImGui::IsKeyDown(imgui_key(SDLK_ESCAPE));
  return ImGui::IsItemDeactivatedAfterEdit() && !cancelled ? std::optional(typed) : std::nullopt;
}

bool color_swatch(Float3& linear) {
  float srgb[] = {to_srgb(linear.x), to_srgb(linear.y), to_srgb(linear.z)};
  if (!ImGui::ColorEdit3("##swatch", srgb, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip)) return false;
  linear = {from_srgb(srgb[0]), from_srgb(srgb[1]), from_srgb(srgb[2])};
  return true;
}

bool knob_label(const std::string& name, bool is_changed, std::string_view help) {
  const float start = ImGui::GetCursorPosX();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool reset = ImGui::InvisibleButton("mark", {scaled(14), ImGui::GetFrameHeight()}) && is_changed;
  if (is_changed) {
    ImGui::GetWindowDrawList()->AddText({corner.x - 1, corner.y + scaled(3)}, packed(kAmber), "●");
    tooltip("Changed. Click to go back to the default.");
  }
  ImGui::SameLine(0, 0);
  ImGui::AlignTextToFramePadding();
  label(name, is_changed ? kAmber : kText);
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + scaled(160));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  return reset;
}

void draw_image(const ScreenImage& image, ImVec2 corner) {
  ImGui::GetWindowDrawList()->AddImage(texture_id(&image), corner, {corner.x + image.width, corner.y + image.height});
}

void image_item(const ScreenImage& image) {
  draw_image(image, ImGui::GetCursorScreenPos());
  ImGui::Dummy(ImVec2(image.width, image.height));
}

}  // namespace tessera::viewer
