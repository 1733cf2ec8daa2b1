#include <tessera/core/probe.hpp>
#include <tessera/renderer/inspect/explain.hpp>

namespace tessera {
namespace {

class StoryRecorder final : public Recorder {
 public:
  explicit StoryRecorder(std::vector<Stage>& stages) : stages_(stages) {}

  void pixel(int /*x*/, int /*y*/) override {}
  void stage(const char* name, int subject) override {
    stages_.push_back({name, subject < 0 ? "" : std::to_string(subject), {}});
  }
  void note(const char* name, const double* numbers, int count) override {
    stages_.back().values.push_back({name, {numbers, numbers + count}});
  }

 private:
  std::vector<Stage>& stages_;
};

}  // namespace

[[gnu::noinline]] void explain_begin() { asm(""); }

Explanation explain_pixel(FrameDriver& driver, const Settings& settings, Vec2<int> pixel) {
  driver.prepare(settings);
  driver.draw_inputs(false);
  driver.use_shaders(recording_kernels());

  Explanation story = {.pixel = pixel};
  StoryRecorder recorder(story.stages);
  Picture picture = {.bytes = ByteImage(1, 1)};
  driver.draw({pixel.x, pixel.y, 1, 1}, picture,
              [&](const Frame& frame, const TileTriangles& tile, int number, Workspace& work) {
                if (frame.jitter == 0) explain_begin();
                recording_kernels().draw_tile(frame, tile, number, work, &recorder);
              });
  story.rgba = picture.bytes.pixels[0];
  return story;
}

}  // namespace tessera
