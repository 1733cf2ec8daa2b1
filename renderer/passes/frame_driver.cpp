#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/blur.hpp>
#include <tessera/renderer/passes/frame_driver.hpp>
#include <tessera/renderer/passes/light_meter.hpp>
#include <tessera/renderer/prepare/contexts.hpp>
#include <tessera/renderer/prepare/framing.hpp>

namespace tessera {
namespace {

/// A dark neutral grey, against which both bright and black things keep their outline.
constexpr Float3 kBackdropColor = {0.07F, 0.07F, 0.07F};

Rays rays_of(const View& view) {
  const bool perspective = view.projection == Projection::perspective;
  const glm::dvec3 off_axis = view.right * view.centre.x + view.up * view.centre.y;
  return {.perspective = perspective,
          .centre = Float2{to_float(view.size.x), to_float(view.size.y)} * (kSubpixels / 2.0F),
          .forward = to_float3(view.forward),
          .through_centre = to_float3(perspective ? view.forward + off_axis : off_axis),
          .per_subpixel_x = to_float3(view.right * (2 * view.half_extent.x / view.size.x / kSubpixels)),
          .per_subpixel_y = to_float3(view.up * (-2 * view.half_extent.y / view.size.y / kSubpixels)),
          .near_plane = static_cast<float>(view.near_plane),
          .far_plane = static_cast<float>(view.far_plane)};
}

bool has_glass(const PreparedScene& scene) {
  const auto is_glass = [&](const Object& object) {
    return scene.materials()[object.instance.material].transmission > 0;
  };
  return std::any_of(scene.objects().begin(), scene.objects().end(), is_glass);
}

std::int64_t samples_covered(const TileTriangles& tile, Workspace& work, Isa isa) {
  if (tile.blended_end == 0) return 0;
  std::fill_n(work.coverage.at, kTilePixels, 0);
  kernels<FrameKernels>(isa).count_coverage(tile, work.coverage);
  return std::accumulate(work.coverage.at, work.coverage.at + kTilePixels, std::int64_t{0});
}

}  // namespace

glm::dvec2 jitter_offset(int index, int count) {
  const double middle = index - (count - 1) / 2.0;
  const double turns = middle * 0.6180339887498949;
  return {middle / count, turns - std::floor(turns + 0.5)};
}

Rect region_of(const Settings& settings) {
  return settings.region.value_or(Rect{0, 0, settings.size.x, settings.size.y});
}

void move_to_frame(Settings& settings) {
  SequenceSettings& sequence = settings.sequence;
  settings.camera.orbit.x += sequence.frame * std::exchange(sequence.degrees_per_frame, 0);
  if (sequence.seconds_per_frame == 0) return;
  settings.pose.time = settings.pose.time.value_or(0) + sequence.frame * std::exchange(sequence.seconds_per_frame, 0);
}

void FrameDriver::prepare(const Settings& given) {
  settings_ = given_ = given;
  move_to_frame(settings_);
  const Settings& settings = settings_;
  isa_ = resolve_isa(settings.isa);
  // The environment's scratch memory is free again before the texels need theirs.
  rig_.update_environment(settings.light, isa_);
  scene_.update(settings);
  scene_.start_frame(isa_);
  coincidence_.update(scene_, settings.cull);
  rig_.update_lights(settings, scene_.lights());
  lighting_ = rig_.surroundings();
  use_shaders(kernels<FrameKernels>(isa_));
}

void FrameDriver::use_shaders(const FrameKernels& kernels) {
  tables_.forget_unused();
  contexts_.resize(scene_.materials().size());
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    contexts_[i] = make_context(scene_.materials()[i], scene_.textures()[i], settings_, lighting_, kernels, tables_,
                                isa_, scene_.shader_entry(i));
  }
}

void FrameDriver::set_camera(bool timed) {
  timed_ = timed;
  tracer_ = nullptr;
  history_share_ = 0;
  times_ = {};
  shadows_.start_frame();
  last_time_ = nanoseconds_now();
  const AimedCamera aimed = choose_camera(settings_, scene_);
  camera_ = settings_for(aimed);
  view_ = fit_view(aimed.camera, settings_.size, scene_.bounds_with_ground());
  scene_.update_strokes(view_, settings_);
  scene_.update_catcher(view_, settings_);
  workers_.start_frame(2 * scene_.objects().size(), timed);
  lap(times_.setup);
}

