#pragma once

// From rays to batches: casts them, and interpolates the attributes of the triangles that they hit.

#include <tessera/rasterizer/fragments/barycentrics.hpp>
#include <tessera/renderer/paths/path_memory.hpp>
#include <tessera/shading/scatter/sample_points.hpp>

namespace tessera::inline TESSERA_ISA {

/// Rounded up to whole registers.
template <Lanes F>
int padded(int count) {
  return (count + kLanes<F> - 1) & -kLanes<F>;
}

/// Has any length.
inline Float3 front_normal(const TracedScene& scene, std::int32_t triangle) {
  const auto& [a, b, c] = scene.triangles[triangle].corners;
  // The factor keeps the square of a tiny triangle's area from vanishing.
  return cross(b - a, c - a) * (scene.objects[scene.sources[triangle].object].mirrored ? -0x1p40F : 0x1p40F);
}

/// `side` is -1 for the back.
inline Spot spot_on(const TracedScene& scene, std::int32_t triangle, Float2 weights, float side) {
  // A point on the very edge could start its rays behind the wall that meets the triangle there.
  constexpr float kMargin = 0x1p-19F;
  weights = {max(weights.x, kMargin), max(weights.y, kMargin)};
  weights = weights * min((1 - kMargin) / (weights.x + weights.y), 1.0F);
  const auto& [a, b, c] = scene.triangles[triangle].corners;
  const auto reach = [](const Float3& p) { return max_component(each(p, abs<float>)); };
  return {.triangle = triangle,
          .position = Interpolant<Float3>(a, b, c).at(weights),
          .normal = normalize(front_normal(scene, triangle)) * side,
          .lift = max(max(reach(a), reach(b)), max(reach(c), scene.model_radius)) * 0x1p-19F};
}

/// From the chance of a unit of an emitter's area to that of a unit of solid angle, seen from afar at this cosine.
inline float emitter_density(const TracedObject& emitter, float distance, float cosine) {
  return emitter.emitter_density * square(distance) / max(abs(cosine), 1e-6F);
}

/// Fills one point of `Batch::point`, but for the view and the side. Rays read each texture's finest level.
inline void interpolate_at(const TracedScene& scene, const Spot& spot, const Float2& weights, PointColumns& out,
                           int i) {
  const TriangleSource& source = scene.sources[spot.triangle];
  const VertexAttributes& layout = scene.objects[source.object].attributes;
  std::int32_t places[3];
  for (int k = 0; k < 3; ++k) places[k] = source.vertices[k] * layout.stride;
  const Float4* records =
      layout.records != nullptr ? layout.records : layout.source->work_out(*layout.source, places, 3, 0);
  const auto attribute = [&](int at) {
    return Interpolant<Float4>(records[places[0] + at], records[places[1] + at], records[places[2] + at]).at(weights);
  };
  store(out.position, i, spot.position * scene.unit);
  store(out.normal, i, xyz(attribute(0)));
  if (layout.tangent_at != 0) store(out.tangent, i, attribute(layout.tangent_at));
  if (layout.color_at != 0) store(out.color, i, attribute(layout.color_at));
  for (int slot = 0; slot < layout.uv_slots; ++slot) {
    store(out.uv[slot].uv, i, xy(attribute(layout.uv_at + slot)));
    store(out.uv[slot].ddx, i, Float2{0, 0});
    store(out.uv[slot].ddy, i, Float2{0, 0});
  }
}

/// Some of a queue's rays.
struct RayList {
  int count = 0;
  std::uint16_t places[2 * kPathsInFlight];

