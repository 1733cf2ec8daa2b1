#pragma once

// What a path does at a surface. It aims one ray at each kind of light, and sends one on where the BRDF leads. Two of
// these can find the same light, so each counts by its share of their densities (Veach and Guibas 1995).

#include <tessera/renderer/paths/hits.hpp>
#include <tessera/shading/scatter/lobes.hpp>
#include <tessera/shading/scatter/sky.hpp>

namespace tessera::inline TESSERA_ISA {

/// The environment in a batch's directions.
struct SkyView {
  Vec2<Column> uv;
  Vec3<Column> radiance;
};

template <Lanes F>
TESSERA_STAGE void look_at_sky(const EnvironmentMaps& maps, const Vec3<Column>& directions, int count, SkyView& sky) {
  for (int i = 0; i < count; i += kLanes<F>) {
    const Vec2<F> uv = equirectangular_uv(to_environment(maps, load<F>(directions, i)));
    store(sky.uv, i, uv);
    store(sky.radiance, i, xyz(sample_one_level(maps.equirectangular, 0, uv)) * maps.intensity);
  }
}

/// A batch of lit points. Its spots have a path each, all after `bounce` bounces.
template <Lanes F>
class Scattering {
 public:
  Scattering(const TracedScene& scene, PathMemory& memory, Batch& batch, const ShadingContext& context,
             const Spot* spots, int bounce)
      : scene_(scene), memory_(memory), batch_(batch), context_(context), spots_(spots), bounce_(bounce) {
    weigh_lobes<F>(batch, context, lobes_);
  }

  void send_rays(RayQueue& onwards) {
    for (int i = 0; i < padded<F>(batch_.count); ++i) {
      seeds_[i] = is_idle(i) ? 0 : memory_.paths[spots_[i].path].seed;
      numbers_[i] = is_idle(i) ? 0 : memory_.paths[spots_[i].path].number;
    }
    const Lighting& lighting = *scene_.lighting;
    // The rasterizer has already lit the first point with the lamps.
    if (bounce_ > 0 && lighting.light_count > 0) aim_at_lamps();
    if (lighting.environment != nullptr && lighting.environment->chances.row_sums != nullptr) aim_at_sky();
    if (scene_.emitter_count > 0) aim_at_emitters();
    follow_brdf(onwards);
  }

 private:
  enum Purpose : std::uint32_t { kDirection, kDice, kSky, kEmitterPoint, kLightChoice, kPurposes };

  bool is_idle(int i) const { return i >= batch_.count || spots_[i].path < 0; }

  TESSERA_STAGE void draw_points(Purpose purpose, Vec2<Column>& points) const {
    const Bits<F> use = static_cast<std::uint32_t>(bounce_) * kPurposes + purpose;
    for (int i = 0; i < batch_.count; i += kLanes<F>) {
      store(points, i, sample_point(Bits<F>(load<F>(numbers_ + i)), mix_bits(Bits<F>(load<F>(seeds_ + i)), use)));
    }
  }

  template <class Body>
  void for_each_spot(Body body) const {
    for (int i = 0; i < batch_.count; ++i) {
      if (spots_[i].path >= 0) body(i, spots_[i]);
    }
  }

  bool is_inside(int i) const { return is_volume(context_.material) && batch_.point.side.at[i] < 0; }

  /// -1 if the material takes this light from behind.
  float side_of(int i, const Float3& L) const {
    return lobes_.chances.translucent.at[i] > 0 && dot(L, load<float>(batch_.surface.N, i)) < 0 ? -1 : 1;
  }

  static PathRay& launch(RayQueue& queue, const Spot& spot, const Float3& L, float side, const Float3& weight) {
    const Ray ray = {.origin = spot.position + spot.normal * (side * spot.lift),
                     .direction = L,
                     .distance = Ray::kEndless,
                     .triangle = Ray::kNothing,
                     .source = spot.triangle,
                     .hole = Ray::kNothing};
    return queue.rays[queue.count++] = {.ray = ray, .weight = weight, .path = spot.path, .target = Ray::kNothing};
  }

  /// A ray towards the current light, which brings `light` if it gets there. Null if it would bring nothing.
  PathRay* aim(RayQueue& queue, int i, const Float3& light) const {
    const Spot& spot = spots_[i];
    const Float3 L = load<float>(batch_.to_light, i);
    const Float3 weight = spot.weight * load<float>(response_.value, i) * light;
    const float side = side_of(i, L);
    const bool is_of_use = max_component(weight) > 0 && side * dot(L, spot.normal) > 0 && !is_inside(i);
    return is_of_use ? &launch(queue, spot, L, side, weight) : nullptr;
  }