void FrameDriver::skip_inputs() {
  set_camera(false);
  kept_.end_pass(KeptTiles::Holding::nothing);
  lighting_.eye = to_float3(view_.eye);
  list_draws(Selection::surfaces);
}

void FrameDriver::draw_inputs(bool timed, Selection selection, bool lazy_shadows) {
  if (settings_.sequence.taa && !history_.turn_to(given_, scene_.edits())) {
    // A picture must not depend on what was drawn before it, so the whole sequence is played.
    const int last = given_.sequence.frame;
    Settings each = given_;
    for (int frame = 0; frame <= last; ++frame) {
      each.sequence.frame = frame;
      prepare(each);
      history_.turn_to(each, scene_.edits());
      if (frame < last) draw_frame_inputs(false, selection, lazy_shadows);
    }
  }
  draw_frame_inputs(timed, selection, lazy_shadows);
}

void FrameDriver::draw_frame_inputs(bool timed, Selection selection, bool lazy_shadows) {
  set_camera(timed);
  tracer_ = traced_light_.update(scene_, contexts_, rig_, settings_, progress(), isa_);
  if (tracer_ != nullptr) lap(times_.tracing);
  lighting_ = placed_lights_.place(rig_.surroundings(), rig_.lights(), draw_shadows(lazy_shadows),
                                   settings_.light.shadow_bias, view_);
  const bool has_passes_to_share = settings_.supersample == 1 && selection == Selection::everything;
  const bool looks_behind = tracer_ == nullptr && has_glass(scene_);
  kept_.start_frame(settings_.size, settings_.samples,
                    has_passes_to_share && (looks_behind || settings_.bloom > 0 || settings_.sequence.taa));
  if (looks_behind) {
    lighting_.behind = draw_behind_glass();
    lighting_.needs_position = true;
  }
  list_draws(selection);
  if (settings_.auto_exposure) settings_.display.exposure = meter_light(draw_for_meter()).exposure;
  if (settings_.sequence.taa) draw_history();
  if (settings_.bloom > 0) {
    draw_whole_linear(glow_, false);
    kept_.end_pass(KeptTiles::Holding::everything);
    make_glow(glow_, settings_.firefly_clamp, isa_);
    lap(times_.blur);
  }
}

void FrameDriver::draw_history() {
  const View steady = std::exchange(view_, view_.jittered(temporal_jitter(settings_.sequence.frame)));
  Image<PixelSource> sources(settings_.size.x, settings_.size.y);
  kept_.end_pass(KeptTiles::Holding::nothing);
  draw_whole_linear(current_, false, [&](Frame frame, const TileTriangles& tile, int number, Workspace& work) {
    SourceReader reader(frame, tile, sources);
    frame.reader = &reader;
    kept_.draw(kernels<FrameKernels>(isa_), frame, tile, number, work, true);
  });
  kept_.end_pass(KeptTiles::Holding::everything);
  history_.add(current_, sources, scene_, steady, settings_.sequence);
  history_share_ = history_.share();
  lap(times_.history);
}

std::span<const LightShadows> FrameDriver::draw_shadows(bool lazily) {
  if (!settings_.light.shadows || settings_.brdf == Brdf::unlit) return {};
  const std::span<const LightShadows> shadows =
      shadows_.update(rig_.lights(), scene_, contexts_, view_, settings_.light.shadow_size, lazily, workers_, isa_);
  lap(times_.shadows);
  return shadows;
}

FloatChain FrameDriver::draw_behind_glass() {
  list_draws(Selection::behind_glass);
  draw_whole_linear(behind_, true);
  kept_.end_pass(KeptTiles::Holding::behind_glass);
  make_halvings(behind_, isa_);
  lap(times_.blur);
  return behind_.chain();
}

void FrameDriver::list_draws(Selection selection) {
  list_.build(scene_, contexts_, selection, settings_.cull, view_);
  list_.lift(coincidence_.standings(), view_, settings_.line_width);
  lap(times_.setup);
  vertex_lights_ = {};
  if (settings_.shading == ShadingRate::phong) return;
  vertex_lights_ = vertex_lighting_.light(list_, view_, settings_.shading, workers_, isa_);
  lap(times_.vertex_lighting);
}

