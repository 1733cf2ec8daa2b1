#pragma once

// The rendering equation (Kajiya 1986): the light that leaves a point is what it emits, plus what it reflects of the
// light that leaves all other points. A path follows that from point to point, and a pixel is the mean of its paths.

#include <tessera/renderer/paths/scattering.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
class PathTracer {
 public:
  PathTracer(const TracedScene& scene, Recorder* recorder)
      : scene_(scene), memory_(path_memory()), recorder_(recorder) {}

  /// Fills `Batch::traced` for points that are ready for light. Those whose spot has a path of -1 are left out.
  void trace(Batch& batch, const ShadingContext& context, Spot* spots, const std::int32_t* seeds,
             std::uint32_t first_number) {
    Scattering<F> start(scene_, memory_, batch, context, spots, 0);
    Float3 direct[kBatchSize] = {};
    Float3 bounced[kBatchSize] = {};
    const int at_once = kPathsInFlight / batch.count;
    for (int first = 0; first < scene_.rays && scene_.goes_on(scene_); first += at_once) {
      const int paths = min(at_once, scene_.rays - first) * batch.count;
      memory_.shadows.count = memory_.to_emitters.count = memory_.onwards[0].count = 0;
      for (int path = 0; path < paths; ++path) {
        const int i = path % batch.count;
        const auto number = static_cast<std::int32_t>(first_number + first + path / batch.count);
        memory_.paths[path] = {.seed = seeds[i], .number = number, .channel = -1};
        if (recorder_ != nullptr) memory_.stories[path].count = 0;
        if (spots[i].path >= 0) spots[i].path = path;
        if (i + 1 == batch.count) start.send_rays(memory_.onwards[0]);
      }
      follow_paths();
      for (int path = 0; path < paths; ++path) {
        const int i = path % batch.count;
        direct[i] = direct[i] + memory_.paths[path].direct;
        bounced[i] = bounced[i] + memory_.paths[path].bounced;
        if (recorder_ != nullptr) tell_path(path, first + path);
      }
    }
    const float per_path = 1 / to_float(scene_.rays);
    for (int i = 0; i < batch.count; ++i) store(batch.traced, i, (direct[i] + bounced[i]) * per_path);
    const RecordingProbe probe(recorder_);
    probe.stage("traced-light");
    probe.note("direct-light", direct[0] * per_path);
    probe.note("bounced-light", bounced[0] * per_path);
  }

 private:
  void follow_paths() {
    for (bounce_ = 0;; ++bounce_) {
      RayQueue& flying = memory_.onwards[bounce_ % 2];
      RayQueue& next = memory_.onwards[1 - bounce_ % 2];
      if (flying.count + memory_.shadows.count + memory_.to_emitters.count == 0) return;
      finish_shadow_rays();
      finish_rays_to_emitters();
      next.count = 0;
      advance(flying, next);
    }
  }

  void add_light(int path, const Float3& light) {
    Float3& sum = bounce_ == 0 ? memory_.paths[path].direct : memory_.paths[path].bounced;
    sum = sum + each(light, [](float x) { return clamp(x, 0.0F, 1e28F); });
  }

  void finish_shadow_rays() {
    RayQueue& queue = memory_.shadows;
    cast_all<F>(scene_, memory_, queue);
    for (int i = 0; i < queue.count; ++i) {
      if (queue.rays[i].ray.triangle == Ray::kNothing) add_light(queue.rays[i].path, queue.rays[i].weight);
    }
    queue.count = 0;
  }

  void finish_rays_to_emitters() {
    RayQueue& queue = memory_.to_emitters;
    cast_all<F>(scene_, memory_, queue);
    RayList arrived;
    for (int i = 0; i < queue.count; ++i) {
      if (queue.rays[i].ray.triangle == queue.rays[i].target) arrived.add(i);
    }
    for_each_batch<F>(scene_, queue, arrived, memory_.batch, [&](Hits& hits) {
      const ShadingContext& context = *hits.object->context;
      scene_.stages->sample_colors(memory_.batch, context);
      if (context.shader.paint != nullptr) scene_.stages->find_surface(memory_.batch, context);
      add_emission(hits);
    });
    queue.count = 0;
  }

  void advance(RayQueue& flying, RayQueue& next) {
    cast_all<F>(scene_, memory_, flying);
    RayList escaped;
    RayList landed;
    for (int i = 0; i < flying.count; ++i) {
      const Ray& ray = flying.rays[i].ray;
      if (recorder_ != nullptr) remember(flying.rays[i]);
      if (ray.triangle == Ray::kNothing) escaped.add(i);
      if (ray.triangle != Ray::kNothing && !ray.is_shadow) landed.add(i);
    }
    for (int first = 0; first < escaped.count; first += kBatchSize) {
      add_sky(flying, escaped.places + first, min(escaped.count - first, kBatchSize));
    }
    for_each_batch<F>(scene_, flying, landed, memory_.batch, [&](Hits& hits) { shade(hits, next); });
  }

