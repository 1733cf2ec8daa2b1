#pragma once

#include <filesystem>
#include <map>

#include "viewer/document/document.hpp"

namespace tessera::viewer {

/// Notices when the files behind a document change.
class FileWatch {
 public:
  static constexpr double kSecondsBetweenLooks = 0.5;

  /// True once a file has changed and then rested from one look to the next, so that it is not read half written.
  bool has_changed(const Document& document, double time);

 private:
  std::map<std::filesystem::path, std::filesystem::file_time_type> written_at_;
  const Scene* scene_ = nullptr;
  double looked_at_ = 0;
  bool is_changing_ = false;
};

}  // namespace tessera::viewer
