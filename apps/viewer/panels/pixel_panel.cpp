#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include <tessera/renderer/views.hpp>

#include "viewer/diagrams/pixel_diagrams.hpp"
#include "viewer/diagrams/story.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

/// Four to a line, with as many digits as fit the panel.
std::string spell_numbers(const std::vector<double>& numbers) {
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0) text += i % 4 == 0 ? "\n" : "  ";
    const double number = numbers[i] + 0.0;
    const double size = std::abs(number);
    const bool is_whole = number == std::floor(number) && size < 1e9;
    text += is_whole ? fmt::format("{:.0f}", number)
                     : fmt::format("{:.{}g}", number,
                                   size < 0.1  ? 2
                                   : size < 10 ? 3
                                               : 5);
  }
  return text;
}

/// A value of a stage. If it is a view as well, a click shows it over the whole picture. `number` picks a light.
void value_row(Viewer& viewer, const NamedValue& value, int number) {
  const auto view = std::ranges::find(views_table(), value.name, &ViewInfo::name);
  if (view != views_table().end()) {
    const std::string name = number > 0 ? fmt::format("{}:{}", value.name, number) : value.name;
    const bool is_shown = viewer.settings().view == name;
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::PushID(value.name.c_str());
    ImGui::PushStyleColor(ImGuiCol_Header, packed(kSelected));
    if (ImGui::Selectable("##value", is_shown)) viewer.set("view", is_shown ? "shaded" : name);
    ImGui::PopStyleColor();
    ImGui::PopID();
    tooltip(fmt::format("{}\n\nClick to {}.", view->help,
                        is_shown ? "see the shaded picture" : "see it over the whole picture"));
    ImGui::SetCursorPos(start);
  }
  figure(value.name, spell_numbers(value.numbers));
}

void draw_candidates(const Explanation& story) {
  const std::vector<Rgba8> colors = candidate_colors(story);
  const auto draw_those = [&](bool shown) {
    for (int i = 0; i < std::ssize(colors); ++i) {
      const Candidate& candidate = story.candidates[i];
      if ((samples_shown(candidate) > 0) != shown) continue;
      ImGui::PushID(i);
      ImGui::PushStyleColor(ImGuiCol_Text, packed(colors[i]));
      const bool is_open =
          ImGui::TreeNodeEx("triangle", ImGuiTreeNodeFlags_SpanAvailWidth, "%d of %s", candidate.triangle,
                            (candidate.node.empty() ? candidate.mesh : candidate.node).c_str());
      ImGui::PopStyleColor();
      if (is_open) {
        figure("material", candidate.material);
        for (std::size_t s = 0; s < candidate.fates.size(); ++s)
          figure(fmt::format("sample {}", s), candidate.fates[s]);
        for (const NamedValue& value : candidate.values) figure(value.name, spell_numbers(value.numbers));
        ImGui::TreePop();
      }
      ImGui::PopID();
    }
  };
  section("Triangles");
  draw_those(true);
  const auto others = static_cast<int>(std::ranges::count(colors, kDim));
  if (others > 0 && ImGui::TreeNodeEx("others", ImGuiTreeNodeFlags_SpanAvailWidth, "%d that do not show", others)) {
    draw_those(false);
    ImGui::TreePop();
  }
  if (colors.empty()) label("None comes near this pixel.", kDim);
}

void draw_stages(Viewer& viewer, const Explanation& story) {
  section("Stages");
  std::map<std::string, int> seen;
  for (const Stage& stage : story.stages) {
    if (stage.values.empty()) continue;
    // A light's subject starts as "sun 2" does.
    const int number = stage.name == "light" ? std::atoi(stage.subject.c_str() + stage.subject.find(' ') + 1) : 0;
    // By name and not by place, so that a stage stays open from one pixel to the next.
    const std::string id = fmt::format("{} {}", stage.name, seen[stage.name]++);
    const bool starts_open = seen[stage.name] == 1 && (stage.name == "surface" || stage.name == "light");
    const ImGuiTreeNodeFlags flags =
        ImGuiTreeNodeFlags_SpanAvailWidth | (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    const bool is_open = ImGui::TreeNodeEx(id.c_str(), flags, "%s", stage.name.c_str());
    ImGui::SameLine();
    label(stage.subject, kDim);
    if (!is_open) continue;
    for (const NamedValue& value : stage.values) value_row(viewer, value, number);
    ImGui::TreePop();
  }
}

void draw_pixel_header(Viewer& viewer, const Explanation& story) {
  const Rgba8 color = story.rgba;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = scaled(41);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + side, corner.y + side}, packed(faded(color, 255)));
  ImGui::Dummy({side, side});
  ImGui::SameLine();
  ImGui::BeginGroup();
  heading(fmt::format("Pixel {}, {}", story.pixel.x, story.pixel.y));
  label(fmt::format("RGBA {} {} {} {}", color.x, color.y, color.z, color.w), kDim);
  ImGui::EndGroup();
  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(112));
  if (button("Copy explain", "Copy the command that tells this story, or steps through it in a debugger.", false,
             scaled(112))) {
    viewer.copy_command("explain", fmt::format("--pixel={},{}", story.pixel.x, story.pixel.y));
  }
}

}  // namespace

void PixelPanel::draw(Viewer& viewer) {
  const std::shared_ptr<const Inspection>& inspection = viewer.inspection();
  if (!inspection) {
    heading(viewer.picked ? "Tracing the pixel…" : "Click a pixel");
    paragraph(
        "Its whole story appears here: the triangles that competed for it, and every number on the way to its "
        "colour. The arrow keys then step from pixel to pixel.",
        kDim);
    return;
  }
  const Explanation& story = inspection->story;
  draw_pixel_header(viewer, story);
  ImGui::BeginChild("story", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float width = ImGui::GetContentRegionAvail().x;
  if (drawn != inspection) {
    drawn = inspection;
    magnifier = draw_magnifier(*inspection, width);
    directions = draw_directions(story, std::floor(width * 0.58F));
    short_normal = draw_short_normal(story, width - std::floor(width * 0.58F) - scaled(6));
  }
  image_item(magnifier);
  tooltip(
      "The pixel, its samples, and the edges of the triangles near it. A sample has the colour of the triangle that it "
      "shows.");
  if (directions.width > 0) {
    image_item(directions);
    tooltip(
        "N is the normal, V points to the eye and L to the first light. H lies halfway between them: the highlight "
        "is brightest where it meets N.");
  }
  if (short_normal.width > 0) {
    if (directions.width > 0) ImGui::SameLine(0, scaled(6));
    image_item(short_normal);
    tooltip(
        "A blend of unit normals ends on the chord between them, short of the circle. The grey pair is as far apart "
        "as it takes to give this pixel's length halfway between them.");
  }
  draw_candidates(story);
  draw_stages(viewer, story);
  ImGui::EndChild();
}

}  // namespace tessera::viewer
