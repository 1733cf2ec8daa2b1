#include <tessera/renderer/passes/traced_light.hpp>
#include <tessera/renderer/paths/path_memory.hpp>
#include <tessera/renderer/prepare/coincidence.hpp>
#include <tessera/shading/light/environment_lookup.hpp>

namespace tessera {

PathMemory& path_memory() {
  thread_local const Zeroed<PathMemory> memory;
  return *memory;
}

const Tracer* TracedLight::update(const PreparedScene& scene, std::span<const ShadingContext> contexts,
                                  const LightRig& rig, const Settings& settings, Progress& progress, Isa isa) {
  if (settings.tracing.indirect == Indirect::unshadowed) return nullptr;
  if (revision_ != scene.revision()) {
    revision_.reset();
    geometry_ = {};  // So that two are never in memory at once.
    geometry_ = RayGeometry(scene);
    revision_ = scene.revision();
  }
  progress_ = &progress;
  trace = kernels<PathKernels>(isa).trace_fragments;
  first_triangles = geometry_.first_triangles.data();
  only_occludes = settings.tracing.indirect == Indirect::occluded;
  replaces_lightmaps = !only_occludes;
  tree = geometry_.built.tree();
  ray_kernels = kernels<RayKernels>(isa);
  stages = &kernels<FrameKernels>(isa);
  triangles = geometry_.triangles.data();
  sources = geometry_.sources.data();
  unit = static_cast<float>(geometry_.unit);
  model_radius = scene.bounds().empty() ? 0 : static_cast<float>(scene.bounds().radius() / geometry_.unit);
  rays = settings.tracing.rays;
  bounces = settings.tracing.bounces;
  earlier_frames =
      settings.sequence.taa ? static_cast<std::uint32_t>(settings.sequence.frame) * settings.supersample : 0;
  goes_on = [](const TracedScene& self) { return static_cast<const TracedLight&>(self).progress_->goes_on(); };
  place_lights(rig, settings);
  list_objects(scene, contexts, settings);
  list_emitters();
  const LightBaker::Result baked = baker_.update(*this, objects_, scene, settings, progress, isa);
  baked_triangles = baked.triangles;
  baked_light = baked.light;
  return this;
}

void TracedLight::place_lights(const LightRig& rig, const Settings& settings) {
  lighting_ = placed_lights_.place(rig.surroundings(), rig.lights(), {}, 0, View{.eye = geometry_.centre});
  lighting = &lighting_;
  lamp_shadows_.clear();
  for (const Light& light : rig.lights()) lamp_shadows_.push_back(settings.light.shadows && light.casts_shadow ? 1 : 0);
  lamp_shadows = lamp_shadows_.data();
}

void TracedLight::list_objects(const PreparedScene& scene, std::span<const ShadingContext> contexts,
                               const Settings& settings) {
  contexts_.assign(contexts.begin(), contexts.end());
  for (ShadingContext& context : contexts_) {
    context.lighting = &lighting_;
    context.surface.specular_aa = false;  // A ray has no width to filter over.
  }
  objects_.clear();
  for (const Object& object : scene.objects()) {
    const Material& material = scene.materials()[object.instance.material];
    objects_.push_back({.attributes = object.attributes,
                        .constants = object.constants,
                        .context = &contexts_[object.instance.material],
                        .mirrored = object.mirrored,
                        .two_sided = shows_both_sides(material, settings.cull),
                        .is_blended = material.alpha_mode == AlphaMode::blend});
  }
  objects = objects_.data();
  object_count = static_cast<int>(objects_.size());
}

/// A triangle is aimed at in proportion to its area and its material's emission, whatever a map takes from that.
void TracedLight::list_emitters() {
  const auto glow_of = [&](const TracedObject& object) {
    const ShadingContext& context = *object.context;
    return only_occludes ? 0
                         : luminance((context.shader.paint != nullptr ? context.unpainted : context.material).emissive);
  };
  emitters_.clear();
  emitter_powers_.assign(1, 0);
  for (int number = 0; number < object_count; ++number) {
    const float glow = glow_of(objects_[number]);
    if (glow <= 0 || first_triangles[number] < 0) continue;
    for (int t = first_triangles[number]; t < std::ssize(geometry_.sources) && sources[t].object == number; ++t) {
      const auto& [a, b, c] = triangles[t].corners;
      const double area = glm::length(glm::cross(to_double(b - a), to_double(c - a))) / 2;
      if (area == 0) continue;
      emitters_.push_back(t);
      emitter_powers_.push_back(emitter_powers_.back() + area * glow);
    }
  }
  emitters = emitters_.data();
  emitter_count = static_cast<int>(emitters_.size());
  if (emitters_.empty()) return;
  const double total = emitter_powers_.back();
  emitter_sums_.clear();
  for (const double power : emitter_powers_) emitter_sums_.push_back(static_cast<float>(power / total));
  emitter_sums = emitter_sums_.data();
  for (TracedObject& object : objects_)
    object.emitter_density = static_cast<float>(std::min(glow_of(object) / total, 1e24));
}

}  // namespace tessera
