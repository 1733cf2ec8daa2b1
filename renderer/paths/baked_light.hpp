#pragma once

// Traced light that is stored on the triangles. A lightmap holds one colour for each point, and so cannot light a
// normal map's bumps. A radiosity normal map holds the light from three directions, and a normal blends them (McTaggart
// 2004).

#include <tessera/renderer/paths/path_tracer.hpp>

namespace tessera::inline TESSERA_ISA {

/// One of three directions at right angles to each other, which all lean equally far from the surface's normal.
inline Float3 radiosity_direction(const PointColumns& point, int i, int which) {
  const Float3 N = normalize(load<float>(point.normal, i));
  const Float3 tangent = xyz(load<float>(point.tangent, i));
  const Float3 T = normalize(tangent - N * dot(tangent, N));
  const float height = sqrt(1.0F / 3);
  return basis_along(T, N).to_world(on_sphere(height, to_float(which) / 3));
}

template <Lanes F>
void bake(const TracedScene& scene, const ShadingContext& white, const BakedPoint* points, int count, int first,
          Float3* light) {
  Batch& batch = path_memory().bake_batch;
  batch.count = padded<F>(count);
  batch.object = {};
  Spot spots[kBatchSize];
  std::int32_t seeds[kBatchSize];
  for (int i = 0; i < batch.count; ++i) {
    const BakedPoint& point = points[min(i, count - 1)];
    const float side = point.is_back ? -1 : 1;
    spots[i] = spot_on(scene, point.triangle, point.weights, side);
    spots[i].path = i < count ? 0 : -1;
    spots[i].weight = {1, 1, 1};
    seeds[i] = mix_bits(first + i, 0);
    interpolate_at(scene, spots[i], point.weights, batch.point, i);
    if (point.direction >= 0) store(batch.point.normal, i, radiosity_direction(batch.point, i, point.direction));
    store(batch.point.view, i, normalize(load<float>(batch.point.normal, i)) * side);
    store(batch.point.side, i, side);
  }
  scene.stages->sample_colors(batch, white);
  scene.stages->find_surface(batch, white);
  scene.stages->start_lighting(batch, white);
  PathTracer<F>(scene, nullptr).trace(batch, white, spots, seeds, 0);
  for (int i = 0; i < count; ++i) light[i] = load<float>(batch.traced, i);
}

/// Interpolates one of the colours that each point of a triangle's lattice has.
inline Float3 read_lattice(const Float3* colors, int colors_per_point, int steps, const Float2& weights) {
  const Float2 at = Float2{saturate(weights.x), saturate(weights.y)} * to_float(steps);
  const int row = min(to_int(at.y), steps - 1);
  const int column = min(to_int(at.x), steps - 1 - row);
  const Float2 within = {at.x - to_float(column), at.y - to_float(row)};
  const auto color = [&](int x, int y) {
    const int j = row + y;
    return colors[(j * (steps + 1) - j * (j - 1) / 2 + column + x) * colors_per_point];
  };
  if (within.x + within.y <= 1 || column + row == steps - 1)
    return Interpolant<Float3>(color(0, 0), color(1, 0), color(0, 1)).at(within);
  return Interpolant<Float3>(color(1, 1), color(0, 1), color(1, 0)).at(Float2{1 - within.x, 1 - within.y});
}

inline Float3 baked_light_at(const TracedScene& scene, std::int32_t triangle, const Batch& batch, int i,
                             RecordingProbe probe) {
  const TracedObject& object = scene.objects[scene.sources[triangle].object];
  const BakedTriangle& lattice = scene.baked_triangles[triangle];
  const float side = batch.point.side.at[i];
  const int directions = object.baked_directions;
  const auto color = [&](int direction) {
    const Float3* colors =
        scene.baked_light + lattice.first + (side < 0 && object.two_sided ? directions : 0) + direction;
    return read_lattice(colors, object.two_sided ? 2 * directions : directions, lattice.steps,
                        load<float>(batch.point.weights, i));
  };
  if (directions == 1) return color(0);
  const Float3 N = load<float>(batch.surface.N, i) * side;
  const auto leaning = [&](int direction) {
    return square(max(dot(N, radiosity_direction(batch.point, i, direction)), 0.0F));
  };
  Float3 shares = {leaning(0), leaning(1), leaning(2)};
  shares = shares * (1 / max(shares.x + shares.y + shares.z, 1e-6F));
  probe.note("radiosity-shares", shares);
  return color(0) * shares.x + color(1) * shares.y + color(2) * shares.z;
}

/// Baked light has no direction left to mirror, so it arrives evenly from all around.
template <Lanes F>
void read_baked_light(const TracedScene& scene, const PathStarts& starts, Batch& batch, Recorder* recorder) {
  const RecordingProbe probe(recorder);
  LobeColumns lobes;
  weigh_lobes<F>(batch, *starts.context, lobes);
  probe.stage("baked-light");
  for (int i = 0; i < batch.count; ++i) {
    const std::int32_t triangle = scene.first_triangles[starts.object] + max(starts.triangles[i], 0);
    const Float3 light = baked_light_at(scene, triangle, batch, i, probe);
    const Float3 base = load<float>(batch.albedo.specular, i) + load<float>(batch.albedo.scattered, i);
    const Float3 albedo = load<float>(batch.albedo.diffuse, i) * load<float>(lobes.diffuse, i) +
                          lerp(splat<float>(1), base, lobes.specular.at[i]);
    probe.note("baked-light", light);
    store(batch.traced, i, each(light * albedo, [](float x) { return max(x, 0.0F); }));
  }
}

}  // namespace tessera::inline TESSERA_ISA
