#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/scene_file.hpp>

#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "viewer/document/scene_saving.hpp"
#include "viewer/viewer.hpp"

namespace tessera::viewer {
namespace {

namespace fs = std::filesystem;

/// A copied command must work from any folder.
void make_paths_absolute(Settings& settings) {
  for (const SettingInfo& setting : settings_table()) {
    if (setting.form.type != SettingType::path) continue;
    const std::string value = get_setting(settings, setting.name);
    if (value == setting.default_value || std::ranges::count(setting.form.choices, value) > 0) continue;
    set_setting(settings, setting.name, fs::absolute(value).string());
  }
}

Document load_document(Source source, const std::vector<SceneSetting>& flags) {
  if (source.lesson.empty() && !source.name.starts_with(kBuiltinPrefix)) {
    source.name = fs::absolute(source.name).string();
    if (extension_of(source.name) == ".toml") source.text = as_text(read_file(source.name));
  }
  Document document = {.source = source};
  const bool is_embedded = !source.lesson.empty() && !source.text.empty();
  document.scene = std::make_shared<Scene>(
      is_embedded ? parse_scene_file(source.text, source.name, {.threads = source.options.threads})
                  : load_scene(source.name, source.options));
  apply_settings(document.scene_settings, document.scene->settings);
  Settings settings = app::settings_with_flags(*document.scene, flags);
  make_paths_absolute(settings);
  document.sides = {Side{settings}, Side{settings}};
  document.fits_window = std::ranges::count(flags, "size", &SceneSetting::name) == 0;
  return document;
}

/// The setting that takes an image, by the words that texture sets put in their file names.
std::string setting_for_texture(const fs::path& path) {
  constexpr std::pair<const char*, const char*> kWords[] = {
      {"color", "base-color-map"}, {"albedo", "base-color-map"},   {"diff", "base-color-map"}, {"normal", "normal-map"},
      {"_nor", "normal-map"},      {"rough", "roughness-map"},     {"metal", "metallic-map"},  {"height", "height-map"},
      {"disp", "height-map"},      {"occlusion", "occlusion-map"}, {"_ao", "occlusion-map"}};
  // The last word counts: metal_plate_rough is a roughness map.
  const std::string name = lower_case(path.stem().string());
  std::pair<std::size_t, const char*> last = {0, "base-color-map"};
  for (const auto& [word, setting] : kWords) {
    const std::size_t at = name.rfind(word);
    if (at != std::string::npos && at >= last.first) last = {at, setting};
  }
  return last.second;
}

}  // namespace

std::string unused_file_name(const std::string& stem, const std::string& extension) {
  std::string name = stem + extension;
  std::error_code unreadable;
  for (int number = 2; fs::exists(name, unreadable); ++number) name = fmt::format("{}-{}{}", stem, number, extension);
  return name;
}

void Viewer::open(const Source& source, const std::vector<SceneSetting>& flags,
                  const std::function<void(Document&)>& prepare) {
  const auto loading = std::make_shared<Loading>();
  loading->name = printable(short_name(source));
  loading->since = now();
  loading_ = loading;
  const auto work = [this, source, flags, prepare, loading, room = room_]() -> Worker::Reply {
    Document opened = load_document(source, flags);
    if (prepare) prepare(opened);
    Settings& first = opened.sides[0].settings;
    if (opened.fits_window && !first.region) first.size = opened.sides[1].settings.size = room;
    ++loading->step;
    const auto studio = std::make_shared<Studio>(opened.scene);
    studio->renderer(0, opened.sides[0]).resolve_camera(first);
    ++loading->step;
    // A quick picture shows that the scene can be drawn before the old one goes.
    const Order order = {opened.sides, opened.active, opened.comparison, opened.difference_gain,
                         zoom_to_fit(first, room)};
    const auto print = std::make_shared<const Print>(studio->print(order, 4, 1, {}));
    return [this, loading, opened, studio, print] {
      if (loading != loading_) return;
      if (opened.source.name != document.source.name || opened.source.lesson != document.source.lesson) {
        picked.reset();
        playing = false;
      }
      loading_.reset();
      const Document before = std::exchange(document, opened);
      for (int i = 0; i < 2 && opened.source.lesson.empty(); ++i)
        copy_shaders(before.sides[i].settings, document.sides[i].settings);
      studio_ = studio;
      print_ = print;
      ordered_.reset();
      inspected_.reset();
      inspection_.reset();
      notice = {};
      const std::vector<std::string>& warnings = opened.scene->warnings;
      for (const std::string& warning : warnings) app::report("warning: " + warning);
      if (!warnings.empty()) inform("Warning: " + printable(warnings.front()));
    };
  };
  loader_.post({"scene", work, [this, loading](const std::string& message) {
                  if (loading == loading_) loading_.reset();
                  complain(message);
                }});
}

void Viewer::open_file(const std::string& name) {
  const std::string extension = extension_of(name);
  const auto is_one_of = [&](std::initializer_list<std::string_view> list) {
    return std::ranges::count(list, extension) > 0;
  };
  std::error_code unreadable;
  std::string setting;
  if (is_one_of({".hdr", ".exr", ".pfm"}) || fs::is_directory(name, unreadable)) setting = "env";
  if (is_one_of({".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"})) setting = setting_for_texture(name);
  if (setting.empty()) {
    const LoadOptions& before = document.source.options;
    return open({.name = name, .options = {.asset_root = before.asset_root, .threads = before.threads}}, {});
  }
  inform(fmt::format("{} is now {}", setting, printable(name)));
  set(setting, fs::absolute(name).string());
}

void Viewer::reload() {
  // A scene that the user has asked for must not lose to the old one.
  if (!studio_ || (loading_ && loading_->name != printable(short_name(document.source)))) return;
  open(document.source, {}, [old = document](Document& fresh) {
    fresh.active = old.active;
    fresh.comparison = old.comparison;
    fresh.fits_window = old.fits_window;
    for (int i = 0; i < 2; ++i) {
      apply_settings(fresh.sides[i].settings, changed_settings(old.sides[i].settings, old.scene_settings));
      if (fresh.scene->materials.size() == old.scene->materials.size()) fresh.sides[i].edits = old.sides[i].edits;
    }
  });
}

void Viewer::save_picture_as(const fs::path& path) {
  if (!studio_) return;
  const auto work = [this, path, studio = studio_, index = document.active, side = document.side(),
                     learner = learner_]() -> Worker::Reply {
    save_picture(studio->picture(index, side, learner.get()), path);
    return [this, path] { inform("Saved " + fs::absolute(path).string()); };
  };
  drawer_.post({"", work, [this](const std::string& message) { complain(message); }});
}

void Viewer::save_scene_as(const fs::path& path) {
  if (!studio_) return;
  try {
    save_scene(document, path);
    inform("Saved " + fs::absolute(path).string() +
           (shaders_.empty() ? "" : ", without the shader: a scene file never runs code."));
  } catch (const std::exception& error) {
    complain(error.what());
  }
}

void Viewer::copy_command(const std::string& verb, const std::string& ending) {
  if (!studio_) return;
  try {
    Document copy = document;
    make_paths_absolute(copy.side().settings);
    std::string words = scene_and_flags(copy);
    std::string remark = "Copied the command line.";
    if (!fits_in_flags(copy)) {
      const std::string file = fs::absolute(unused_file_name(short_name(copy.source) + "-view", ".toml")).string();
      save_scene(copy, file);
      words = app::shell_word(file);
      remark += fmt::format(" Flags cannot describe {}, so it reads {}, which was just saved.",
                            copy.side().edits.empty() ? "this lesson's scene" : "material edits", file);
    }
    words += shader_words(shaders_, settings());
    ImGui::SetClipboardText(fmt::format("tessera {} {} {}", verb, words, ending).c_str());
    inform(remark);
  } catch (const std::exception& error) {
    complain(error.what());
  }
}

}  // namespace tessera::viewer
