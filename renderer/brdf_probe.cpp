#include <string_view>
#include <utility>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/renderer/prepare/contexts.hpp>
#include <tessera/renderer/prepare/overrides.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/shading/display.hpp>
#include <tessera/shading/inputs/validation.hpp>

namespace tessera {
namespace {

/// Keeps the microfacet terms that a BRDF notes. A custom one may note a single number as its Fresnel term.
class TermRecorder final : public Recorder {
 public:
  explicit TermRecorder(BrdfSample& sample) : sample_(sample) {}

  void pixel(int /*x*/, int /*y*/) override {}
  void stage(const char* /*name*/, int /*subject*/) override {}
  void note(const char* name, const double* numbers, int count) override {
    const std::string_view term = name;
    if (term == "distribution") sample_.distribution = static_cast<float>(numbers[0]);
    if (term == "masking") sample_.masking = static_cast<float>(numbers[0]);
    if (term == "fresnel") sample_.fresnel = to_float3({numbers[0], numbers[1 % count], numbers[2 % count]});
  }

 private:
  BrdfSample& sample_;
};

}  // namespace

struct BrdfProbe::State {
  AlbedoTables tables;
  PunctualLight light{.directional = true, .intensity = {1, 1, 1}, .cone_offset = 1};
  Lighting lighting{.lights = &light, .light_count = 1};
  Settings settings;
  ShadingContext plain{}, recording{};
  Batch batch{};

  Lobes shade(const glm::dvec3& L, const glm::dvec3& V, Recorder* recorder) {
    if (plain.brdf == Brdf::unlit) return {};
    light.to_light = to_float3(L);
    batch.count = 1;
    store(batch.point.view, 0, to_float3(V));
    store(batch.point.normal, 0, Float3{0, 0, 1});
    store(batch.point.tangent, 0, Float4{1, 0, 0, 1});
    store(batch.point.side, 0, 1.0F);

    recorder != nullptr ? recording_kernels().light_points(batch, recording, recorder)
                        : kernels<FrameKernels>(Isa::scalar).light_points(batch, plain, nullptr);
    return {load<float>(batch.surface.base_color, 0) * load<float>(batch.reflected.diffuse, 0),
            load<float>(batch.reflected.specular, 0)};
  }
};

BrdfProbe::BrdfProbe(const Material& material, const Settings& settings) : state_(std::make_unique<State>()) {
  set(material, settings);
}
BrdfProbe::~BrdfProbe() = default;
BrdfProbe::BrdfProbe(BrdfProbe&& other) noexcept = default;
BrdfProbe& BrdfProbe::operator=(BrdfProbe&& other) noexcept = default;

void BrdfProbe::set(const Material& material, const Settings& settings) {
  const StandardFloatEnvironment environment;
  validate_material(material);
  validate_settings(settings);
  Material plain = material;
  put_numbers(plain, settings.material);
  plain.maps = {};
  plain.transmission = 0;
  State& state = *state_;
  state.settings = settings;
  state.tables.forget_unused();
  int entry = static_cast<int>(settings.material_shaders.size()) - 1;
  while (entry >= 0 && settings.material_shaders[entry].material != material.name) --entry;
  const auto context_for = [&](const FrameKernels& scalar) {
    ShadingContext context =
        make_context(plain, {}, state.settings, state.lighting, scalar, state.tables, resolve_isa(settings.isa), entry);
    if (std::exchange(context.shader.paint, nullptr) != nullptr) context.material = context.unpainted;
    return context;
  };
  state.plain = context_for(kernels<FrameKernels>(Isa::scalar));
  state.recording = context_for(recording_kernels());
}

BrdfSample BrdfProbe::evaluate(const glm::dvec3& L, const glm::dvec3& V) {
  const StandardFloatEnvironment environment;
  BrdfSample sample;
  TermRecorder recorder(sample);
  sample.radiance = state_->shade(L, V, &recorder);
  return sample;
}

Lobes BrdfProbe::energy(const glm::dvec3& L) {
  // The sum runs over half vectors, in rings that crowd around the normal, where even a mirror's lobe has its peak.
  constexpr int kRings = 160;
  constexpr int kSpokes = 64;
  const StandardFloatEnvironment environment;
  glm::dvec3 diffuse(0);
  glm::dvec3 specular(0);
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const double azimuth = 2 * exact::kPi * (spoke + 0.5) / kSpokes;
    const glm::dvec3 outward(exact::cos(azimuth), exact::sin(azimuth), 0);
    // At this tilt of H, V reaches the horizon.
    const double last_tilt = exact::kPi / 4 + exact::atan2(glm::dot(L, outward), L.z) / 2;
    for (int ring = 0; ring < kRings; ++ring) {
      const double t = (ring + 0.5) / kRings;
      const glm::dvec3 tilt = direction_at(exact::degrees(last_tilt * t * t * t));
      const glm::dvec3 H = outward * tilt.x + glm::dvec3(0, 0, tilt.z);
      const glm::dvec3 V = 2 * glm::dot(L, H) * H - L;
      const double solid_angle_of_h = tilt.x * (3 * last_tilt * t * t / kRings) * (2 * exact::kPi / kSpokes);
      const double weight = V.z * 4 * glm::dot(V, H) * solid_angle_of_h / L.z;
      const Lobes radiance = state_->shade(L, V, nullptr);
      diffuse += to_double(radiance.diffuse) * weight;
      specular += to_double(radiance.specular) * weight;
    }
  }
  return {to_float3(diffuse), to_float3(specular)};
}

glm::dvec3 direction_at(double degrees) {
  return {exact::sin(exact::radians(degrees)), 0, exact::cos(exact::radians(degrees))};
}

Float3 displayed_color(const Float3& radiance, const DisplayOptions& options) {
  const StandardFloatEnvironment environment;
  return encode_levels(expose_and_tone_map(radiance, options, NoProbe()), options) * (1.0F / 255);
}

}  // namespace tessera
