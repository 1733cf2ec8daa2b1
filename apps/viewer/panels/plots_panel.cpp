#include <fmt/format.h>

#include "common/lessons/plot.hpp"
#include "viewer/diagrams/charts.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

/// Without what no chart depends on, so that moving the camera or the light redraws none.
Settings charted_part(const Settings& settings) {
  return {.material = settings.material,
          .surface = settings.surface,
          .brdf = settings.brdf,
          .terms = settings.terms,
          .display = settings.display};
}

}  // namespace

void PlotsPanel::redraw(const Subject& subject) {
  drawn = subject;
  if (probe) {
    probe->set(subject.material, subject.settings);
  } else {
    probe.emplace(subject.material, subject.settings);
  }
  energy = probe->energy(direction_at(subject.light_angle));
  lobe = draw_lobe_chart(*probe, subject.light_angle, subject.width);
  distribution = draw_distribution_chart(*probe, subject.width);
  fresnel = draw_fresnel_chart(*probe, subject.width);
  tone = draw_tone_chart(subject.settings.display, subject.width);
}

void PlotsPanel::draw(Viewer& viewer, int material) {
  if (viewer.document.scene->materials.empty()) return;
  ImGui::BeginChild("charts", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const Subject subject = {viewer.document.material(material), charted_part(viewer.settings()), light_angle,
                           ImGui::GetContentRegionAvail().x};
  if (drawn != subject) redraw(subject);

  image_item(lobe);
  tooltip(
      "The radiance towards each direction in the light's plane, on a square-root scale. It comes from the "
      "renderer's own shader, without the material's maps.");
  const double diffuse = app::luminance_of(energy.diffuse);
  const double specular = app::luminance_of(energy.specular);
  const bool creates_light = diffuse + specular > 1.005;
  label(fmt::format("Energy out / in   {:.3f}", diffuse + specular), creates_light ? kRed : kText);
  tooltip(fmt::format("{:.3f} diffuse and {:.3f} specular. Above 1, the surface creates light.", diffuse, specular));
  ImGui::PushID("angle");
  knob_label("light angle", false, "Degrees from the normal, for this plot only.");
  ImGui::SliderFloat("##angle", &light_angle, 0, 85, "%.0f°", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  for (const char* name : {"brdf", "roughness"}) setting_row(viewer, find_setting(name));

  section("Distribution: D, by the angle from N to H");
  image_item(distribution);
  setting_row(viewer, find_setting("distribution"));
  section("Fresnel: F, by the angle from H to V");
  image_item(fresnel);
  setting_row(viewer, find_setting("fresnel"));
  section("Tone curve: sRGB value, by radiance");
  image_item(tone);
  tooltip("The grey curve has no tone map.");
  for (const char* name : {"tonemap", "exposure"}) setting_row(viewer, find_setting(name));
  ImGui::EndChild();
}

}  // namespace tessera::viewer
