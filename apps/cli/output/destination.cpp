#include "cli/output/destination.hpp"

#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>

#include "cli/output/geometry_files.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/shots.hpp"
#include "common/open_scene.hpp"
#include "common/platform.hpp"
#include "common/terminal.hpp"

namespace tessera::app {

namespace fs = std::filesystem;

struct Destination::Frame {
  std::vector<std::pair<fs::path, Picture>> pictures;
  std::vector<std::pair<fs::path, std::string>> other_files;
};

Destination::Destination(RenderFiles files, std::vector<std::string> views, std::set<fs::path> inputs,
                         const Arguments& arguments)
    : files_(std::move(files)), views_(std::move(views)), inputs_(std::move(inputs)), arguments_(arguments) {}

fs::path Destination::picture_file(const std::string& shot, const std::string& view, const std::string& number) const {
  return with_suffix(with_suffix(with_suffix(files_.picture, shot), views_.size() > 1 ? view : ""), number);
}

/// crate.obj's picture would be crate.png, and so is its texture as often as not.
void Destination::refuse_if_input(const fs::path& file) const {
  for (const fs::path& input : inputs_) {
    std::error_code missing;
    // An input may be a folder of cube faces.
    const bool is_in_it = fs::exists(file, missing) && fs::equivalent(fs::absolute(file).parent_path(), input, missing);
    if (!is_in_it && !fs::equivalent(file, input, missing)) continue;
    throw FileError(fmt::format("cannot write '{}': the picture is made from that file; choose another with -o",
                                printable(file.string())));
  }
}

void Destination::add_geometry(Renderer& renderer, const Settings& settings, const std::string& suffix,
                               Frame& frame) const {
  if (files_.depth.empty() && files_.objects.empty()) return;
  const GeometryBuffers geometry = renderer.render_geometry(settings, {.normals = false});
  if (!files_.depth.empty()) {
    const fs::path file = with_suffix(files_.depth, suffix);
    frame.other_files.emplace_back(file, encode_depth(geometry, file, files_.depth_scale));
  }
  if (!files_.objects.empty()) {
    const fs::path file = with_suffix(files_.objects, suffix);
    frame.other_files.emplace_back(file, encode_objects(geometry, file));
    frame.other_files.emplace_back(file.string() + ".json", object_names_json(geometry));
  }
}

void Destination::deliver(const Frame& frame) const {
  for (const auto& entry : frame.pictures) {
    without_interruption([&] {
      const auto& [file, picture] = entry;
      if (files_.quality) {
        write_output_file(file, encode_image(picture.bytes, file, {}, files_.quality));
      } else if (files_.writes_picture) {
        write_output_picture(picture, file);
      }
      const bool is_alone = file == files_.picture && !files_.is_one_of_several;
      const std::string name = printable(file.stem().string());
      if (files_.prints_hash) fmt::print("{}{}\n", picture_hash(picture), is_alone ? "" : "  " + name);
      if (files_.prints_camera) fmt::print("{}{}\n", camera_flags(*picture.recipe), is_alone ? "" : "  # " + name);
      flush_output();
    });
  }
  for (const auto& [file, contents] : frame.other_files) write_output_file(file, contents);
}

void Destination::render(Renderer& renderer, Settings settings, const std::string& shot, const std::string& number) {
  const Outputs outputs{.linear = files_.prints_hash || !is_byte_image_name(files_.picture)};
  for (const std::string& view : views_) {
    if (files_.writes_picture) refuse_if_input(picture_file(shot, view, number));
  }
  Frame frame;
  for (const std::string& view : views_) {
    settings.view = view;
    frame.pictures.emplace_back(picture_file(shot, view, number), renderer.render(settings, outputs));
    for (const std::string& warning : frame.pictures.back().second.warnings) {
      if (warned_.insert(warning).second) report_warning(warning, arguments_);
    }
  }
  const std::string suffix = shot + (shot.empty() || number.empty() ? "" : "-") + number;
  add_geometry(renderer, settings, suffix, frame);
  for (const auto& [file, contents] : frame.other_files) refuse_if_input(file);

  finish();
  if (suffix.empty() || frame.pictures.front().second.stats.threads == 1) return deliver(frame);
  delivery_ = std::async([this, whole = std::move(frame)] { deliver(whole); });
}

void Destination::finish() {
  if (delivery_.valid()) delivery_.get();
}

}  // namespace tessera::app
