#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tessera/renderer/renderer.hpp>

#include "common/arguments.hpp"

namespace tessera::app {

/// What `render` makes of each frame of one scene. Several shots, views and frames add to the files' names.
struct RenderFiles {
  std::filesystem::path picture;  ///< It also names the lines that are printed.
  std::filesystem::path depth;    ///< These two may be empty.
  std::filesystem::path objects;
  bool writes_picture = false;
  bool prints_hash = false;
  bool prints_camera = false;
  bool is_one_of_several = false;  ///< Of the run's scenes.
  std::optional<int> quality;
  double depth_scale = 1000;
};

/// For each scene that the arguments name. Throws if a file could not be written, so that no work goes to waste.
std::vector<RenderFiles> plan_render_files(const Arguments& arguments);

/// Draws frames, and writes and prints what was asked for.
class Destination {
 public:
  /// It refuses to write over any of `inputs`. With empty `files`, it only draws and reports warnings.
  Destination(RenderFiles files, std::vector<std::string> views, std::set<std::filesystem::path> inputs,
              const Arguments& arguments);

  /// `shot` and `number` may be empty. Everything is drawn before anything is written, so that an error leaves all of
  /// this frame's files as they were.
  void render(Renderer& renderer, Settings settings, const std::string& shot, const std::string& number);
  /// Throws if the last frame could not be written.
  void finish();

  std::filesystem::path picture_file(const std::string& shot, const std::string& view, const std::string& number) const;

 private:
  struct Frame;

  void add_geometry(Renderer& renderer, const Settings& settings, const std::string& suffix, Frame& frame) const;
  void refuse_if_input(const std::filesystem::path& file) const;
  void deliver(const Frame& frame) const;

  RenderFiles files_;
  std::vector<std::string> views_;
  std::set<std::filesystem::path> inputs_;
  const Arguments& arguments_;
  std::set<std::string> warned_;  ///< Each frame of a sequence comes with the same warnings.
  /// Encodes and writes one frame while the next is drawn. It is last, so that it ends before the rest does.
  std::future<void> delivery_;
};

}  // namespace tessera::app
