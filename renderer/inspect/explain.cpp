#include <span>

#include <fmt/format.h>

#include <tessera/renderer/inspect/candidates.hpp>
#include <tessera/renderer/inspect/explain.hpp>
#include <tessera/renderer/inspect/narrator.hpp>
#include <tessera/renderer/inspect/opengl_matrices.hpp>
#include <tessera/renderer/inspect/pixel_frame.hpp>
#include <tessera/renderer/inspect/story_recorder.hpp>

namespace tessera {
namespace {

Stage frame_stage(const PixelFrame& pass) {
  const glm::dvec2 jitter = jitter_offset(pass.frame.jitter, pass.frame.jitter_count);
  return {"frame",
          fmt::format("{} of {}, with the samples moved by {:.3f}, {:.3f} pixels", pass.frame.jitter + 1,
                      pass.frame.jitter_count, jitter.x + 0.0, jitter.y + 0.0),
          {}};
}

}  // namespace

[[gnu::noinline]] void explain_begin() {
  // A function with no effect could be dropped, and its breakpoint with it.
  int effect = 0;
  builtin::force_to_memory(effect);
}

Explanation explain_pixel(FrameDriver& driver, const Settings& settings, Vec2<int> pixel) {
  // First, on the fast path, whatever concerns other pixels too.
  driver.prepare(settings);
  driver.draw_inputs(false);
  driver.use_shaders(recording_kernels());
  Picture picture = {.bytes = ByteImage(1, 1)};
  std::vector<PixelFrame> passes;
  Workspace* work = nullptr;
  driver.draw({pixel.x, pixel.y, 1, 1}, picture,
              [&](const Frame& frame, const TileTriangles& tile, int number, Workspace& workspace) {
                passes.emplace_back(frame, driver.view(), tile, number);
                work = &workspace;
              });
  const std::vector<DrawnTriangle> candidates = find_candidates(driver.draw_list(), passes[0].view, pixel);

  explain_begin();

  std::vector<CandidateTrace> traces;
  traces.reserve(candidates.size());
  for (const DrawnTriangle& triangle : candidates) traces.emplace_back(driver, passes[0].view, triangle);

  Explanation story = {.pixel = pixel};
  Buffer<ScreenVertex> vertices;
  for (const PixelFrame& pass : passes) {
    if (passes.size() > 1) story.stages.push_back(frame_stage(pass));
    const TileTriangles tile = pass.restore(vertices);
    StoryRecorder recorder(driver, tile, story.stages);
    Narrator narrator(driver, tile, recorder);
    recording_kernels().draw_tile(pass.frame, tile, pass.tile_number, *work, &narrator);
    if (pass.frame.jitter > 0) continue;
    for (const Vec2<int>& at : std::span(tile.samples.at, tile.samples.count)) {
      story.samples.push_back({static_cast<float>(at.x) / kSubpixels, static_cast<float>(at.y) / kSubpixels});
    }
    for (const CandidateTrace& trace : traces) story.candidates.push_back(trace.conclude(tile, work->visibility));
  }
  const View& view = passes[0].view;
  story.camera = {opengl_view_matrix(view), opengl_projection_matrix(view), view.near_plane, view.far_plane};
  story.rgba = picture.bytes.pixels[0];
  return story;
}

}  // namespace tessera
