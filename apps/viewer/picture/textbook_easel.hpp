#pragma once

#include <optional>

#include <tessera/renderer/renderer.hpp>

#include "common/user_code/learner_file.hpp"
#include "viewer/document/document.hpp"

namespace tessera::viewer {

/// Draws with the textbook renderer and a learner's step. While only the camera or the size changes, it keeps the
/// world that it made.
class TextbookEasel {
 public:
  /// `engine` gives the scene, and frames it.
  Picture draw(Renderer& engine, const Side& side, const app::LearnerFile& learner);

 private:
  std::optional<Side> made_for_;
  app::TextbookJob job_;
};

}  // namespace tessera::viewer
