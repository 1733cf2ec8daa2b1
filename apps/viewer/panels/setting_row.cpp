#include <algorithm>
#include <cmath>
#include <cstdio>
#include <thread>

#include <fmt/format.h>

#include <tessera/renderer/views.hpp>

#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

using NewValue = std::optional<std::string>;

/// Where a slider runs, if the table allows far more than is of use. Ctrl+click types any other value.
struct Travel {
  const char* setting;
  float low, high;
  bool logarithmic = false;
};

constexpr Travel kTravels[] = {{"fov", 5, 120},
                               {"supersample", 1, 64, true},
                               {"frame", 0, 60},
                               {"frame-orbit", -10, 10},
                               {"frame-time", 0, 0.1F},
                               {"rays", 1, 1024, true},
                               {"bounces", 0, 16},
                               {"bake-size", 4, 256, true},
                               {"line-width", 0.5F, 8},
                               {"ior", 1, 3},
                               {"normal-strength", -2, 4},
                               {"shininess", 1, 2000, true},
                               {"height-scale", 0, 0.2F},
                               {"env-rotation", -180, 180},
                               {"env-intensity", 0, 4},
                               {"scene-light-intensity", 0.0001F, 10, true},
                               {"near", 0.01F, 100, true},
                               {"shadow-size", 16, 4096, true},
                               {"exposure", 0.001F, 32, true},
                               {"far", 0.1F, 1000, true},
                               {"firefly-clamp", 0, 100}};

Travel travel_of(const SettingInfo& setting, const Scene& scene) {
  for (const Travel& travel : kTravels) {
    if (setting.name == travel.setting) return travel;
  }
  if (setting.name == "threads") return {"", 0, static_cast<float>(std::thread::hardware_concurrency())};
  if (setting.name == "time") return {"", 0, std::max(1.0F, static_cast<float>(animation_duration(scene)))};
  return {"", static_cast<float>(setting.form.min), static_cast<float>(setting.form.max)};
}

/// The words that a setting takes in this scene, on this machine.
std::vector<std::string> words_for(const SettingInfo& setting, const Scene& scene) {
  std::vector<std::string> words = setting.form.choices;
  const auto add_names = [&](const auto& things) {
    for (std::size_t i = 0; i < things.size(); ++i)
      words.push_back(things[i].name.empty() ? std::to_string(i) : things[i].name);
  };
  if (setting.name == "variant") words = scene.variants;
  if (setting.name == "animation") add_names(scene.animations);
  if (setting.name == "camera") {
    words = {"auto"};
    add_names(scene.cameras);
  }
  if (setting.name == "isa") {
    words = {"auto"};
    for (const Isa isa : supported_isas()) words.emplace_back(isa_name(isa));
  }
  const bool lacks_default = !words.empty() && std::ranges::count(words, setting.default_value) == 0;
  if (lacks_default && setting.form.type != SettingType::text) words.insert(words.begin(), setting.default_value);
  return words;
}

NewValue choice_widget(const std::vector<std::string>& words, const std::string& value) {
  const float width = ImGui::GetContentRegionAvail().x;
  float needed = 0;
  for (const std::string& word : words) needed += ImGui::CalcTextSize(word.c_str()).x + scaled(10);
  const int current = static_cast<int>(std::ranges::find(words, value) - words.begin());
  const std::optional<int> clicked =
      needed <= width ? segments(words, current, width) : drop_down(words, value.c_str());
  return clicked ? NewValue(words[*clicked]) : std::nullopt;
}

NewValue number_widget(const SettingInfo& setting, const Travel& travel, const std::string& value) {
  const bool is_whole = setting.form.type == SettingType::integer;
  const bool is_given = value != "auto";
  float number = is_given ? std::strtof(value.c_str(), nullptr) : travel.low;
  const ImGuiSliderFlags flags =
      ImGuiSliderFlags_NoRoundToFormat | (travel.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  const std::vector<std::string>& words = setting.form.choices;
  if (!words.empty()) {
    if (const std::optional<int> clicked = drop_down(words, nullptr)) return words[*clicked];
    ImGui::SameLine(0, 1);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  }
  if (!is_given) ImGui::PushStyleColor(ImGuiCol_SliderGrab, packed(kRule));
  const bool moved =
      ImGui::SliderFloat("##number", &number, travel.low, travel.high, is_given ? "%.4g" : "auto", flags);
  if (!is_given) ImGui::PopStyleColor();
  if (!moved && (is_given || !ImGui::IsItemActivated())) return std::nullopt;
  return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
}

/// A text, with a swatch before it if it is a colour, and a list after it if there are words to choose from.
NewValue text_widget(const SettingInfo& setting, const std::vector<std::string>& words, const std::string& value) {
  NewValue result;
  if (setting.form.type == SettingType::color) {
    Float3 color = {0.2F, 0.2F, 0.2F};
    if (std::sscanf(value.c_str(), "%f,%f,%f", &color.x, &color.y, &color.z) == 1) color.y = color.z = color.x;
    if (color_swatch(color)) result = fmt::format("{},{},{}", color.x, color.y, color.z);
    ImGui::SameLine(0, 1);
  }
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - (words.empty() ? 0 : ImGui::GetFrameHeight() + 1));
  const bool is_unset = value == setting.default_value && (setting.optional || value.empty());
  const std::string hint = setting.form.syntax.empty() ? value : setting.form.syntax;
  if (const NewValue typed = text_field(is_unset ? "" : value, hint.c_str()))
    result = typed->empty() ? setting.default_value : *typed;
  if (words.empty()) return result;
  ImGui::SameLine(0, 1);
  if (const std::optional<int> clicked = drop_down(words, nullptr)) result = words[*clicked];
  return result;
}

NewValue widget_for(const SettingInfo& setting, const Scene& scene, const std::string& value) {
  switch (setting.form.type) {
    case SettingType::toggle:
    case SettingType::choice: return choice_widget(words_for(setting, scene), value);
    case SettingType::integer:
    case SettingType::number: return number_widget(setting, travel_of(setting, scene), value);
    default: return text_widget(setting, words_for(setting, scene), value);
  }
}

}  // namespace

void view_list(Viewer& viewer, const char* current) {
  if (!ImGui::BeginCombo("##view", current, ImGuiComboFlags_HeightLarge)) return;
  for (const ViewInfo& view : views_table()) {
    const std::string name(view.name);
    if (ImGui::Selectable(name.c_str(), name == viewer.settings().view)) viewer.set("view", name);
    tooltip(view.help);
  }
  ImGui::EndCombo();
}

void setting_row(Viewer& viewer, const SettingInfo& setting) {
  const std::string value = get_setting(viewer.settings(), setting.name);
  const bool is_size = setting.name == "size";
  const bool is_changed = is_size ? !viewer.document.fits_window : value != setting.default_value;
  const std::string help = fmt::format("{}\n\n--{} takes {}.", setting.help, setting.name, describe_values(setting));
  ImGui::PushID(setting.name.c_str());
  if (knob_label(setting.name, is_changed, help)) {
    if (is_size) {
      viewer.document.fits_window = true;
    } else {
      viewer.set(setting.name, setting.default_value);
    }
  }
  if (setting.name == "view") {
    view_list(viewer, value.c_str());
  } else if (const NewValue changed = widget_for(setting, *viewer.document.scene, value)) {
    viewer.set(setting.name, *changed);
  }
  ImGui::PopID();
}

}  // namespace tessera::viewer
