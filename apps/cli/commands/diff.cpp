#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/reports/diff_report.hpp"
#include "cli/reports/json_output.hpp"
#include "cli/suite/picture_pairs.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

struct DiffRequest {
  Tolerance tolerance;
  fs::path output;  ///< The difference picture, or the folder for them. May be empty.
  bool has_report = false;
};

/// Whether `path` is `place`, or lies inside it.
bool lies_in(const fs::path& path, const fs::path& place) {
  const fs::path way = fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::weakly_canonical(place));
  return !way.empty() && *way.begin() != "..";
}

bool is_scene_name(const fs::path& name) {
  constexpr std::array<std::string_view, 6> kExtensions = {".gltf", ".glb", ".obj", ".stl", ".ply", ".toml"};
  if (name.string().starts_with(kBuiltinPrefix) && !fs::exists(name)) return true;
  return std::ranges::count(kExtensions, extension_of(name)) > 0 && !fs::is_directory(name);
}

void set_comparison(DiffEntry& entry, Comparison found) {
  const DiffStatus if_matching = found.differing_pixels == 0 ? DiffStatus::same : DiffStatus::tolerated;
  entry.status = found.matches ? if_matching : DiffStatus::different;
  entry.comparison = std::move(found);
}

void add_page(DiffEntry& entry, const ByteImage& a, const ByteImage& b) {
  entry.page = page_entry(entry);
  entry.page.show(a, b);
  if (entry.comparison) entry.page.show(*entry.comparison);
}

void compare_files(DiffEntry& entry, const DiffRequest& request) {
  const bool has_a = entry.status != DiffStatus::only_in_b;
  const bool has_b = entry.status != DiffStatus::only_in_a;
  // A lone file is compared with itself, for it must be readable too.
  Comparison found = compare_pictures(has_a ? entry.a : entry.b, has_b ? entry.b : entry.a, request.tolerance);
  if (has_a && has_b) set_comparison(entry, std::move(found));
  if (!request.has_report) return;
  add_page(entry, has_a ? read_for_page(entry.a) : ByteImage(), has_b ? read_for_page(entry.b) : ByteImage());
}

/// B is a scene, and A is another one or a picture.
void compare_with_scene(DiffEntry& entry, const DiffRequest& request, const Arguments& arguments) {
  const auto open = [&](const fs::path& source) {
    OpenScene opened = open_scene(source.string(), arguments);
    for (const fs::path& input : input_files(opened.scene, opened.settings)) {
      if (request.output.empty() || !lies_in(request.output, input)) continue;
      throw UsageError(fmt::format("-o {} would change a file that {} uses", request.output.string(), source.string()));
    }
    return std::pair(Renderer(std::move(opened.scene)), opened.settings);
  };
  SceneComparison found;
  auto [b, settings_b] = open(entry.b);
  if (is_scene_name(entry.a)) {
    auto [a, settings_a] = open(entry.a);
    found = compare_scenes(a, settings_a, b, settings_b, request.tolerance);
  } else {
    GoldenCheck check = check_golden(b, settings_b, entry.a, request.tolerance);
    found = {{.bytes = read_for_page(entry.a)}, std::move(check.actual), std::move(check.comparison)};
  }
  report_warnings(found.a.warnings, arguments);
  report_warnings(found.b.warnings, arguments);
  set_comparison(entry, std::move(found.comparison));
  if (request.has_report) add_page(entry, found.a.bytes, found.b.bytes);
}

DiffEntry compare_one_pair(const DiffRequest& request, const Arguments& arguments) {
  if (!request.output.empty()) check_output_file(request.output, {".png", ".jpg", ".jpeg", ".webp"});
  DiffEntry entry{.a = arguments.operands[0], .b = arguments.operands[1]};
  is_scene_name(entry.b) ? compare_with_scene(entry, request, arguments) : compare_files(entry, request);
  if (request.output.empty()) return entry;
  if (entry.comparison->difference.pixels.empty()) {
    report_warning("pictures of different sizes have no difference picture", arguments);
  } else {
    write_output_file(request.output, encode_image(entry.comparison->difference, request.output));
  }
  return entry;
}

/// A file that cannot be read does not stop the others from being compared.
std::vector<DiffEntry> compare_pairs(std::vector<DiffEntry> entries, const DiffRequest& request) {
  make_output_folder(request.output);
  for (DiffEntry& entry : entries) {
    try {
      compare_files(entry, request);
    } catch (const Error& error) {
      entry.status = DiffStatus::error;
      entry.error = error.what();
      entry.page = page_entry(entry);
      report(entry.error);
    }
    const ByteImage difference = entry.comparison ? std::exchange(entry.comparison->difference, {}) : ByteImage();
    if (request.output.empty()) continue;
    const fs::path picture = request.output / (entry.name + ".diff.png");
    if (difference.pixels.empty() || entry.status == DiffStatus::same) {
      std::error_code missing;
      fs::remove(picture, missing);  // An earlier run's would mislead.
    } else {
      write_output_file(picture, encode_png(difference, entry.name));
    }
  }
  return entries;
}

