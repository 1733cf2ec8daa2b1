#include <tessera/renderer/passes/blur_kernels.hpp>
#include <tessera/shading/texture/float_lookup.hpp>

namespace tessera {
inline namespace TESSERA_ISA {
namespace {

template <Lanes F>
void resample_texels(const Resampling& job, int first, int y, Float4* row) {
  const F x = to_float(lane_numbers<F>() + first);
  const auto across = [&](float dx) { return saturate((x + dx) / to_float(job.size.x)); };
  const auto down = [&](float dy) { return F(saturate((to_float(y) + dy) / to_float(job.size.y))); };
  const auto pair = [&](F v) {
    return sample_one_level<F>(job.chain, job.from_level, {across(job.low), v}) +
           sample_one_level<F>(job.chain, job.from_level, {across(job.high), v});
  };
  Vec4<F> mean = (pair(down(job.low)) + pair(down(job.high))) * 0.25F;
  if (job.mixes) mean = from_bits<F>(load_records<F>(row + first)) * (1 - job.share) + mean * job.share;
  store_records<F>(row + first, {to_bits(mean.x), to_bits(mean.y), to_bits(mean.z), to_bits(mean.w)});
}

template <Lanes F>
TESSERA_STAGE void resample_row(const Resampling& __restrict job, int y, Float4* row) {
  int x = 0;
  for (; x + kLanes<F> <= job.size.x; x += kLanes<F>) resample_texels<F>(job, x, y, row);
  for (; x < job.size.x; ++x) resample_texels<float>(job, x, y, row);
}

}  // namespace
}  // namespace TESSERA_ISA

template <>
const BlurKernels& kernels_for<BlurKernels, Isa::TESSERA_ISA>() {
  static constexpr BlurKernels kTable = {resample_row<NativeFloat>};
  return kTable;
}

}  // namespace tessera