Frame FrameDriver::describe_frame() const {
  const BackgroundKind kind = settings_.background.kind;
  const Float3 color = kind == BackgroundKind::color ? settings_.background.color : kBackdropColor;
  Backdrop backdrop = {with_w(in_lighting_space(color, settings_), 1.0F), nullptr, settings_.background_blur};
  if (kind == BackgroundKind::transparent || kind == BackgroundKind::paper) backdrop.color = {0, 0, 0, 0};
  if (kind == BackgroundKind::paper)
    backdrop.paper = with_w(in_lighting_space(settings_.background.color, settings_), 1.0F);
  if (kind == BackgroundKind::environment) {
    backdrop.environment = lighting_.environment;
    backdrop.color = {0, 0, 0, 1};
  }
  return {.draws = list_.constants().data(),
          .vertex_lights = vertex_lights_.data(),
          .perspective_correct = settings_.interpolation == VertexInterpolation::perspective,
          .footprint = kSubpixels,
          .shading = settings_.shading,
          .backdrop = backdrop,
          .display = settings_.display,
          .per_picture_size = {1 / to_float(settings_.size.x), 1 / to_float(settings_.size.y)},
          .jitter_count = 1,
          .tracer = tracer_};
}

FloatImage FrameDriver::draw_for_meter() {
  constexpr int kSmallShareOfProgress = 50;
  FloatImage image(kMeterSide, kMeterSide);
  Frame frame = describe_frame();
  frame.backdrop = {};
  frame.region = {0, 0, image.width, image.height};
  frame.linear = image.pixels.data();
  view_.size = {image.width, image.height};
  const auto draw_afresh = [&](const Frame& small, const TileTriangles& tile, int number, Workspace& work) {
    kernels<FrameKernels>(isa_).draw_tile(small, tile, number, work, nullptr);
  };
  draw_pass(frame, frame.region, draw_afresh, kSmallShareOfProgress);
  view_.size = settings_.size;
  return image;
}

void FrameDriver::draw_whole_linear(FloatPyramid& pyramid, bool with_paper, const DrawTile& draw_tile) {
  const auto [width, height] = settings_.size;
  if (pyramid.texel_count() == 0 || pyramid.size(0) != settings_.size)
    pyramid = FloatPyramid(mip_sizes(settings_.size));
  Frame frame = describe_frame();
  if (!with_paper) frame.backdrop.paper = {};
  frame.region = {-1, -1, width + 2, height + 2};  // With its border.
  frame.linear = &pyramid.at(0, -1, -1);
  draw_pass(frame, {0, 0, width, height}, draw_tile, 1 + settings_.supersample);
}

void FrameDriver::draw(const Rect& region, Picture& picture, const DrawTile& draw_tile) {
  Frame frame = describe_frame();
  frame.region = region;
  frame.bytes = picture.bytes.pixels.empty() ? nullptr : picture.bytes.pixels.data();
  frame.linear = picture.linear.pixels.empty() ? nullptr : picture.linear.pixels.data();
  frame.bloom = settings_.bloom;
  if (frame.bloom > 0) frame.glow = glow_.chain();
  frame.history_share = history_share_;
  if (history_share_ > 0) frame.history = history_.reprojected();
  frame.jitter_count = settings_.supersample;
  frame.footprint /= sqrt(to_float(frame.jitter_count));
  for (; frame.jitter < frame.jitter_count; ++frame.jitter)
    draw_pass(frame, region, draw_tile, frame.jitter_count - frame.jitter, frame.jitter == 0);
}