void print_entries(const std::vector<DiffEntry>& entries, bool are_folders) {
  if (!are_folders) return fmt::print("{}", entry_text(entries.front()));
  for (const DiffEntry& entry : entries) {
    if (!is_worth_telling(entry) || entry.status == DiffStatus::error) continue;
    fmt::print("{}: {}", printable(entry.name), entry_text(entry));
  }
  fmt::print("{}\n", summary_text(entries));
}

void warn_of_idle_tolerances(const std::vector<DiffEntry>& entries, const Arguments& arguments) {
  const auto has_kind = [&](bool is_linear) {
    return std::ranges::any_of(
        entries, [&](const DiffEntry& entry) { return entry.comparison && entry.comparison->is_linear == is_linear; });
  };
  for (const char* option : {"tolerance", "flip"}) {
    if (!arguments.has(option) || arguments.has("float-tolerance") || !has_kind(true)) continue;
    report_warning(fmt::format("--{} is for PNG files; float files take --float-tolerance", option), arguments);
  }
  if (arguments.has("float-tolerance") && !arguments.has("tolerance") && !arguments.has("flip") && has_kind(false)) {
    report_warning("--float-tolerance is for float files; PNG files take --tolerance", arguments);
  }
}

void check_diff_operands(const Arguments& arguments, const DiffRequest& request) {
  for (const fs::path input : arguments.operands) {
    std::error_code error;
    if (!fs::exists(fs::status(input, error)) && !is_scene_name(input)) {
      throw FileError(fmt::format("cannot read {}: {}", input.string(), error.message()));
    }
    if (!request.output.empty() && lies_in(request.output, input)) {
      throw UsageError(
          fmt::format("-o {} would change {}, which is being compared", request.output.string(), input.string()));
    }
  }
  const fs::path a = arguments.operands.front();
  const fs::path b = arguments.operands.back();
  if (arguments.operands.size() == 1 && !fs::is_directory(a)) throw UsageError("B is missing; see tessera diff --help");
  if (fs::is_directory(a) != fs::is_directory(b)) throw UsageError("give two files or two folders, not one of each");
  if (is_scene_name(b)) return;
  if (is_scene_name(a)) throw UsageError("to compare a picture with a scene, give the picture first");
  if (!arguments.settings.empty() || arguments.has("scene") || arguments.has("asset-root")) {
    throw UsageError("settings, --scene and --asset-root are for scenes, and these are pictures");
  }
}

void write_diff_report(std::vector<DiffEntry>& entries, const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.operands;
  ReportPage page = {names.size() == 1 ? fmt::format("A: the goldens in {}, B: what failed against them", names[0])
                                       : fmt::format("A: {}, B: {}", names[0], names[1]),
                     summary_text(entries)};
  for (DiffEntry& entry : entries) page.entries.push_back(std::move(entry.page));
  write_output_file(arguments.text("html"), report_html(std::move(page)));
}

int diff(const Arguments& arguments) {
  const DiffRequest request{
      .tolerance = {arguments.number("tolerance", 0, 255).value_or(0),
                    arguments.number("float-tolerance", 0, 1e30).value_or(0),
                    arguments.integer("max-pixels", 0, std::numeric_limits<int>::max()).value_or(0),
                    arguments.number("flip", 0, 1)},
      .output = arguments.text("output"),
      .has_report = arguments.has("html")};
  check_diff_operands(arguments, request);
  if (request.has_report) check_output_file(arguments.text("html"), {".html"});

  const std::vector<std::string>& names = arguments.operands;
  const bool are_folders = fs::is_directory(names[0]);
  std::vector<DiffEntry> entries;
  if (are_folders) {
    entries = compare_pairs(names.size() == 1 ? pairs_left_by_matcher(names[0]) : pairs_of_folders(names[0], names[1]),
                            request);
  } else {
    entries.push_back(compare_one_pair(request, arguments));
  }
  warn_of_idle_tolerances(entries, arguments);
  if (request.has_report) write_diff_report(entries, arguments);
  if (arguments.has("json")) {
    fmt::print("{}", diff_json(entries));
  } else {
    print_entries(entries, are_folders);
  }
  return exit_status(entries);
}

}  // namespace

Command diff_command() {
  const std::vector<Option> options = {
      {"output", "PATH",
       "Write the difference picture to this .png, .jpg or .webp file. For folders: write them into this folder.", 'o'},
      {"html", "FILE", "Write a report, as one .html file."},
      {"tolerance", "LEVELS", "Let each channel of a PNG be off by this much, of 255."},
      {"flip", "ERROR",
       "Let each pixel of a PNG have this FLIP error, which measures from 0 to 1 how visible it is. Try 0.3."},
      {"float-tolerance", "NUMBER", "Let each channel of an EXR or PFM be off by this much."},
      {"max-pixels", "N", "Let this many pixels in each picture be off by more."},
      {"json", "", "Print JSON."}};
  return {{"diff",
           {"A", "[B]"},
           "Compare two pictures, folders or scenes; or the failures in one folder of goldens.",
           with_scene_options(options),
           true},
          diff};
}

}  // namespace tessera::app
