#include <tessera/shading/brdf/albedo_integral.hpp>
#include <tessera/shading/brdf/classic_brdfs.hpp>
#include <tessera/shading/brdf/cook_torrance.hpp>
#include <tessera/shading/brdf/coupled_brdfs.hpp>
#include <tessera/shading/brdf/table_kernels.hpp>
#include <tessera/shading/light/layers.hpp>
#include <tessera/shading/texture/packing.hpp>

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
    case Lobe::burley: return {Burley::lobe(point, light), 0.0F};
    case Lobe::ashikhmin_shirley:
      return Vec2<F>{1.0F - schlick_rise(light.VoH), schlick_rise(light.VoH)} *
             AshikhminShirley::isotropic_lobe(point, light);
    case Lobe::microfacet: break;
  }
  // Exact Fresnel is not linear in F0, so its rise is taken from glass.
  const F rise = (CookTorrance::fresnel(point, light, terms).x - point.f0.x) / (1.0F - point.f0.x);
  return Vec2<F>{1.0F - rise, rise} * CookTorrance::isotropic_lobe(point, light, terms, point.alpha * 0.5F, NoProbe());
}

template <Lanes F>
TESSERA_STAGE void integrate_albedo(Lobe lobe, const BrdfOptions& terms, int row, AlbedoTable& table) {
  const bool broad = lobe == Lobe::oren_nayar || lobe == Lobe::sheen || lobe == Lobe::burley ||
                     (lobe == Lobe::microfacet && terms.distribution == Distribution::off);
  for (int column = 0; column < AlbedoTable::kColumns; column += kLanes<F>) {
    const ShadingPoint<F> point = albedo_table_point<F>(row, column);
    const Vec2<F> sum = integrate_lobe(point, broad ? F(1.0F) : point.alpha, [&](const Incidence<F>& light) {
      return lobe_parts(lobe, point, light, terms);
    });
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

/// Replaces the first three channels of each texel by `change(those, the fourth)`. All run from 0 to kTexelOne.
template <Lanes F, class Change>
void change_texels(Texel* texels, int count, Change change) {
  struct TwoTexels {
    Texel texels[2];
  };
  static_assert(kTexelGroup % (2 * kLanes<F>) == 0);
  const auto changed = [&](Int<F> first_pair, Int<F> second_pair) {
    const Vec3<F> old = {to_float(first_pair & 0xFFFF), to_float(first_pair >> 16), to_float(second_pair & 0xFFFF)};
    const Vec3<F> value = change(old, to_float(second_pair >> 16));
    return TexelPairs<F>{to_int(value.x + 0.5F) | to_int(value.y + 0.5F) << 16,
                         to_int(value.z + 0.5F) | (second_pair & ~0xFFFF)};
  };
  for (int i = 0; i < count; i += 2 * kLanes<F>) {
    auto* records = reinterpret_cast<TwoTexels*>(texels + i);
    const Vec4<Int<F>> both = load_records<F>(records);
    const TexelPairs<F> left = changed(both.x, both.y);
    const TexelPairs<F> right = changed(both.z, both.w);
    store_records<F>(records, {left.x, left.y, right.x, right.y});
  }
}

template <Lanes F>
TESSERA_STAGE void normalize_texels(Texel* texels, int count) {
  change_texels<F>(texels, count, [](const Vec3<F>& normal, F /*other*/) {
    const Vec3<F> zero = splat<F>(kTexelOne / 2.0F);
    return zero + normalize(normal - zero) * zero.x;
  });
}

template <Lanes F>
TESSERA_STAGE void weight_texels(Texel* texels, int count) {
  change_texels<F>(texels, count, [](const Vec3<F>& color, F alpha) {
    return color * ((alpha * (1.0F / kTexelOne) + kLeastColorWeight) * (1 / (1 + kLeastColorWeight)));
  });
}

}  // namespace
}  // namespace TESSERA_ISA

template <>
const TableKernels& kernels_for<TableKernels, Isa::TESSERA_ISA>() {
  static constexpr TableKernels kTable = {integrate_albedo<NativeFloat>,     integrate_anisotropic_albedos<NativeFloat>,
                                          resample_environment<NativeFloat>, blur_environment<NativeFloat>,
                                          normalize_texels<NativeFloat>,     weight_texels<NativeFloat>};
  return kTable;
}

}  // namespace tessera
