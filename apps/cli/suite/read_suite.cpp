#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/output/output_file.hpp"
#include "cli/suite/file_patterns.hpp"
#include "cli/suite/suite.hpp"
#include "common/toml_table.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;
using SettingList = std::vector<SceneSetting>;

/// As its flag would spell it.
std::string spelt(const toml::node& value, std::string_view separator) {
  if (value.is_string()) return value.as_string()->get();
  if (value.is_boolean()) return value.as_boolean()->get() ? "on" : "off";
  if (value.is_integer()) return fmt::to_string(value.as_integer()->get());
  if (value.is_floating_point()) return fmt::to_string(value.as_floating_point()->get());
  if (!value.is_array()) refuse_toml(value, "a setting must be a text, a number, true, false or a list");
  std::vector<std::string> items;
  for (const toml::node& item : *value.as_array()) items.push_back(spelt(item, ","));
  return fmt::to_string(fmt::join(items, separator));
}

SceneSetting read_setting(const std::string& name, const toml::node& value, const fs::path& folder) {
  SceneSetting entry = {name, "", place_in_toml(value)};
  try {
    const SettingForm& form = find_setting(name).form;
    const toml::array* list = value.as_array();
    const bool has_parts = list != nullptr && !list->empty() && !list->front().is_number();
    entry.value = spelt(value, name == "size" ? "x" : !has_parts ? "," : form.type == SettingType::lights ? ";" : ":");
    const bool is_word =
        entry.value.empty() || entry.value == "auto" || std::ranges::count(form.choices, entry.value) > 0;
    if (form.type == SettingType::path && !is_word) entry.value = (folder / entry.value).string();
    Settings trial;
    set_setting(trial, name, entry.value);
  } catch (const SettingError& error) {
    refuse_toml(value, error.what());
  }
  return entry;
}

SettingList read_setting_table(const toml::node* table, const fs::path& folder) {
  SettingList settings;
  if (table == nullptr) return settings;
  if (!table->is_table()) refuse_toml(*table, "expected a table of settings, such as { orbit = [30, 20] }");
  for (const auto& [key, value] : *table->as_table())
    settings.push_back(read_setting(std::string(key.str()), value, folder));
  return settings;
}

SettingList overlaid(SettingList below, const SettingList& above) {
  std::erase_if(
      below, [&](const SceneSetting& entry) { return std::ranges::count(above, entry.name, &SceneSetting::name) > 0; });
  below.insert(below.end(), above.begin(), above.end());
  return below;
}

Tolerance read_tolerance(const toml::node* node, const Tolerance& otherwise) {
  if (node == nullptr) return otherwise;
  const TomlTable table(*node, "tolerance = { flip = 0.7 }", {"levels", "pixels", "flip"});
  const double pixels = table.number("pixels", 0, 1e9).value_or(0);
  if (pixels != std::floor(pixels))
    refuse_toml(table.require("pixels"), "pixels must be a whole number: it is a count");
  return {.levels = table.number("levels", 0, 255).value_or(0),
          .pixels = static_cast<std::int64_t>(pixels),
          .flip = table.number("flip", 0, 1)};
}

/// One text stands for a list of one.
std::vector<const toml::value<std::string>*> texts_of(const TomlTable& table, std::string_view key) {
  const toml::node* one = table.find(key);
  std::vector<const toml::value<std::string>*> texts;
  for (const toml::node* item : one != nullptr && one->is_string() ? std::vector{one} : table.list(key)) {
    if (!item->is_string() || item->as_string()->get().empty()) {
      refuse_toml(*item, fmt::format("{} must hold texts in quotes, and no empty one", key));
    }
    texts.push_back(item->as_string());
  }
  return texts;
}

using Views = std::map<std::string, SettingList>;

Views read_views(const toml::node* table, const fs::path& folder) {
  if (table == nullptr) return {{"default", {}}};
  if (!table->is_table() || table->as_table()->empty()) {
    refuse_toml(*table, "[views] needs at least one view, such as front = { orbit = [30, 20] }");
  }
  Views views;
  for (const auto& [key, value] : *table->as_table()) {
    const std::string name(key.str());
    if (name.empty() || name != as_file_name(name)) {
      refuse_toml(value, fmt::format("a view's name is also a file's, so write '{}'", as_file_name(name)));
    }
    views[name] = read_setting_table(&value, folder);
  }
  return views;
}

