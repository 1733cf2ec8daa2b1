#include <algorithm>

#include <tessera/renderer/settings/setting_fields.hpp>

namespace tessera::detail {

bool LightList::set(Settings& settings, std::string_view text, const SettingForm& /*form*/) const {
  std::vector<Light> given;
  for (const std::string_view entry : split(text, ';')) {
    if (entry == kAuto) continue;
    const std::optional<Light> light = parse_light(entry, type_);
    if (!light || !is_valid_light(*light)) return false;
    given.push_back(*light);
  }
  std::vector<Light>& lights = settings.light.lights;
  std::erase_if(lights, [&](const Light& light) { return light.type == type_; });
  const auto later = std::find_if(lights.begin(), lights.end(), [&](const Light& light) { return light.type > type_; });
  lights.insert(later, given.begin(), given.end());
  return true;
}

std::string LightList::get(const Settings& settings, const SettingForm& /*form*/) const {
  std::string text;
  for (const Light& light : settings.light.lights) {
    if (light.type == type_) text += (text.empty() ? "" : ";") + format_light(light);
  }
  return text.empty() ? std::string(kAuto) : text;
}

bool LightList::is_valid(const Settings& settings, const SettingForm& /*form*/) const {
  return std::all_of(settings.light.lights.begin(), settings.light.lights.end(),
                     [&](const Light& light) { return light.type != type_ || is_valid_light(light); });
}

bool Exposure::set(Settings& settings, std::string_view text, const SettingForm& form) const {
  const std::optional<float> number = text == kAuto ? DisplayOptions().exposure : ValueText<float>::parse(text, form);
  if (!number || !ValueText<float>::allows(*number, form)) return false;
  settings.display.exposure = *number;
  settings.auto_exposure = text == kAuto;
  return true;
}

std::string Exposure::get(const Settings& settings, const SettingForm& form) const {
  return settings.auto_exposure ? std::string(kAuto) : ValueText<float>::format(settings.display.exposure, form);
}

bool Exposure::is_valid(const Settings& settings, const SettingForm& form) const {
  return settings.auto_exposure || ValueText<float>::allows(settings.display.exposure, form);
}

}  // namespace tessera::detail
