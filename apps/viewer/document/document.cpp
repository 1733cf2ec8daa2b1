#include "viewer/document/document.hpp"

#include <algorithm>

#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "common/terminal.hpp"

namespace tessera::viewer {

void share_viewpoint(Document& document) {
  const Settings& from = document.side().settings;
  Settings& to = document.sides[1 - document.active].settings;
  to.size = from.size;
  to.region = from.region;
  to.camera = from.camera;
  to.pose.time = from.pose.time;
  to.pose.animation = from.pose.animation;
  to.isa = from.isa;
  to.threads = from.threads;
}

void set_comparison(Document& document, Comparison comparison) {
  if (document.comparison == Comparison::off || comparison == Comparison::off) {
    document.sides[1 - document.active] = document.side();
    document.active = comparison == Comparison::off ? 0 : 1;
  }
  document.comparison = comparison;
}

bool fits_in_flags(const Document& document) {
  const bool has_no_file = !document.source.lesson.empty() && !document.source.text.empty();
  return document.side().edits.empty() && !has_no_file;
}

std::string scene_and_flags(const Document& document) {
  const Source& source = document.source;
  std::string words = app::shell_word(source.name);
  if (!source.options.scene.empty()) words += " --scene=" + app::shell_word(source.options.scene);
  for (const SceneSetting& flag : changed_settings(document.side().settings, document.scene_settings)) {
    if (find_setting(flag.name).group != SettingGroup::machine)
      words += " --" + flag.name + "=" + app::shell_word(flag.value);
  }
  return words;
}

std::string short_name(const Source& source) {
  if (!source.lesson.empty()) return source.lesson;
  if (!source.name.starts_with(kBuiltinPrefix)) return std::filesystem::path(source.name).stem().string();
  const std::string name = source.name.substr(kBuiltinPrefix.size());
  return name.substr(0, name.find(':'));
}

}  // namespace tessera::viewer
