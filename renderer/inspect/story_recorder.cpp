#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tessera/renderer/inspect/story_recorder.hpp>
#include <tessera/shading/map_table.hpp>

namespace tessera {
namespace {

/// "normal map", or "base-color, normal and roughness maps".
std::string maps_text(int maps) {
  std::string text;
  for (int map = 0; map < kMapCount; ++map) {
    if (((maps >> map) & 1) == 0) continue;
    if (!text.empty()) text += (maps >> map) == 1 ? " and " : ", ";
    text += kMapTable[map].name;
  }
  return text + ((maps & (maps - 1)) == 0 ? " map" : " maps");
}

}  // namespace

void StoryRecorder::stage(const char* name, int subject) {
  if (std::string_view(name) == "fragment") fragment_ = subject;
  announced_ = {name, subject_text(name, subject), {}};
}

void StoryRecorder::note(const char* name, const double* numbers, int count) {
  if (announced_) stages_.push_back(*std::exchange(announced_, std::nullopt));
  std::vector<NamedValue>& values = stages_.back().values;
  // The taps of an anisotropic lookup each note their common mip level.
  if (std::ranges::find(values, name, &NamedValue::name) != values.end()) return;
  values.push_back({name, {numbers, numbers + count}});
}

std::string StoryRecorder::subject_text(std::string_view stage, int subject) const {
  if (stage == "face" || stage == "face-light") return triangle_text(fragment_);
  if (stage == "vertex" || stage == "vertex-light")
    return fmt::format("vertex {} of {}", subject, triangle_text(fragment_));
  if (stage == "surface") {
    const int object = driver_.draw_list().constants()[tile_.triangles[fragment_].draw].object_number;
    const int material = driver_.scene().objects()[object].instance.material;
    const std::string& name = driver_.scene().materials()[material].name;
    return name.empty() ? fmt::format("material {}", material) : fmt::format("material \"{}\"", name);
  }
  if (subject < 0) return "";
  if (stage == "alpha-test" || stage == "interpolate") return triangle_text(subject);
  if (stage == "texture" || stage == "texels") return maps_text(subject);
  if (stage == "light") return light_text(subject);
  if (stage == "blend" || stage == "tone-map") return fmt::format("sample {}", subject);
  return std::to_string(subject);
}

std::string StoryRecorder::triangle_text(int triangle) const {
  const BinnedTriangle& binned = tile_.triangles[triangle];
  return fmt::format("triangle {} of object {}", binned.triangle,
                     driver_.draw_list().constants()[binned.draw].object_number);
}

std::string StoryRecorder::light_text(int light) const {
  const Light& source = driver_.lights()[light];
  const char* type = source.type == LightType::directional ? "sun" : source.type == LightType::point ? "point" : "spot";
  return fmt::format("{} {}{}", type, light, source.name.empty() ? "" : " \"" + source.name + "\"");
}

}  // namespace tessera
