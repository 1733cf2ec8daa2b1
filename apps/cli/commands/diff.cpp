#include <algorithm>
#include <filesystem>
#include <limits>
#include <set>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/reports/diff_html.hpp"
#include "cli/reports/diff_report.hpp"
#include "cli/reports/json_output.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

struct DiffRequest {
  fs::path a;
  fs::path b;
  Tolerance tolerance;
  fs::path output;  ///< The difference picture, or the folder for them. May be empty.
  bool keeps_pictures = false;
};

/// Whether `path` is `place`, or lies inside it.
bool lies_in(const fs::path& path, const fs::path& place) {
  const fs::path way = fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::weakly_canonical(place));
  return !way.empty() && *way.begin() != "..";
}

void compare_entry(DiffEntry& entry, const DiffRequest& request) {
  Comparison found = compare_pictures(entry.a, entry.b, request.tolerance);
  const DiffStatus if_matching = found.differing_pixels == 0 ? DiffStatus::same : DiffStatus::tolerated;
  entry.status = found.matches ? if_matching : DiffStatus::different;
  const bool is_wanted = request.keeps_pictures && (entry.name.empty() || entry.status != DiffStatus::same);
  if (is_wanted && found.a.size == found.b.size) entry.difference_png = encode_png(found.difference, entry.name);
  if (!entry.name.empty()) found.difference = {};
  entry.comparison = std::move(found);
}

std::vector<DiffEntry> compare_files(const DiffRequest& request) {
  if (!request.output.empty()) check_output_file(request.output, {".png", ".jpg", ".jpeg", ".webp"});
  DiffEntry entry{.a = request.a, .b = request.b};
  compare_entry(entry, request);
  if (request.output.empty()) return {entry};
  if (entry.difference_png.empty()) {
    report("warning: pictures of different sizes have no difference picture");
  } else {
    write_output_file(request.output, encode_image(entry.comparison->difference, request.output));
  }
  return {entry};
}

/// Whether a folder is, through a link, one of those on the way to it.
bool closes_cycle(const fs::recursive_directory_iterator& at) {
  fs::path above = at->path();
  for (int depth = at.depth(); depth >= 0; --depth) {
    above = above.parent_path();
    if (fs::equivalent(above, at->path())) return true;
  }
  return false;
}

std::set<fs::path> pictures_under(const fs::path& folder) {
  std::set<fs::path> names;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink); at != end(at);
       ++at) {
    const std::string extension = extension_of(at->path());
    std::error_code leads_nowhere;
    const bool is_folder = at->is_directory(leads_nowhere);
    if (!is_folder || closes_cycle(at)) at.disable_recursion_pending();
    const bool is_picture = extension == ".png" || extension == ".exr" || extension == ".pfm";
    if (is_picture && !is_folder) names.insert(at->path().lexically_relative(folder));
  }
  return names;
}

/// A file that cannot be read does not stop the others from being compared.
DiffEntry compare_name(const fs::path& name, bool in_a, bool in_b, const DiffRequest& request) {
  DiffEntry entry{.name = name.string(), .a = request.a / name, .b = request.b / name};
  try {
    if (in_a && in_b) {
      compare_entry(entry, request);
    } else {
      // The report shows this one too, so it must be readable.
      const fs::path& lone = in_a ? entry.a : entry.b;
      compare_pictures(lone, lone);
      entry.status = in_a ? DiffStatus::only_in_a : DiffStatus::only_in_b;
    }
  } catch (const Error& error) {
    entry.status = DiffStatus::error;
    entry.error = error.what();
    report(entry.error);
  }
  return entry;
}

std::vector<DiffEntry> compare_folders(const DiffRequest& request) {
  const std::set<fs::path> in_a = pictures_under(request.a);
  const std::set<fs::path> in_b = pictures_under(request.b);
  std::set<fs::path> names = in_a;
  names.insert(in_b.begin(), in_b.end());
  // Two empty folders are more likely a mistake than a success.
  if (names.empty()) throw FileError("neither folder holds a .png, .exr or .pfm file");
  if (!request.output.empty()) make_output_folder(request.output);

  std::vector<DiffEntry> entries;
  for (const fs::path& name : names) {
    const DiffEntry& entry =
        entries.emplace_back(compare_name(name, in_a.contains(name), in_b.contains(name), request));
    if (request.output.empty()) continue;
    const fs::path picture = request.output / (entry.name + ".diff.png");
    if (entry.difference_png.empty()) {
      std::error_code missing;
      fs::remove(picture, missing);  // An earlier run's would mislead.
    } else {
      make_output_folder(picture.parent_path());
      write_output_file(picture, entry.difference_png);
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
  if (arguments.has("tolerance") && !arguments.has("float-tolerance") && has_kind(true)) {
    report("warning: --tolerance is for PNG files; float files take --float-tolerance");
  }
  if (arguments.has("float-tolerance") && !arguments.has("tolerance") && has_kind(false)) {
    report("warning: --float-tolerance is for float files; PNG files take --tolerance");
  }
}

int diff(const Arguments& arguments) {
  const DiffRequest request{
      .a = arguments.operands[0],
      .b = arguments.operands[1],
      .tolerance = {arguments.number("tolerance", 0, 255).value_or(0),
                    arguments.number("float-tolerance", 0, 1e30).value_or(0),
                    arguments.integer("max-pixels", 0, std::numeric_limits<int>::max()).value_or(0)},
      .output = arguments.text("output"),
      .keeps_pictures = arguments.has("output") || arguments.has("html")};
  for (const fs::path& input : {request.a, request.b}) {
    std::error_code error;
    if (!fs::exists(fs::status(input, error))) {
      throw FileError(fmt::format("cannot read {}: {}", input.string(), error.message()));
    }
    if (!request.output.empty() && lies_in(request.output, input)) {
      throw UsageError(
          fmt::format("-o {} would change {}, which is being compared", request.output.string(), input.string()));
    }
  }
  const bool are_folders = fs::is_directory(request.a);
  if (are_folders != fs::is_directory(request.b)) throw UsageError("give two files or two folders, not one of each");
  if (arguments.has("html")) check_output_file(arguments.text("html"), {".html"});

  const std::vector<DiffEntry> entries = are_folders ? compare_folders(request) : compare_files(request);
  warn_of_idle_tolerances(entries, arguments);
  if (arguments.has("html")) write_output_file(arguments.text("html"), diff_html(request.a, request.b, entries));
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
      {"html", "FILE", "Write a report with a slider, as one .html file."},
      {"tolerance", "LEVELS", "Let each channel of a PNG be off by this much, of 255."},
      {"float-tolerance", "NUMBER", "Let each channel of an EXR or PFM be off by this much."},
      {"max-pixels", "N", "Let this many pixels in each picture be off by more."},
      {"json", "", "Print JSON."}};
  return {{"diff", {"A", "B"}, "Compare two pictures, or two folders of them, pixel for pixel.", options}, diff};
}

}  // namespace tessera::app
