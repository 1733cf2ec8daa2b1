#include "viewer/picture/textbook_easel.hpp"

#include <chrono>

#include "viewer/picture/studio.hpp"

namespace tessera::viewer {

Picture TextbookEasel::draw(Renderer& engine, const Side& side, const app::LearnerFile& learner) {
  const Settings& settings = side.settings;
  Side anywhere = side;
  anywhere.settings.camera = {};
  anywhere.settings.size = {1, 1};
  if (made_for_ != anywhere) job_ = app::make_textbook_job(engine.scene(), settings);
  made_for_ = anywhere;
  job_.world.camera = app::textbook_camera(engine.resolve_camera(settings));
  job_.options.size = {settings.size.x, settings.size.y};

  const auto start = std::chrono::steady_clock::now();
  const ByteImage whole = learner.draw(job_);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const Rect region = drawn_region(settings);
  Picture picture = {.bytes = {region.width, region.height},
                     .stats = {.frame_ms = time.count(), .stages = {{"textbook", time.count()}}}};
  for (int y = 0; y < region.height; ++y) {
    for (int x = 0; x < region.width; ++x) picture.bytes.at(x, y) = whole.at(region.x + x, region.y + y);
  }
  return picture;
}

}  // namespace tessera::viewer
