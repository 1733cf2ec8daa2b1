#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include <tessera/renderer/renderer.hpp>

#include "common/lessons/lesson.hpp"

namespace tessera::app {

/// Draws and measures the panels of one lesson, which must outlive it. It keeps a renderer for each scene.
class LessonRenderer {
 public:
  explicit LessonRenderer(const Lesson& lesson) : lesson_(lesson) {}

  /// `more` goes on top of the panel's settings.
  Picture render(const Panel& panel, const std::vector<SceneSetting>& more = {});

  double measure(const Measurement& measurement, const Panel& panel);

  /// Of the scenes that it has loaded, and of the pictures that it has drawn.
  const std::set<std::string>& warnings() const { return warnings_; }

 private:
  Renderer& renderer_of(const Panel& panel);

  const Lesson& lesson_;
  std::map<std::string, Renderer> renderers_;
  std::set<std::string> warnings_;
};

/// A measurement of one panel.
struct Figure {
  std::string label;
  std::string value;
};

/// For each panel, its figures in the lesson's order.
std::vector<std::vector<Figure>> measure_lesson(const Lesson& lesson, LessonRenderer& renderer);

}  // namespace tessera::app
