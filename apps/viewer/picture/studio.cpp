#include "viewer/picture/studio.hpp"

#include <algorithm>
#include <cmath>

#include "viewer/diagrams/story.hpp"

namespace tessera::viewer {
namespace {

int material_shown(const Explanation& story) {
  const auto most = std::ranges::max_element(story.candidates, {}, samples_shown);
  return most == story.candidates.end() || samples_shown(*most) == 0 ? -1 : most->material_index;
}

/// Whether each picture traces its own light, and so gets better with more rays.
bool is_refined(const TracingSettings& tracing) {
  return tracing.indirect != Indirect::unshadowed && tracing.bake == Bake::off;
}

}  // namespace

int rays_of(const Order& order) {
  const auto rays = [&](int index) {
    const TracingSettings& tracing = order.sides[index].settings.tracing;
    return is_refined(tracing) ? tracing.rays : 1;
  };
  return std::max(rays(0), order.comparison != Comparison::off ? rays(1) : 1);
}

Rect drawn_region(const Settings& settings) {
  return settings.region.value_or(Rect{0, 0, settings.size.x, settings.size.y});
}

float zoom_to_fit(const Settings& settings, Vec2<int> room) {
  const Rect region = drawn_region(settings);
  const float fit = std::min(static_cast<float>(room.x) / region.width, static_cast<float>(room.y) / region.height);
  return fit < 1 ? fit : std::floor(fit);
}

Renderer& Studio::renderer(int index, const Side& side) {
  Easel& easel = easels_[index];
  if (!easel.renderer) easel.renderer.emplace(*scene_);
  easel.renderer->set_progress_callback({});
  if (easel.edits == side.edits) return *easel.renderer;
  for (int i = 0; i < std::ssize(scene_->materials); ++i) {
    const Material material = edited(scene_->materials[i], i, side.edits);
    if (material != easel.renderer->scene().materials[i]) easel.renderer->set_material(i, material);
  }
  easel.edits = side.edits;
  return *easel.renderer;
}

Picture Studio::picture(int index, const Side& side, const app::LearnerFile* learner) {
  Renderer& engine = renderer(index, side);
  return learner != nullptr ? easels_[index].textbook.draw(engine, side, *learner) : engine.render(side.settings);
}

std::shared_ptr<const ScreenImage> Studio::draw_side(int index, Print& print, const std::function<bool()>& is_wanted) {
  Side side = print.order.sides[index];
  Settings& settings = side.settings;
  const auto zoomed = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * print.order.zoom))); };
  const Vec2<int> shown = {zoomed(drawn_region(settings).width), zoomed(drawn_region(settings).height)};
  if (print.draft > 0) settings.supersample = 1;
  if (is_refined(settings.tracing)) settings.tracing.rays = std::min(settings.tracing.rays, print.rays);
  if (print.draft > 1 && !settings.region) {
    settings.size = {std::max(1, settings.size.x / print.draft), std::max(1, settings.size.y / print.draft)};
  }

  Easel& easel = easels_[index];
  const bool is_current = easel.image && easel.drawn == side && easel.learner == print.order.learner &&
                          Vec2<int>{easel.image->width, easel.image->height} == shown;
  if (!is_current || (print.order.stage_times && easel.picture.stats.stages.empty())) {
    if (print.order.learner) {
      easel.picture = picture(index, side, print.order.learner.get());
    } else {
      Renderer& engine = renderer(index, side);
      // The first picture of an order is always finished, or a long movement would show none.
      if (is_refined(settings.tracing) && print.rays > 1)
        engine.set_progress_callback([is_wanted](double /*done*/) { return is_wanted(); });
      easel.image.reset();
      engine.render_into(easel.picture, settings, {.linear = false, .stage_times = print.order.stage_times});
    }
    easel.learner = print.order.learner;
    easel.image = std::make_shared<ScreenImage>(to_screen(easel.picture.bytes, shown));
    easel.drawn = side;
  }
  print.milliseconds += easel.picture.stats.frame_ms;
  if (index == print.order.active) {
    print.stats = easel.picture.stats;
    print.drawn_size = {drawn_region(settings).width, drawn_region(settings).height};
  }
  return easel.image;
}

Print Studio::print(const Order& order, int draft, int rays, const std::function<bool()>& is_wanted) {
  Print print = {.order = order, .draft = draft, .rays = rays};
  print.images[0] = draw_side(0, print, is_wanted);
  if (order.comparison != Comparison::off) print.images[1] = draw_side(1, print, is_wanted);
  if (order.comparison == Comparison::difference) {
    print.images = {
        std::make_shared<ScreenImage>(difference_of(*print.images[0], *print.images[1], order.difference_gain))};
  }
  print.camera = renderer(0, order.sides[0]).resolve_camera(order.sides[0].settings);
  // The clip planes of a file's camera suit only its own place.
  print.camera.near_plane = order.sides[0].settings.camera.near_plane;
  print.camera.far_plane = order.sides[0].settings.camera.far_plane;
  return print;
}

Inspection Studio::inspect(int index, const Side& side, Vec2<int> pixel) {
  constexpr Vec2<int> kReach = {2, 1};
  Settings settings = side.settings;
  const Vec2<int> low = {std::max(pixel.x - kReach.x, 0), std::max(pixel.y - kReach.y, 0)};
  const Rect around = {low.x, low.y, std::min(pixel.x + kReach.x + 1, settings.size.x) - low.x,
                       std::min(pixel.y + kReach.y + 1, settings.size.y) - low.y};
  // The story is that of the shaded pixel, whichever of its values the window shows.
  settings.view = "shaded";
  settings.region.reset();
  Inspection inspection = {renderer(index, side).explain(settings, pixel.x, pixel.y), around};
  inspection.material = material_shown(inspection.story);
  settings.region = around;
  inspection.neighbours = renderer(index, side).render(settings, {.linear = false}).bytes;
  return inspection;
}

}  // namespace tessera::viewer