  /// Keeps one lamp for each point, with a chance in proportion to its light there. `light` stands for all of them.
  void choose_lamps(Column& numbers, Vec3<Column>& light) {
    const Lighting& lighting = *scene_.lighting;
    Vec2<Column> points;
    draw_points(kLightChoice, points);
    Column& dice = points.x;
    Column total;
    Vec3<Column> direction;
    for (int i = 0; i < batch_.count; ++i) {
      total.at[i] = numbers.at[i] = 0;
      store(direction, i, Float3{0, 0, 1});
      store(light, i, Float3{0, 0, 0});
    }
    for_each_light_in_reach<F>(batch_, lighting, [&](int index) {
      if (!find_incoming_light<F>(batch_, lighting.lights[index], {}, NoProbe())) return;
      for (int i = 0; i < batch_.count; i += kLanes<F>) {
        const Vec3<F> L = load<F>(batch_.to_light, i);
        const Vec3<F> irradiance = load<F>(batch_.irradiance, i);
        const Mask<F> shines =
            dot(L, load<F>(batch_.surface.N, i)) > 0.0F || load<F>(lobes_.chances.translucent, i) > 0.0F;
        const F strength = select(shines, max_component(irradiance), F(0.0F));
        const F chance = strength / max(load<F>(total, i) + strength, kTiny);
        const F u = load<F>(dice, i);
        const Mask<F> is_taken = u < chance;
        // What is left of the dice is as good as new.
        store(dice, i,
              min(select(is_taken, u / max(chance, kTiny), (u - chance) / max(1.0F - chance, kTiny)), 1 - 0x1p-24F));
        store(total, i, load<F>(total, i) + strength);
        store(numbers, i, select(is_taken, F(to_float(index)), load<F>(numbers, i)));
        store(direction, i, select(is_taken, L, load<F>(direction, i)));
        store(light, i, select(is_taken, irradiance * (1.0F / max(strength, kTiny)), load<F>(light, i)));
      }
    });
    for (int i = 0; i < batch_.count; i += kLanes<F>) {
      store(batch_.to_light, i, load<F>(direction, i));
      store(light, i, load<F>(light, i) * load<F>(total, i));
    }
  }

  void aim_at_lamps() {
    Column numbers;
    Vec3<Column> light;
    choose_lamps(numbers, light);
    respond<F>(batch_, context_, lobes_, response_);
    for_each_spot([&](int i, const Spot& spot) {
      PathRay* shadow = aim(memory_.shadows, i, load<float>(light, i));
      if (shadow == nullptr) return;
      const int number = to_int(numbers.at[i]);
      const PunctualLight& lamp = scene_.lighting->lights[number];
      // No ray could find a lamp through glass, so glass casts no shadow, as in a shadow map.
      shadow->ray.is_shadow = shadow->ray.passes_glass = true;
      if (!lamp.directional) shadow->ray.distance = length(lamp.position * (1 / scene_.unit) - spot.position);
      if (scene_.lamp_shadows[number] == 0) shadow->ray.distance = -1;
    });
  }

  TESSERA_STAGE void aim_at_sky() {
    const EnvironmentMaps& maps = *scene_.lighting->environment;
    SkyView sky;
    draw_points(kSky, sky.uv);
    for (int i = 0; i < padded<F>(batch_.count); ++i)
      store(sky.uv, i, choose_sky_place(maps.chances, load<float>(sky.uv, i)));
    for (int i = 0; i < batch_.count; i += kLanes<F>)
      store(batch_.to_light, i, sky_direction(maps, load<F>(sky.uv, i)));
    look_at_sky<F>(maps, batch_.to_light, batch_.count, sky);
    respond<F>(batch_, context_, lobes_, response_);
    for_each_spot([&](int i, const Spot& /*spot*/) {
      const float density = sky_density(maps.chances, load<float>(sky.uv, i), load<float>(batch_.to_light, i));
      if (density == 0) return;
      PathRay* shadow =
          aim(memory_.shadows, i, load<float>(sky.radiance, i) * (1 / (density + response_.density.at[i])));
      if (shadow == nullptr) return;
      shadow->ray.is_shadow = true;
      shadow->ray.passes_glass = scene_.only_occludes;
    });
  }

