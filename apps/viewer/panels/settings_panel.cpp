#include <utility>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <tessera/core/text.hpp>

#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

enum class SettingFilter : std::uint8_t { everyday, all, mistakes, changed };

bool passes(SettingFilter filter, const SettingInfo& setting, const Settings& settings) {
  switch (filter) {
    case SettingFilter::everyday: return setting.everyday;
    case SettingFilter::mistakes: return setting.mistake;
    case SettingFilter::changed: return get_setting(settings, setting.name) != setting.default_value;
    case SettingFilter::all: break;
  }
  return true;
}

}  // namespace

void SettingsPanel::draw(Viewer& viewer) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (std::exchange(wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint("##search", "Search the settings (Ctrl+F)", &search, ImGuiInputTextFlags_AutoSelectAll);
  if (const auto clicked = segments({"Everyday", "All", "Mistakes", "Changed"}, search.empty() ? filter : -1, width)) {
    filter = *clicked;
    search.clear();
  }

  ImGui::BeginChild("rows");
  if (search.empty()) shader_rows(viewer);
  const std::string wanted = lower_case(search);
  std::optional<SettingGroup> group;
  for (const SettingInfo& setting : settings_table()) {
    const bool is_shown = wanted.empty()
                              ? passes(static_cast<SettingFilter>(filter), setting, viewer.settings())
                              : lower_case(setting.name + " " + setting.help).find(wanted) != std::string::npos;
    if (!is_shown) continue;
    if (std::exchange(group, setting.group) != setting.group) section(group_title(setting.group));
    setting_row(viewer, setting);
  }
  if (!group) paragraph("No setting matches.", kDim);
  ImGui::Spacing();
  if (button("Reset all but the camera", "Go back to the scene's own settings.")) {
    const Settings before = std::exchange(viewer.settings(), viewer.document.scene_settings);
    viewer.settings().camera = before.camera;
    copy_shaders(before, viewer.settings());
    viewer.document.fits_window = true;
  }
  ImGui::EndChild();
}

}  // namespace tessera::viewer