/// A path that stays inside the folder of the goldens.
std::string model_name(const std::string& file) {
  if (file.starts_with(kBuiltinPrefix)) return as_file_name(file);
  fs::path name;
  for (const fs::path& part : fs::path(file).relative_path()) name = part == ".." ? name : name / part;
  return name.generic_string();
}

std::set<std::string> files_of(const TomlTable& table, const fs::path& suite) {
  table.require("files");
  std::set<std::string> files;
  for (const toml::value<std::string>* pattern : texts_of(table, "files")) {
    const std::string& text = pattern->get();
    std::set<std::string> found =
        text.starts_with(kBuiltinPrefix) ? std::set{text} : find_files(suite.parent_path(), text);
    found.erase(suite.filename().string());
    if (found.empty()) refuse_toml(*pattern, fmt::format("no file matches '{}'", printable(text)));
    files.merge(found);
  }
  for (const toml::value<std::string>* pattern : texts_of(table, "exclude")) {
    for (const std::string& file : find_files(suite.parent_path(), pattern->get())) files.erase(file);
  }
  return files;
}

/// What the [[models]] tables have said of one model so far.
struct ModelPlan {
  std::string file;
  SuiteModel model;
  SettingList settings;
  Views views;
};

void refine(ModelPlan& plan, const TomlTable& table, const Views& views, const fs::path& folder) {
  plan.settings = overlaid(plan.settings, read_setting_table(table.find("settings"), folder));
  plan.model.tolerance = read_tolerance(table.find("tolerance"), plan.model.tolerance);
  for (const auto* text : texts_of(table, "allow-warnings")) plan.model.allowed_warnings.push_back(text->get());
  if (table.find("views") != nullptr) plan.views.clear();
  for (const toml::value<std::string>* name : texts_of(table, "views")) {
    const auto view = views.find(name->get());
    if (view == views.end()) refuse_toml(*name, fmt::format("[views] has no '{}'", printable(name->get())));
    plan.views.insert(*view);
  }
}

void check_suite_version(const toml::table& root, const fs::path& file) {
  const toml::node* version = root.get("version");
  if (version == nullptr)
    throw DataError(fmt::format("{}: a suite starts with version = {}", file.string(), kSuiteVersion));
  if (version->value<int>() != kSuiteVersion) {
    refuse_toml(*version, fmt::format("this Tessera reads suites of version {} only", kSuiteVersion));
  }
}

}  // namespace

Suite read_suite(const fs::path& file) {
  const toml::table parsed = parse_toml_text(as_text(read_file(file)), file);
  check_suite_version(parsed, file);
  const TomlTable root(parsed, "a suite",
                       {"version", "goldens", "results", "settings", "views", "tolerance", "models"});
  const fs::path folder = file.parent_path();
  const Views views = read_views(root.find("views"), folder);
  const ModelPlan at_first = {.model = {.tolerance = read_tolerance(root.find("tolerance"), {})},
                              .settings = read_setting_table(root.find("settings"), folder),
                              .views = views};

  std::map<std::string, ModelPlan> plans;
  for (const toml::node* node : root.list("models")) {
    const TomlTable table(*node, "[[models]]",
                          {"files", "exclude", "views", "settings", "tolerance", "allow-warnings"});
    for (const std::string& source : files_of(table, file)) {
      ModelPlan& plan = plans.try_emplace(model_name(source), at_first).first->second;
      if (!plan.file.empty() && plan.file != source) {
        refuse_toml(*node, fmt::format("'{}' and '{}' would share their goldens", plan.file, source));
      }
      plan.file = source;
      refine(plan, table, views, folder);
    }
  }

  Suite suite = {file, folder / root.text("goldens").value_or("goldens"),
                 folder / root.text("results").value_or("tessera-results")};
  if (fs::weakly_canonical(fs::absolute(suite.goldens / "")) ==
      fs::weakly_canonical(fs::absolute(suite.results / ""))) {
    throw DataError(file.string() + ": goldens and results must be two folders");
  }
  for (auto& [name, plan] : plans) {
    plan.model.source =
        plan.file.starts_with(kBuiltinPrefix) ? plan.file : (folder / plan.file).lexically_normal().string();
    for (const auto& [view, settings] : plan.views) {
      plan.model.tests.push_back({fmt::format("{}/{}", name, view), overlaid(plan.settings, settings)});
    }
    if (!plan.views.empty()) suite.models.push_back(std::move(plan.model));
  }
  if (suite.models.empty()) {
    throw DataError(file.string() + ": the suite has no test; add [[models]] with files = [\"models/*.glb\"]");
  }
  return suite;
}

}  // namespace tessera::app
