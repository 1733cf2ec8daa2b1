#include <algorithm>

#include <tessera/core/exact_double.hpp>
#include <tessera/renderer/prepare/contexts.hpp>
#include <tessera/shading/microfacet.hpp>

namespace tessera {
namespace {

bool has_custom_brdf(const CustomShader* shader) {
  return shader != nullptr && shader->scalar->shader.reflect != nullptr;
}

/// A blended material casts a shadow where it is more opaque than not.
constexpr float kCutOutShadowCutoff = 0.5F;

/// A user's BRDF is given the surface that GGX would be.
Brdf choose_brdf(const Material& material, const Settings& settings, const CustomShader* custom) {
  if (material.workflow == Workflow::unlit || settings.brdf == Brdf::unlit) return Brdf::unlit;
  if (has_custom_brdf(custom)) return Brdf::ggx;
  if (settings.brdf != Brdf::automatic) return settings.brdf;
  return material.workflow == Workflow::classic ? Brdf::blinn_phong : Brdf::ggx;
}

void drop_map(MaterialConstants& constants, Map map) { constants.maps &= ~(1U << static_cast<int>(map)); }

Float3 absorption_of(const Material& material) {
  if (material.attenuation_distance <= 0) return {0, 0, 0};
  return each(material.attenuation_color, [&](float surviving) {
    return static_cast<float>(std::min(-exact::log2(std::max(surviving, 1e-9F)) / material.attenuation_distance, 1e30));
  });
}

MaterialConstants constants_of(const Material& material, const MaterialTextures& textures, const Settings& settings) {
  const bool has_relief = textures.height && settings.surface.relief != Relief::off;
  return {.workflow = material.workflow,
          .base_color = in_lighting_space(material.base_color, settings),
          .alpha = material.alpha,
          .alpha_cutoff = material.alpha_mode == AlphaMode::blend ? kCutOutShadowCutoff : material.alpha_cutoff,
          .metallic = material.workflow == Workflow::metallic_roughness ? material.metallic : 0,
          .roughness = material.roughness,
          .glossiness = material.glossiness,
          .ior = material.ior,
          .specular = material.specular,
          .dielectric_f0 = material.workflow == Workflow::specular_glossiness
                               ? material.specular_color
                               : material.specular_color * f0_of_ior(material.ior),
          .anisotropy = material.anisotropy,
          .anisotropy_direction = {static_cast<float>(exact::cos(exact::radians(material.anisotropy_rotation))),
                                   static_cast<float>(exact::sin(exact::radians(material.anisotropy_rotation)))},
          .emissive = in_lighting_space(material.emissive, settings),
          .normal_scale = material.normal_scale,
          .occlusion_strength = material.occlusion_strength,
          .height_scale = material.height_scale,
          .clearcoat = material.clearcoat,
          .clearcoat_roughness = material.clearcoat_roughness,
          .clearcoat_normal_scale = material.clearcoat_normal_scale,
          .sheen_color = material.sheen_color,
          .sheen_roughness = material.sheen_roughness,
          .transmission = material.transmission,
          .thickness = material.thickness,
          .absorption = absorption_of(material),
          .dispersion = material.thickness > 0 ? std::max(material.ior - 1, 0.0F) * 0.025F * material.dispersion : 0,
          .iridescence = material.iridescence,
          .film_ior = material.iridescence_ior,
          .film_thickness = {material.has(Map::iridescence_thickness) ? material.iridescence_least_thickness
                                                                      : material.iridescence_thickness,
                             material.iridescence_thickness},
          .diffuse_transmission = material.diffuse_transmission,
          .diffuse_transmission_color = in_lighting_space(material.diffuse_transmission_color, settings),
          .has_sheen = max_component(material.sheen_color) > 0,
          .color_is_weighted = textures.color_is_weighted,
          .maps = textures.maps,

          .groups = textures.groups.data(),
          .group_count = static_cast<int>(textures.groups.size()),
          .alpha_group = textures.alpha_group < 0 ? nullptr : &textures.groups[textures.alpha_group],
          .height_group = has_relief ? &*textures.height : nullptr};
}

/// The kernels know only roughness and F0, so an exponent and a specular colour are put in those terms.
void adapt_to_brdf(ShadingContext& context, const Material& material, const Settings& settings) {
  MaterialConstants& constants = context.material;
  const bool is_glossy = context.brdf == Brdf::phong || context.brdf == Brdf::blinn_phong;
  const bool is_classic = material.workflow == Workflow::classic;
  if (is_classic || (is_glossy && settings.material.shininess)) {
    const float blinn_exponent = context.brdf == Brdf::phong ? 4 * material.shininess : material.shininess;
    constants.roughness = roughness_of_shininess(blinn_exponent);
    constants.glossiness = 1 - constants.roughness;
    drop_map(constants, Map::roughness);
    drop_map(constants, Map::glossiness);
  }
  if (is_glossy) {
    constants.metallic = 0;
    if (is_classic || settings.material.specular_color || !context.terms.normalize_lobe) {
      constants.dielectric_f0 = material.specular_color;
    }
  }
  if (is_classic && !settings.material.specular_color && (!is_glossy || context.terms.normalize_lobe)) {
    // Exporters write Ks for a bare lobe. A normalised one reflects all of it, so it gets only what Kd leaves.
    const float left_over = std::max(1 - max_component(material.base_color), f0_of_ior(material.ior));
    const float brightest = max_component(material.specular_color);
    constants.dielectric_f0 = material.specular_color * (brightest > left_over ? left_over / brightest : 1);
  }
  if (context.brdf != Brdf::ggx) {
    if (context.brdf != Brdf::ashikhmin_shirley) constants.anisotropy = 0;
    constants.clearcoat = 0;
    constants.has_sheen = false;
  }
}

/// The later stages take what a surface function paints for maps, with factors of 1.
void make_room_for_paint(ShadingContext& context) {
  MaterialConstants& constants = context.material;
  context.unpainted = constants;
  for (const Map map : {Map::metallic, Map::roughness, Map::occlusion, Map::emissive}) {
    constants.maps |= 1U << static_cast<int>(map);
  }
  constants.metallic = constants.roughness = constants.occlusion_strength = 1;
  constants.emissive = {1, 1, 1};
  if (constants.workflow == Workflow::specular_glossiness) constants.workflow = Workflow::metallic_roughness;
}

Shader choose_shader(Brdf brdf, const CustomShader* custom, const FrameKernels& kernels) {
  Shader shader = kernels.shader(brdf);
  if (custom == nullptr) return shader;
  const Shader& own = (custom->*kernels.custom_code)->shader;
  shader.paint = own.paint;
  return has_custom_brdf(custom) ? own : shader;
}

std::optional<Lobe> tabulated_lobe(Brdf brdf) {
  switch (brdf) {
    case Brdf::oren_nayar: return Lobe::oren_nayar;
    case Brdf::phong: return Lobe::phong;
    case Brdf::blinn_phong:
    case Brdf::hybrid: return Lobe::blinn;
    case Brdf::ggx: return Lobe::microfacet;
    case Brdf::burley: return Lobe::burley;
    case Brdf::ashikhmin_shirley: return Lobe::ashikhmin_shirley;
    default: return std::nullopt;
  }
}

}  // namespace

Float3 in_lighting_space(const Float3& linear, const Settings& settings) {
  if (settings.display.lighting_space == ColorSpace::linear) return linear;
  return each(linear, [](float channel) { return static_cast<float>(exact::linear_to_srgb(channel)); });
}

ShadingContext make_context(const Material& material, const MaterialTextures& textures, const Settings& settings,
                            const Lighting& lighting, const FrameKernels& kernels, AlbedoTables& tables, Isa isa,
                            int shader_entry) {
  const auto [custom, parameters] = ShaderChoice(settings, shader_entry);
  ShadingContext context = {.material = constants_of(material, textures, settings),
                            .surface = settings.surface,
                            .terms = settings.terms,
                            .brdf = choose_brdf(material, settings, custom),
                            .lighting = &lighting,
                            .shader_parameters = parameters->data(),
                            .heights = textures.height ? &*textures.height : nullptr,
                            .time = static_cast<float>(settings.pose.time.value_or(0))};
  context.shader = choose_shader(context.brdf, custom, kernels);
  adapt_to_brdf(context, material, settings);
  if (context.shader.paint != nullptr) make_room_for_paint(context);

  // Making up the energy of a lobe that lacks a term would hide what the term does.
  BrdfOptions& terms = context.terms;
  terms.multiscatter = terms.multiscatter && context.brdf == Brdf::ggx && !has_custom_brdf(custom) &&
                       terms.denominator && terms.distribution != Distribution::off && terms.masking != Masking::off;
  const bool has_rays = settings.tracing.indirect != Indirect::unshadowed;
  terms.anisotropic_multiscatter =
      (terms.anisotropic_multiscatter || has_rays) && terms.multiscatter && context.material.anisotropy > 0;
  if (context.surface.relief == Relief::displacement) context.surface.relief = Relief::bump;  // The mesh has the rest.
  context.has_usual_terms =
      context.material.anisotropy == 0 && terms == BrdfOptions{.multiscatter = terms.multiscatter};
  const bool needs_albedo = terms.multiscatter || lighting.environment != nullptr || lighting.has_hemisphere ||
                            material.has(Map::lightmap) || material.transmission > 0 ||
                            material.diffuse_transmission > 0 || has_rays;
  const std::optional<Lobe> lobe = tabulated_lobe(context.brdf);
  if (!needs_albedo) context.shader.prepare = nullptr;
  if (needs_albedo && lobe) {
    const auto fastest = tessera::kernels<FrameKernels>(isa).custom_code;
    context.albedo_table =
        has_custom_brdf(custom) ? &tables.get(*(custom->*fastest), *parameters) : &tables.get(*lobe, terms, isa);
  }
  if (context.material.clearcoat > 0) context.coat_table = &tables.get(Lobe::microfacet, {}, isa);
  if (context.material.has_sheen) context.sheen_table = &tables.get(Lobe::sheen, {}, isa);
  if (terms.anisotropic_multiscatter) context.anisotropic_table = &tables.anisotropic(isa);
  if (context.material.iridescence > 0) context.fringe_table = &tables.fringes();
  return context;
}

}  // namespace tessera
