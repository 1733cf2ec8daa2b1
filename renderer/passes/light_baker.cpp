#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/light_baker.hpp>
#include <tessera/renderer/prepare/contexts.hpp>

namespace tessera {
namespace {

constexpr std::int64_t kMostBakedColors = 100'000'000;

int colors_per_point(const TracedObject& object) { return object.baked_directions * (object.two_sided ? 2 : 1); }

/// Light that passes through an object cannot be stored on it, and the ground is too wide for a lattice.
int directions_to_bake(const TracedObject& object, bool is_ground, Bake bake) {
  const MaterialConstants& material = object.context->material;
  if (is_ground || material.transmission > 0 || material.diffuse_transmission > 0 ||
      object.context->brdf == Brdf::unlit)
    return 0;
  return bake == Bake::radiosity && object.attributes.tangent_at != 0 ? 3 : 1;
}

/// Without what only steers the camera or the display.
Settings as_baked(Settings settings) {
  const Settings usual;
  settings.size = usual.size;
  settings.region = usual.region;
  settings.samples = usual.samples;
  settings.supersample = usual.supersample;
  settings.view = usual.view;
  settings.legend = usual.legend;
  settings.camera = usual.camera;
  settings.sequence = usual.sequence;
  settings.display = {.lighting_space = settings.display.lighting_space};
  return settings;
}

}  // namespace

LightBaker::Result LightBaker::update(const TracedScene& traced, std::span<TracedObject> objects,
                                      const PreparedScene& scene, const Settings& settings, Progress& progress,
                                      Isa isa) {
  if (settings.tracing.bake == Bake::off) return {};
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (traced.first_triangles[i] >= 0)
      objects[i].baked_directions = directions_to_bake(objects[i], scene.is_ground(i), settings.tracing.bake);
  }
  Key key = {as_baked(settings), scene.work(), scene.edits()};
  if (key_ != key) {
    key_.reset();
    const std::vector<Task> tasks = lay_out(traced, scene, settings.tracing.bake_size);
    AlbedoTables no_tables;
    const Settings lambert = {.surface = {.specular_aa = false}, .brdf = Brdf::lambert, .tracing = settings.tracing};
    const ShadingContext white = make_context({}, {}, lambert, *traced.lighting, *traced.stages, no_tables, isa, -1);
    progress.start_pass(static_cast<int>(tasks.size()), 0.9);
    parallel_for(static_cast<int>(tasks.size()), [&](int i) {
      const Task& task = tasks[i];
      kernels<PathKernels>(isa).bake(traced, white, points_of(traced, task).data(), task.count, task.first,
                                     &light_[task.first]);
      if (progress.is_wanted()) progress.count_tile();
    });
    key_ = std::move(key);
  }
  return {triangles_.data(), light_.data()};
}

std::vector<LightBaker::Task> LightBaker::lay_out(const TracedScene& traced, const PreparedScene& scene, int size) {
  const double step = 2.0 * traced.model_radius / size;
  std::vector<Task> tasks;
  std::int64_t total = 0;
  triangles_.clear();
  for (int object = 0; object < traced.object_count; ++object) {
    if (traced.first_triangles[object] < 0) continue;
    const int start = static_cast<int>(total);
    for (int t = 0; t < scene.objects()[object].clusters->triangle_count(); ++t) {
      const auto& [a, b, c] = traced.triangles[traced.first_triangles[object] + t].corners;
      const double longest = std::max({length(b - a), length(c - b), length(a - c)});
      const int steps = longest > step ? static_cast<int>(std::min(std::ceil(longest / step), 1.0 * size)) : 1;
      triangles_.push_back({static_cast<std::int32_t>(total), steps});
      total += (steps + 1) * (steps + 2) / 2 * colors_per_point(traced.objects[object]);
      if (total > kMostBakedColors)
        throw LimitError(fmt::format("bake: that needs over {} colours; lower bake-size", kMostBakedColors));
    }
    for (int first = start; first < total; first += kBatchSize)
      tasks.push_back({object, first, std::min(kBatchSize, static_cast<int>(total) - first)});
  }
  light_.resize(total);
  return tasks;
}

std::vector<BakedPoint> LightBaker::points_of(const TracedScene& traced, const Task& task) const {
  const TracedObject& object = traced.objects[task.object];
  std::vector<BakedPoint> points;
  for (int color = task.first; color < task.first + task.count; ++color) {
    const auto triangle = std::ranges::upper_bound(triangles_, color, {}, &BakedTriangle::first) - 1;
    const int within = (color - triangle->first) % colors_per_point(object);
    int column = (color - triangle->first) / colors_per_point(object);
    int row = 0;
    for (; column > triangle->steps - row; ++row) column -= triangle->steps - row + 1;
    points.push_back({.triangle = static_cast<std::int32_t>(triangle - triangles_.begin()),
                      .weights = Float2{to_float(column), to_float(row)} * (1 / to_float(triangle->steps)),
                      .is_back = within >= object.baked_directions,
                      .direction = object.baked_directions == 1 ? -1 : within % 3});
  }
  return points;
}

}  // namespace tessera
