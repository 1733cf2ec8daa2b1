#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/text.hpp>

#include "viewer/diagrams/story.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

void knob_row(MaterialEdits& edits, const Material& material, int index, int knob_index) {
  const MaterialField& knob = material_table()[knob_index];
  const std::pair key(index, knob_index);
  ImGui::PushID(knob_index);
  if (knob_label(std::string(knob.name), edits.contains(key), knob.help)) edits.erase(key);
  if (knob.number != nullptr) {
    float number = material.*knob.number;
    const auto min = static_cast<float>(knob.slider->min);
    const auto max = static_cast<float>(knob.slider->max);
    if (ImGui::SliderFloat("##number", &number, min, max, "%.3f", ImGuiSliderFlags_AlwaysClamp))
      edits[key] = {number, 0, 0};
  } else {
    Float3 color = material.*knob.color;
    if (color_swatch(color)) edits[key] = {std::min(color.x, 1.0F), std::min(color.y, 1.0F), std::min(color.z, 1.0F)};
    ImGui::SameLine();
    label(fmt::format("{:.2f}  {:.2f}  {:.2f}", color.x, color.y, color.z), kDim);
  }
  ImGui::PopID();
}

}  // namespace

void MaterialPanel::follow_pick(const Viewer& viewer) {
  const Scene& scene = *viewer.document.scene;
  if (selected >= std::ssize(scene.materials)) selected = 0;
  const std::shared_ptr<const Inspection> before = std::exchange(followed, viewer.inspection());
  if (!followed || (before && before->story.pixel == followed->story.pixel)) return;
  if (followed->material >= 0) selected = followed->material;
}

void MaterialPanel::draw_choice(const Viewer& viewer) {
  std::vector<std::string> names;
  for (const Material& material : viewer.document.scene->materials) {
    names.push_back(fmt::format("{}   {}", names.size(), material.name.empty() ? "unnamed" : printable(material.name)));
  }
  if (names.empty()) return paragraph("This scene has no material.", kDim);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  selected = drop_down(names, names[selected].c_str()).value_or(selected);
  tooltip("A click on the picture also chooses the material there.");
}

void MaterialPanel::draw(Viewer& viewer) {
  draw_choice(viewer);
  if (viewer.document.scene->materials.empty()) return;
  const Material material = viewer.document.material(selected);
  MaterialEdits& edits = viewer.document.side().edits;
  ImGui::BeginChild("rows");
  if (viewer.settings().material != MaterialOverrides{}) {
    paragraph("Some settings override every material, and win over these knobs.", kAmber);
  }
  if (std::ranges::any_of(material.maps, [](const TextureMap& map) { return map.image != nullptr; })) {
    paragraph("This material has maps. A knob multiplies its map.", kDim);
  }
  std::string_view title;
  for (int i = 0; i < std::ssize(material_table()); ++i) {
    const MaterialField& field = material_table()[i];
    if (!field.slider) continue;
    if (std::exchange(title, field.group) != field.group) section(title);
    knob_row(edits, material, selected, i);
  }
  ImGui::Spacing();
  if (!edits.empty() && button("Undo all edits", "Give every material its own values back.")) edits.clear();
  ImGui::EndChild();
}

}  // namespace tessera::viewer
