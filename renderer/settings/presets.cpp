#include <string_view>

#include <tessera/renderer/settings/presets.hpp>

namespace tessera::detail {
namespace {

struct PresetValue {
  Preset preset;
  std::string_view name, value;
  bool steers_framing = false;  ///< It would disturb a viewpoint that the user has chosen, and so yields to one.
};

// People keep pictures that were drawn with a preset, so a released one never changes.
constexpr PresetValue kPresetValues[] = {
    {Preset::product, "supersample", "4"},     {Preset::product, "background", "white"},
    {Preset::product, "camera", "auto"},       {Preset::product, "fov", "30", true},
    {Preset::product, "orbit", "30,20", true}, {Preset::product, "margin", "0.08"},
    {Preset::product, "shadow-catcher", "on"}, {Preset::product, "scene-light-intensity", "0"},
    {Preset::product, "exposure", "0.85"},     {Preset::product, "anisotropic-multiscatter", "on"},
};

}  // namespace

std::string default_under_preset(const SettingInfo& setting, const Settings& settings) {
  const CameraSettings& camera = settings.camera;
  const bool has_viewpoint = camera.eye || !(camera.camera.empty() || camera.camera == "auto");
  for (const PresetValue& row : kPresetValues) {
    const bool applies = row.preset == settings.applied_preset && !(row.steers_framing && has_viewpoint);
    if (applies && row.name == setting.name) return std::string(row.value);
  }
  return setting.default_value;
}

}  // namespace tessera::detail
