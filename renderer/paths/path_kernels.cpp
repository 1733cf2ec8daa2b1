#include <tessera/renderer/paths/baked_light.hpp>

namespace tessera {
inline namespace TESSERA_ISA {
namespace {

template <Lanes F>
void trace_pixels(const TracedScene& scene, const PathStarts& starts, Batch& batch, Recorder* recorder) {
  Spot spots[kBatchSize];
  std::int32_t seeds[kBatchSize];
  for (int i = 0; i < batch.count; ++i) {
    const std::int32_t triangle = scene.first_triangles[starts.object] + max(starts.triangles[i], 0);
    spots[i] = spot_on(scene, triangle, load<float>(batch.point.weights, i), batch.point.side.at[i]);
    spots[i].path = starts.triangles[i] < 0 ? -1 : 0;
    spots[i].weight = {1, 1, 1};
    seeds[i] = mix_bits(starts.pixels[i].x, starts.pixels[i].y);
  }
  const std::uint32_t frames = scene.earlier_frames + static_cast<std::uint32_t>(starts.jitter);
  PathTracer<F>(scene, recorder)
      .trace(batch, *starts.context, spots, seeds, frames * static_cast<std::uint32_t>(scene.rays));
}

template <Lanes F>
void trace_fragments(const Tracer& tracer, const PathStarts& starts, Batch& batch, Recorder* recorder) {
  const auto& scene = static_cast<const TracedScene&>(tracer);
  // The tile still needs these.
  const Reflection<Column> from_lamps = batch.reflected;
  const Vec3<Column> view = batch.point.view;
  if (scene.objects[starts.object].baked_directions > 0) {
    read_baked_light<F>(scene, starts, batch, recorder);
  } else {
    trace_pixels<F>(scene, starts, batch, recorder);
  }
  batch.reflected = from_lamps;
  batch.point.view = view;
}

}  // namespace
}  // namespace TESSERA_ISA

template <>
const PathKernels& kernels_for<PathKernels, Isa::TESSERA_ISA>() {
  static constexpr PathKernels kTable = {trace_fragments<NativeFloat>, bake<NativeFloat>};
  return kTable;
}

}  // namespace tessera