  /// The ray reads the emitter's colour where it arrives, as any other would.
  TESSERA_STAGE void aim_at_emitters() {
    Vec2<Column> dice;
    Vec2<Column> points;
    draw_points(kLightChoice, dice);
    draw_points(kEmitterPoint, points);
    std::int32_t targets[kBatchSize];
    Column densities;
    Column distances;
    for_each_spot([&](int i, const Spot& spot) {
      const int choice = find_share(scene_.emitter_sums, scene_.emitter_count, dice.y.at[i]).index;
      const Float2 u = load<float>(points, i);
      const Spot target = spot_on(scene_, scene_.emitters[choice], Float2{1 - u.y, u.y} * sqrt(u.x), 1);
      const TracedObject& emitter = scene_.objects[scene_.sources[target.triangle].object];
      const Float3 L = normalize(target.position - spot.position);
      const float facing = -dot(L, target.normal);
      targets[i] = target.triangle;
      distances.at[i] = length(target.position - spot.position);
      densities.at[i] = facing > 0 || emitter.two_sided ? emitter_density(emitter, distances.at[i], facing) : 0;
      store(batch_.to_light, i, L);
    });
    respond<F>(batch_, context_, lobes_, response_);
    for_each_spot([&](int i, const Spot& spot) {
      if (densities.at[i] == 0) return;
      PathRay* ray = aim(memory_.to_emitters, i, splat<float>(1 / (densities.at[i] + response_.density.at[i])));
      if (ray == nullptr) return;
      ray->target = targets[i];
      ray->ray.distance = 1.5F * distances.at[i] + spot.lift;
    });
  }

  /// Dispersion sends each colour its own way, so a path follows one of them from then on.
  static int channel_of(const Path& path) {
    return path.channel >= 0 ? path.channel : ((path.number & 0xFFFFFF) + (path.seed & 0xFFFFFF)) % 3;
  }

  /// The weight of a path that meets the inside of glass, or goes through its outside.
  Float3 pass_glass(int i, Way way, Path& path) const {
    const MaterialConstants& material = context_.material;
    Float3 weight =
        is_inside(i) ? splat<float>(1) : load<float>(lobes_.through, i) * (1 / lobes_.chances.through.at[i]);
    if (is_volume(material)) path.volume = is_inside(i) == (way == kRebound) ? &material : nullptr;
    if (material.dispersion > 0 && path.channel < 0) {
      path.channel = channel_of(path);
      const auto share = [&](int channel) { return channel == path.channel ? 3.0F : 0.0F; };
      weight = weight * Float3{share(0), share(1), share(2)};
    }
    return weight;
  }

  TESSERA_STAGE void follow_brdf(RayQueue& onwards) {
    const MaterialConstants& material = context_.material;
    Choices choices;
    Vec2<Column> dice;
    draw_points(kDirection, choices.point);
    draw_points(kDice, dice);
    for (int i = 0; i < padded<F>(batch_.count); ++i) {
      choices.dice.at[i] = dice.x.at[i];
      const int channel = is_idle(i) || material.dispersion == 0 ? 1 : channel_of(memory_.paths[spots_[i].path]);
      choices.ior.at[i] = max(material.ior + to_float(channel - 1) * material.dispersion, 1.0F);
    }
    choose_directions<F>(batch_, material, lobes_, choices);
    respond<F>(batch_, context_, lobes_, response_);

    for_each_spot([&](int i, const Spot& spot) {
      Path& path = memory_.paths[spot.path];
      const auto way = static_cast<Way>(choices.way[i]);
      const bool is_glass = way >= kThrough;
      Float3 L = load<float>(batch_.to_light, i);
      float density = is_glass ? 0 : response_.density.at[i];
      const Float3 weight = spot.weight * (is_glass ? pass_glass(i, way, path)
                                                    : load<float>(response_.value, i) * (1 / max(density, 1e-12F)));
      path.is_diffused |= way == kMatte || way == kTranslucent;

      // Russian roulette: a faint path usually ends here, and otherwise counts for those that did.
      const float survival = bounce_ == 0 ? 1 : min(3 * max_component(weight), 1.0F);
      if (max_component(weight) == 0 || dice.y.at[i] >= survival) return;

      // A shading normal can send a ray into its own triangle. Mirrored back out, it loses no light.
      const float side = way == kThrough ? -1 : way == kRebound ? 1 : side_of(i, L);
      if (side * dot(L, spot.normal) < 0) {
        L = L - spot.normal * (2 * dot(L, spot.normal));
        density = 0;
      }
      PathRay& next = launch(onwards, spot, L, side, weight * (1 / survival));
      next.density = density;
      next.ray.is_shadow = next.ray.passes_glass = scene_.only_occludes && !is_glass;
    });
  }

  const TracedScene& scene_;
  PathMemory& memory_;
  Batch& batch_;
  const ShadingContext& context_;
  const Spot* spots_;
  int bounce_;
  alignas(64) std::int32_t seeds_[kBatchSize], numbers_[kBatchSize];
  LobeColumns lobes_;
  Response response_;
};

}  // namespace tessera::inline TESSERA_ISA