void FrameDriver::draw_pass(Frame frame, const Rect& scissor, const DrawTile& draw_tile, int passes_left,
                            bool counts_fragments) {
  jittered_view_ = view_.jittered(jitter_offset(frame.jitter, frame.jitter_count));
  frame.rays = rays_of(jittered_view_);
  bins_.fill(list_.draws(), jittered_view_, jittered_view_.viewport(settings_.samples, scissor), isa_);
  if (frame.jitter_count > 1) sums_.reserve(bins_.tile_order().size());
  frame.sums = sums_.data();
  lap(times_.geometry);

  const bool is_whole = scissor.width == settings_.size.x && scissor.height == settings_.size.y;
  const bool is_counted = frame.bytes != nullptr && frame.jitter == 0;
  const auto draw_and_count = [&](const TileTriangles& tile, int number, Workspace& work) {
    work.tally.fragments = work.tally.pixels = 0;  // `draw_tile` may skip the tile.
    const std::int64_t earlier_lanes = work.counters.lanes_issued;
    if (draw_tile) {
      draw_tile(frame, tile, number, work);
    } else if (is_whole) {
      kept_.draw(kernels<FrameKernels>(isa_), frame, tile, number, work, frame.bytes == nullptr);
    } else {
      kernels<FrameKernels>(isa_).draw_tile(frame, tile, number, work, nullptr);
    }
    if (is_counted) work.counters.shaded_pixels += work.tally.pixels;
    if (counts_fragments) {
      work.counters.fragments += work.tally.fragments;
    } else {
      work.counters.lanes_issued = earlier_lanes;
    }
  };
  workers_.for_each_tile(bins_, draw_and_count, 1.0 / passes_left);
  lap(times_.tiles);

  if (timed_ && is_counted) {
    workers_.for_each_tile(bins_, [&](const TileTriangles& tile, int /*number*/, Workspace& work) {
      work.counters.samples_covered += samples_covered(tile, work, isa_);
    });
    last_time_ = nanoseconds_now();  // Counting is no part of the frame.
  }
}

void FrameDriver::lap(double& step_ms) {
  const std::int64_t now = nanoseconds_now();
  step_ms += static_cast<double>(now - std::exchange(last_time_, now)) / 1e6;
}

std::vector<std::string> FrameDriver::warnings() const {
  std::vector<std::string> all = scene_.warnings();
  all.insert(all.end(), rig_.warnings().begin(), rig_.warnings().end());
  return all;
}

FrameStats FrameDriver::stats() const {
  const TileCounters counters = workers_.totals();
  FrameStats stats = {.frame_ms = times_.setup + times_.tracing + times_.history + times_.shadows +
                                  times_.vertex_lighting + times_.geometry + times_.tiles + times_.blur,
                      .triangles_drawn = bins_.triangles_drawn(),
                      .samples_covered = counters.samples_covered,
                      .fragments = counters.fragments,
                      .shaded_pixels = counters.shaded_pixels,
                      .lanes_issued = counters.lanes_issued,
                      .isa = isa_,
                      .threads = thread_count(),
                      .shadow_maps = shadows_.counts().maps,
                      .shadow_maps_kept = shadows_.counts().kept};
  for (const Object& object : scene_.objects()) stats.triangles_in += object.clusters->triangle_count();
  if (!timed_) return stats;

  const auto add = [&](const char* name, double milliseconds) { stats.stages.push_back({name, milliseconds}); };
  add("setup", times_.setup);
  // The threads' own times divide up the time that the tiles took.
  const double total = std::accumulate(std::begin(counters.nanoseconds), std::end(counters.nanoseconds),
                                       static_cast<double>(counters.shadow_nanoseconds) + 1);
  const auto share_of_tiles = [&](std::int64_t nanoseconds) {
    return times_.tiles * static_cast<double>(nanoseconds) / total;
  };
  if (times_.shadows > 0) add("shadows", times_.shadows + share_of_tiles(counters.shadow_nanoseconds));
  if (times_.tracing > 0) add("tracing-setup", times_.tracing);
  if (times_.vertex_lighting > 0) add("vertex-lighting", times_.vertex_lighting);
  add("geometry", times_.geometry);
  constexpr std::array<const char*, kTileStages> kNames = {"visibility", "batching", "interpolation", "material",
                                                           "lighting",   "blending", "resolve"};
  for (int stage = 0; stage < kTileStages; ++stage) {
    add(kNames[stage], share_of_tiles(counters.nanoseconds[stage]));
  }
  if (times_.history > 0) add("taa", times_.history);
  if (times_.blur > 0) add("blur", times_.blur);
  return stats;
}

}  // namespace tessera
