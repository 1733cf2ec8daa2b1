#include "viewer/window/theme.hpp"

#include <cmath>
#include <initializer_list>

#include "viewer/window/imgui_versions.hpp"

namespace tessera::viewer {

void apply_theme(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowBorderSize = 0;
  // Square shapes stay on SDL's quick path for rectangles, and stay crisp.
  style.ScrollbarRounding = style.TabRounding = 0;
  style.AntiAliasedLines = style.AntiAliasedFill = false;
  style.ScaleAllSizes(scale);

  const auto paint = [&](Rgba8 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
  };
  paint(kText, {ImGuiCol_Text});
  paint(kDim, {ImGuiCol_TextDisabled});
  paint(kPanel, {ImGuiCol_WindowBg});
  paint(kWell, {ImGuiCol_PopupBg});
  paint(kField, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
  paint(kRule, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  paint(kSelected, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
  paint({62, 124, 188, 255}, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(kBlue, {ImGuiCol_CheckMark});
  paint({}, {ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg, ImGuiCol_NavHighlight});
}

float scaled(float length) { return std::round(length * loaded_height(*ImGui::GetIO().Fonts->Fonts[0]) / kTextHeight); }

}  // namespace tessera::viewer