  void add(int place) { places[count++] = static_cast<std::uint16_t>(place); }
};

/// A radix sort, which keeps the order of the rays that hit one object.
inline void sort_by_object(const TracedScene& scene, const RayQueue& queue, RayList& list) {
  constexpr int kBits = 7;
  for (int shift = 0; ((scene.object_count - 1) >> shift) > 0 && list.count > 1; shift += kBits) {
    std::uint16_t unsorted[2 * kPathsInFlight];
    std::uint8_t digits[2 * kPathsInFlight];
    int starts[(1 << kBits) + 1] = {};
    for (int i = 0; i < list.count; ++i) {
      unsorted[i] = list.places[i];
      digits[i] = (scene.sources[queue.rays[unsorted[i]].ray.triangle].object >> shift) & ((1 << kBits) - 1);
      ++starts[digits[i] + 1];
    }
    for (int digit = 1; digit < 1 << kBits; ++digit) starts[digit] += starts[digit - 1];
    for (int i = 0; i < list.count; ++i) list.places[starts[digits[i]]++] = unsorted[i];
  }
}

/// Rays that have hit one object, in the order of a batch's points.
struct Hits {
  const TracedObject* object;
  int count;
  PathRay* rays[kBatchSize];
  Spot spots[kBatchSize];
};

template <Lanes F>
TESSERA_STAGE void fill_batch(const TracedScene& scene, Hits& hits, Batch& batch) {
  batch.count = padded<F>(hits.count);
  batch.object = hits.object->constants;
  for (int i = 0; i < hits.count; ++i) builtin::prefetch(scene.triangles + hits.rays[i]->ray.triangle);
  for (int i = 0; i < batch.count; ++i) {
    const PathRay& arrived = *hits.rays[min(i, hits.count - 1)];
    const Ray& ray = arrived.ray;
    const float side = dot(front_normal(scene, ray.triangle), ray.direction) < 0 ? 1 : -1;
    Spot& spot = hits.spots[i] = spot_on(scene, ray.triangle, ray.weights, side);
    spot.path = i < hits.count ? arrived.path : -1;
    spot.weight = arrived.weight;
    interpolate_at(scene, spot, ray.weights, batch.point, i);
    store(batch.point.view, i, -ray.direction);
    store(batch.point.side, i, side);
  }
}

/// Calls `shade(hits)` with `Batch::point` filled, until all the listed rays have had their turn.
template <Lanes F, class Shade>
void for_each_batch(const TracedScene& scene, RayQueue& queue, RayList& list, Batch& batch, Shade shade) {
  sort_by_object(scene, queue, list);
  const auto object_of = [&](int n) { return scene.sources[queue.rays[list.places[n]].ray.triangle].object; };
  for (int n = 0; n < list.count;) {
    const int object = object_of(n);
    Hits hits;
    hits.object = scene.objects + object;
    for (hits.count = 0; n < list.count && hits.count < kBatchSize && object_of(n) == object; ++n) {
      hits.rays[hits.count++] = queue.rays + list.places[n];
    }
    fill_batch<F>(scene, hits, batch);
    shade(hits);
  }
}

/// A mask stops a ray where it is opaque enough, and a blended surface stops a share of them.
inline bool stops(const TracedObject& object, float opacity, const Path& path, const Ray& ray) {
  if (!object.is_blended) return opacity >= object.context->material.alpha_cutoff;
  const std::int32_t lot = mix_bits(mix_bits(path.seed, path.number), to_bits(ray.distance) ^ ray.triangle);
  return to_fraction(Bits<float>(lot)) < opacity;
}

/// Takes each ray to the first triangle that stops it.
template <Lanes F>
void cast_all(const TracedScene& scene, PathMemory& memory, RayQueue& queue) {
  float reaches[2 * kPathsInFlight];
  RayList flying;
  for (int i = 0; i < queue.count; ++i) {
    reaches[i] = queue.rays[i].ray.distance;
    flying.add(i);
  }
  while (flying.count > 0) {
    RayList doubtful;
    for (int n = 0; n < flying.count; ++n) {
      Ray& ray = queue.rays[flying.places[n]].ray;
      scene.ray_kernels.cast(scene.tree, ray);
      if (ray.triangle != Ray::kNothing && ray.obstacle == Obstacle::cut_out) doubtful.add(flying.places[n]);
    }
    flying.count = 0;
    for_each_batch<F>(scene, queue, doubtful, memory.batch, [&](const Hits& hits) {
      scene.stages->sample_colors(memory.batch, *hits.object->context);
      for (int i = 0; i < hits.count; ++i) {
        Ray& ray = hits.rays[i]->ray;
        if (stops(*hits.object, memory.batch.surface.opacity.at[i], memory.paths[hits.rays[i]->path], ray)) continue;
        const auto place = static_cast<int>(hits.rays[i] - queue.rays);
        ray.hole = ray.triangle;
        ray.hole_distance = ray.distance;
        ray.triangle = Ray::kNothing;
        ray.distance = reaches[place];
        flying.add(place);
      }
    });
  }
}

}  // namespace tessera::inline TESSERA_ISA