  void shade(Hits& hits, RayQueue& next) {
    Batch& batch = memory_.batch;
    const ShadingContext& context = *hits.object->context;
    const bool scatters = bounce_ < scene_.bounces && context.brdf != Brdf::unlit;
    scene_.stages->sample_colors(batch, context);
    if (scatters || context.shader.paint != nullptr) scene_.stages->find_surface(batch, context);
    add_emission(hits);
    if (!scatters) return;
    blur_diffused(hits, batch.surface.roughness);
    for (int i = 0; i < batch.count; i += kLanes<F>)
      store(batch.surface.alpha, i, alpha_of(load<F>(batch.surface.roughness, i)));
    scene_.stages->start_lighting(batch, context);
    if (context.material.clearcoat > 0) blur_diffused(hits, batch.layers.coat_roughness);
    Scattering<F>(scene_, memory_, batch, context, hits.spots, bounce_ + 1).send_rays(next);
  }

  /// After a matte bounce, a sharp highlight would be found by so few paths that each left a bright speck. A rougher
  /// surface spreads the same light more evenly (Kaplanyan and Dachsbacher 2013).
  void blur_diffused(const Hits& hits, Column& roughness) const {
    constexpr float kLeast = 0.3F;
    for (int i = 0; i < hits.count; ++i) {
      if (memory_.paths[hits.spots[i].path].is_diffused) roughness.at[i] = max(roughness.at[i], kLeast);
    }
  }

  /// Also takes from each path what a volume has absorbed on the way.
  TESSERA_STAGE void add_emission(Hits& hits) {
    const Batch& batch = memory_.batch;
    const ShadingContext& context = *hits.object->context;
    const MaterialConstants& material = context.material;
    const bool glows = max_component(material.emissive) > 0 || context.brdf == Brdf::unlit;
    for (int i = 0; i < hits.count; ++i) {
      Spot& spot = hits.spots[i];
      const PathRay& arrived = *hits.rays[i];
      if (const MaterialConstants* volume = memory_.paths[spot.path].volume;
          volume != nullptr && arrived.target == Ray::kNothing) {
        spot.weight = spot.weight * surviving_share(*volume, arrived.ray.distance * scene_.unit);
      }
      if (!glows || (batch.point.side.at[i] < 0 && !hits.object->two_sided)) continue;
      Float3 light = mapped<float>(batch, material, Map::emissive, i, material.emissive);
      if (material.clearcoat > 0) light = light * coat_transmittance<float>(batch, material, false, i);
      if (context.brdf == Brdf::unlit) light = light + load<float>(batch.surface.base_color, i);
      const float aimed = emitter_density(*hits.object, arrived.ray.distance, dot(arrived.ray.direction, spot.normal));
      add_light(spot.path, light * spot.weight * share_of(arrived, aimed));
    }
  }

  /// What a ray that followed the BRDF counts for, if rays are also aimed its way with the density `aimed`.
  static float share_of(const PathRay& ray, float aimed) {
    return ray.density > 0 ? ray.density / (ray.density + aimed) : 1;
  }

  void add_sky(const RayQueue& queue, const std::uint16_t* places, int count) {
    const EnvironmentMaps* maps = scene_.lighting->environment;
    SkyView sky;
    if (maps != nullptr) {
      Vec3<Column> directions;
      for (int i = 0; i < padded<F>(count); ++i)
        store(directions, i, queue.rays[places[min(i, count - 1)]].ray.direction);
      look_at_sky<F>(*maps, directions, count, sky);
    }
    for (int i = 0; i < count; ++i) {
      const PathRay& escaped = queue.rays[places[i]];
      Float3 light = plain_sky(*scene_.lighting, escaped.ray.direction);
      if (maps != nullptr) {
        const float aimed = sky_density(maps->chances, load<float>(sky.uv, i), escaped.ray.direction);
        light = light + load<float>(sky.radiance, i) * share_of(escaped, aimed);
      }
      add_light(escaped.path, light * escaped.weight);
    }
  }

  void remember(const PathRay& flown) {
    PathStory& story = memory_.stories[flown.path];
    const Ray& ray = flown.ray;
    if (story.count == 0) story.direction = ray.direction;
    if (story.count == PathStory::kMostRays) return;
    const bool hits = ray.triangle != Ray::kNothing;
    const int object = hits ? scene_.sources[ray.triangle].object : -1;
    story.objects[story.count] = object;
    story.triangles[story.count] = hits ? ray.triangle - scene_.first_triangles[object] : -1;
    story.lengths[story.count++] = hits ? static_cast<double>(ray.distance * scene_.unit) : 0;
  }

  void tell_path(int path, int number) const {
    const PathStory& story = memory_.stories[path];
    const RecordingProbe probe(recorder_);
    probe.stage("path", number);
    if (story.count > 0) {
      probe.note("path-direction", story.direction);
      recorder_->note("path-objects", story.objects, story.count);
      recorder_->note("path-triangles", story.triangles, story.count);
      recorder_->note("path-lengths", story.lengths, story.count);
    }
    probe.note("path-light", memory_.paths[path].direct + memory_.paths[path].bounced);
  }

  const TracedScene& scene_;
  PathMemory& memory_;
  Recorder* recorder_;
  int bounce_ = 0;
};

}  // namespace tessera::inline TESSERA_ISA
