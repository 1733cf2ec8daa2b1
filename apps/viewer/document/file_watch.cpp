#include "viewer/document/file_watch.hpp"

#include <utility>

#include "common/open_scene.hpp"

namespace tessera::viewer {

bool FileWatch::has_changed(const Document& document, double time) {
  const bool is_new_scene = std::exchange(scene_, document.scene.get()) != document.scene.get();
  if (!is_new_scene && time < looked_at_ + kSecondsBetweenLooks) return false;
  looked_at_ = time;
  decltype(written_at_) found;
  bool differs = false;
  std::set<std::filesystem::path> files = app::input_files(*document.scene, document.side().settings);
  files.insert(document.source.name);
  for (const std::filesystem::path& file : files) {
    std::error_code missing;
    found[file] = std::filesystem::last_write_time(file, missing);
    differs |= written_at_.contains(file) && written_at_[file] != found[file];
  }
  written_at_ = std::move(found);
  return std::exchange(is_changing_, differs) && !differs;
}

}  // namespace tessera::viewer
