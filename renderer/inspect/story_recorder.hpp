#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/core/probe.hpp>
#include <tessera/renderer/explanation.hpp>
#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Writes down what a Narrator tells of one tile, with the subjects in words. A stage that notes nothing is left out.
class StoryRecorder final : public Recorder {
 public:
  StoryRecorder(const FrameDriver& driver, const TileTriangles& tile, std::vector<Stage>& stages)
      : driver_(driver), tile_(tile), stages_(stages) {}

  void pixel(int /*x*/, int /*y*/) override {}
  void stage(const char* name, int subject) override;
  void note(const char* name, const double* numbers, int count) override;

 private:
  std::string subject_text(std::string_view stage, int subject) const;
  std::string triangle_text(int triangle) const;
  std::string light_text(int light) const;

  const FrameDriver& driver_;
  const TileTriangles& tile_;
  std::vector<Stage>& stages_;
  std::optional<Stage> announced_;
  int fragment_ = 0;  ///< The tile's triangle that is being shaded.
};

}  // namespace tessera
