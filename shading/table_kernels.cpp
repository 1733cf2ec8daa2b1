#include <tessera/shading/classic_brdfs.hpp>
#include <tessera/shading/cook_torrance.hpp>
#include <tessera/shading/layers.hpp>
#include <tessera/shading/table_kernels.hpp>

namespace tessera {
inline namespace TESSERA_ISA {
namespace {

/// The lobe's two parts, which the table keeps in x and y.
template <Lanes F>
Vec2<F> lobe_parts(Lobe lobe, const ShadingPoint<F>& point, const Incidence<F>& light, const BrdfOptions& terms) {
  switch (lobe) {
    case Lobe::phong: return {Phong::normalized_lobe(point, light, terms), 0.0F};
    case Lobe::oren_nayar: return {OrenNayar::lobe(point, light), 0.0F};
    case Lobe::sheen: return {sheen_lobe(light.H.z, light.NoL, point.NoV, point.roughness), 0.0F};
    case Lobe::blinn: return Vec2<F>{1.0F, schlick_rise(light.VoH)} * BlinnPhong::normalized_lobe(point, light, terms);
    case Lobe::microfacet: break;
  }
  // Exact Fresnel is not linear in F0, so its rise is taken from glass.
  const F rise = (CookTorrance::fresnel(point, light, terms).x - point.f0.x) / (1.0F - point.f0.x);
  return Vec2<F>{1.0F - rise, rise} * CookTorrance::isotropic_lobe(point, light, terms, point.alpha * 0.5F, NoProbe());
}

/// The midpoint rule over half vectors, spaced as a GGX lobe of width `spread` would draw them. Each azimuth ends
/// exactly where L meets the horizon, so the integrand has no step and few points are enough.
template <Lanes F>
Vec2<F> integrate_lobe(Lobe lobe, const ShadingPoint<F>& point, F spread, const BrdfOptions& terms) {
  constexpr int kAzimuths = 16;
  constexpr int kSlopes = 24;
  Vec2<F> sum = {0.0F, 0.0F};
  for (int a = 0; a < kAzimuths; ++a) {
    const float azimuth = (to_float(a) + 0.5F) * (kPi / kAzimuths);
    const Float2 heading = {cos(azimuth), sin(azimuth)};
    const F lean = point.V.x * heading.x;
    const F steepest = (lean + sqrt(square(lean) + square(point.NoV))) / point.NoV;
    const F share_above = square(steepest) / (square(steepest) + square(spread));
    const F share_below = square(spread) / (square(steepest) + square(spread));
    for (int s = 0; s < kSlopes; ++s) {
      const float x = (to_float(s) + 0.5F) / kSlopes;  // Squared below, which crowds the points into the tail.
      const F slope = spread * sqrt(share_above * (1 - x * x) / (share_below + share_above * (x * x)));
      const Vec3<F> H = normalize(Vec3<F>{slope * heading.x, slope * heading.y, 1.0F});
      const Vec3<F> L = reflect(point.V, H);
      const Incidence<F> light = {L, H, saturate(L.z), saturate(dot(point.V, H))};
      const F solid_angle = share_above * (2 * x / (kSlopes * kAzimuths)) * 4.0F * light.VoH /
                            (ggx_distribution(point.N, H, spread) * H.z);
      sum = sum + lobe_parts(lobe, point, light, terms) * (light.NoL * solid_angle);
    }
  }
  return sum;
}

template <Lanes F>
TESSERA_STAGE void integrate_albedo(Lobe lobe, const BrdfOptions& terms, int row, AlbedoTable& table) {
  const bool broad = lobe == Lobe::oren_nayar || lobe == Lobe::sheen ||
                     (lobe == Lobe::microfacet && terms.distribution == Distribution::off);
  for (int column = 0; column < AlbedoTable::kColumns; column += kLanes<F>) {
    ShadingPoint<F> point{};
    point.N = {0.0F, 0.0F, 1.0F};
    point.NoV = clamp(square(to_float(lane_numbers<F>() + column) / float{AlbedoTable::kColumns - 1}), kLeastNoV, 1.0F);
    point.V = {sqrt(1.0F - square(point.NoV)), 0.0F, point.NoV};
    point.roughness = to_float(row) / (AlbedoTable::kRows - 1);
    point.alpha = alpha_of(point.roughness);
    point.f0 = splat<F>(f0_of_ior(1.5F));
    point.f90 = 1.0F;
    const Vec2<F> sum = integrate_lobe(lobe, point, broad ? F(1.0F) : point.alpha, terms);
    store_records<F>(table.entries + row * (AlbedoTable::kColumns + 1) + column,
                     {to_bits(sum.x), to_bits(sum.y), 0, 0});
  }
}

/// Fills a block with `texel(direction_at)`, where `direction_at(x, y)` is the direction of a place within the texel.
template <Lanes F, class Function>
void fill_block(OctahedralBlock& block, Function texel) {
  static_assert(OctahedralBlock::kSide == 8);
  for (int i = 0; i < OctahedralBlock::kSide * OctahedralBlock::kSide; i += kLanes<F>) {
    const Int<F> index = lane_numbers<F>() + i;
    const Vec2<F> corner = {to_float((index & 7) + block.x), to_float((index >> 3) + block.y)};
    const Vec3<F> color = texel([&](float x, float y) {
      return octahedral_direction((corner + Vec2<F>{x, y}) * (1 / to_float(block.map_size)));
    });
    store_records<F>(block.texels + i, {to_bits(color.x), to_bits(color.y), to_bits(color.z), to_bits(1.0F)});
  }
}

template <Lanes F>
TESSERA_STAGE void resample_environment(const FloatChain& equirectangular, OctahedralBlock& block) {
  fill_block<F>(block, [&](auto direction_at) {
    Vec3<F> sum = splat<F>(0.0F);
    for (int i = 0; i < 4; ++i) {
      const Vec3<F> direction = direction_at(0.25F + 0.5F * to_float(i % 2), 0.25F + 0.5F * to_float(i / 2));
      sum = sum + xyz(sample_one_level(equirectangular, 0, equirectangular_uv(direction)));
    }
    return sum * 0.25F;
  });
}

/// The mean of the environment, weighted by D * N.L for an eye that looks along N (Karis 2013).
template <Lanes F>
TESSERA_STAGE void blur_environment(const LightPatch* patches, int count, float alpha, OctahedralBlock& block) {
  fill_block<F>(block, [&](auto direction_at) {
    const Vec3<F> N = direction_at(0.5F, 0.5F);
    Vec4<F> sum = {0.0F, 0.0F, 0.0F, 0.0F};
    for (const LightPatch* patch = patches; patch != patches + count; ++patch) {
      // The chord from N to L is twice the sine of the angle from N to H.
      const F chord_squared = length_squared(N - broadcast<F>(patch->direction));
      const F spread = alpha * alpha + chord_squared * (0.25F * (1 - alpha * alpha));
      const F weight = max(1.0F - 0.5F * chord_squared, 0.0F) * square(alpha * alpha / spread);
      sum = sum + with_w(broadcast<F>(patch->power), patch->solid_angle) * weight;
    }
    return each(xyz(sum), [&](F channel) { return channel / sum.w; });
  });
}

}  // namespace
}  // namespace TESSERA_ISA

template <>
const TableKernels& kernels_for<TableKernels, Isa::TESSERA_ISA>() {
  static constexpr TableKernels kTable = {integrate_albedo<NativeFloat>, resample_environment<NativeFloat>,
                                          blur_environment<NativeFloat>};
  return kTable;
}

}  // namespace tessera
