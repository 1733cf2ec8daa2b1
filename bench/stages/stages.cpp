// Each stage of a frame, each shader and each step of preparation, on one thread and on every instruction set.

#include <memory>
#include <string>

#include <benchmark/benchmark.h>

#include <tessera/core/isa.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/rasterizer/geometry/clustered_mesh.hpp>
#include <tessera/renderer/prepare/contexts.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/environment/environments.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/shading/light/environment.hpp>

namespace tessera {
namespace {

/// The time that the showcase's frame spends in one stage, with the caches as the other stages leave them.
void frame_stage(benchmark::State& state, Renderer* renderer, const std::string& stage, Isa isa) {
  Settings settings;
  settings.isa = isa;
  settings.threads = 1;
  Picture picture;
  while (state.KeepRunning()) {
    renderer->render_into(picture, settings, {.linear = false, .stage_times = true});
    for (const StageTime& time : picture.stats.stages) {
      if (time.name == stage) state.SetIterationTime(time.milliseconds / 1000);
    }
  }
}

/// One light on one batch, which stays in the first-level cache. The items are pixels.
void shader(benchmark::State& state, const std::string& brdf, Isa isa) {
  Settings settings;
  set_setting(settings, "brdf", brdf);
  const PunctualLight sun = {.directional = true, .to_light = {0, 0.6F, 0.8F}, .intensity = {1, 1, 1}};
  const Lighting lighting = {.lights = &sun, .light_count = 1};
  const MaterialTextures no_textures;
  AlbedoTables tables;
  const ShadingContext context =
      make_context({}, no_textures, settings, lighting, kernels<FrameKernels>(isa), tables, isa);

  const auto batch = std::make_unique<Batch>();
  batch->count = kBatchSize;
  for (int i = 0; i < kBatchSize; ++i) {
    store(batch->point.normal, i, Float3{to_float(i) / kBatchSize, 0, 1});
    store(batch->point.view, i, Float3{0, 0, 1});
    store(batch->point.side, i, 1.0F);
  }
  kernels<FrameKernels>(isa).light_points(*batch, context, nullptr);
  while (state.KeepRunning()) context.shader.reflect(*batch, context, nullptr);
  state.SetItemsProcessed(state.iterations() * kBatchSize);
}

template <class Work>
void add_preparation(const std::string& name, Work work) {
  const auto run = [work](benchmark::State& state) {
    with_threads(1, [&] {
      while (state.KeepRunning()) benchmark::DoNotOptimize(work());
    });
  };
  benchmark::RegisterBenchmark(("prepare/" + name).c_str(), run)->Unit(benchmark::kMillisecond);
}

void add_benchmarks(Renderer& showcase) {
  const auto studio = std::make_shared<const FloatImage>(load_environment("studio"));
  for (const Isa isa : supported_isas()) {
    const std::string on = "/" + std::string(isa_name(isa));
    for (const std::string stage :
         {"geometry", "visibility", "batching", "interpolation", "material", "lighting", "resolve"}) {
      const std::string name = "frame/" + stage;
      benchmark::RegisterBenchmark((name + on).c_str(), frame_stage, &showcase, stage, isa)
          ->UseManualTime()
          ->Iterations(5)
          ->Unit(benchmark::kMillisecond);
    }
    for (const std::string brdf : {"lambert", "oren-nayar", "phong", "blinn-phong", "hybrid", "ggx"}) {
      const std::string name = "shader/" + brdf;
      benchmark::RegisterBenchmark((name + on).c_str(), shader, brdf, isa);
    }
    add_preparation("environment" + on, [=] {
      Environment environment(*studio, isa);
      environment.prefiltered().finish();
      return environment.prefiltered().blocks_made();
    });
    add_preparation("albedo-table" + on, [=] { return AlbedoTables().get(Lobe::microfacet, {}, isa).entries[0]; });
  }
  add_preparation("clusters", [mesh = make_sphere(512, 256)] { return ClusteredMesh(mesh); });
  add_preparation("textures", [&] {
    TextureStore store;
    store.pack(showcase.scene().materials, {});
    store.finish(resolve_isa(Isa::automatic));
    return store.texels_made();
  });
}

}  // namespace
}  // namespace tessera

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  tessera::Renderer showcase(tessera::load_scene("builtin:showcase"));
  tessera::add_benchmarks(showcase);
  benchmark::RunSpecifiedBenchmarks();
}
