// Each classic mistake shows its textbook symptom, and the default does not.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/scene/builtin/shapes.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

constexpr double kPi = std::numbers::pi;

/// A Spot keeps this setting at its default, as a renderer would in which it was broken.
std::string ignored_setting;

/// Looks at the origin from +Z through one tiny pixel, with a sun behind the eye and nothing that blurs a number.
class Spot {
 public:
  explicit Spot(Scene scene = scene_of(wall()), const std::string& flags = "")
      : renderer_(std::move(scene)),
        base_(with_flags(flags, with_flags("size=1x1 samples=1 projection=orthographic eye=0,0,5 target=0,0,0 "
                                           "fov=0.01 sun=0,0,1 shadows=off specular-aa=off multiscatter=off "
                                           "tonemap=none dither=off"))) {}

  /// The first value of this name in the pixel's story.
  glm::dvec3 vector(const std::string& name, const std::string& flags = "") {
    for (const Stage& stage : renderer_.explain(settings(flags), 0, 0).stages) {
      for (NamedValue value : stage.values) {
        if (value.name != name) continue;
        value.numbers.resize(3);
        return {value.numbers[0], value.numbers[1], value.numbers[2]};
      }
    }
    ADD_FAILURE() << "no value named " << name;
    return {};
  }

  double number(const std::string& name, const std::string& flags = "") { return vector(name, flags).x; }
  Picture picture(const std::string& flags = "") { return renderer_.render(settings(flags)); }
  double radiance(const std::string& flags = "") { return picture(flags).linear.at(0, 0).x; }
  int byte(const std::string& flags = "") { return picture(flags).bytes.at(0, 0).x; }

 private:
  Settings settings(const std::string& flags) const {
    Settings result = with_flags(flags, base_);
    if (!ignored_setting.empty()) set_setting(result, ignored_setting, find_setting(ignored_setting).default_value);
    return result;
  }

  Renderer renderer_;
  Settings base_;
};

double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) * 180 / kPi;
}

/// A flag that puts the eye or the sun where its cosine to +Z is as given.
std::string at_cosine(const std::string& name, double cosine, double side = 1) {
  return fmt::format(" {}={},0,{} ", name, 5 * side * std::sqrt(1 - cosine * cosine), 5 * cosine);
}

TextureMap plain_map(const glm::dvec3& value) {
  return painted_map(2, [&](double, double) { return value; });
}

constexpr const char* kFurnace = "sun=auto hemisphere=1,1,1:1,1,1 metallic=1 roughness=0.5";

void affine_interpolation_ignores_depth() {
  // Halfway up the screen between depths 1 and 3 is a quarter of the way along the surface.
  Mesh ramp = wall();
  ramp.positions = {{-1, -1, 4}, {1, -1, 4}, {3, 3, 2}, {-3, 3, 2}};
  Spot spot(scene_of(ramp, wearing(Map::base_color, plain_map({1, 1, 1}))), "projection=perspective fov=90");
  EXPECT_NEAR(1 - spot.vector("uv").y, 0.25, 1e-5);
  EXPECT_NEAR(1 - spot.vector("uv", "interpolation=affine").y, 0.5, 1e-5);
}

void only_angle_weights_ignore_the_triangulation() {
  // A cube's corner, touched by two triangles of one face and one of each other.
  const Mesh corner = {.indices = {0, 1, 4, 0, 4, 2, 0, 2, 3, 0, 3, 1},
                       .positions = {{0, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {-1, -1, 0}}};
  Spot spot(scene_of(corner), "eye=3,3,3 crease-angle=180");
  EXPECT_NEAR(degrees_between(spot.vector("normal"), {1, 1, 1}), 0, 0.01);
  EXPECT_NEAR(degrees_between(spot.vector("normal", "normal-weighting=area"), {1, 1, 1}), 19.4712, 0.01);
  EXPECT_NEAR(degrees_between(spot.vector("normal", "normal-weighting=uniform"), {1, 1, 1}), 19.4712, 0.01);
}

void unwelded_normals_jump_by_a_segment_at_the_seam() {
  Spot spot(scene_of(make_sphere(8, 4)), "normals=smooth");
  const auto jump = [&](const std::string& flags) {
    return degrees_between(spot.vector("normal", flags + " eye=1e-4,0,-5 target=1e-4,0,0"),
                           spot.vector("normal", flags + " eye=-1e-4,0,-5 target=-1e-4,0,0"));
  };
  EXPECT_NEAR(jump(""), 0, 0.05);
  EXPECT_NEAR(jump("weld=off"), 45, 0.05);
}

Scene scaled_in_x(double scale) {
  Mesh mesh = wall();
  mesh.normals.assign(4, to_float3(glm::normalize(glm::dvec3(1, 1, 0))));
  Scene scene = scene_of(mesh);
  scene.nodes[0].transform[0][0] = scale;
  return scene;
}

void the_model_matrix_tilts_normals_under_uneven_scale() {
  Spot spot(scaled_in_x(2));
  EXPECT_NEAR(degrees_between(spot.vector("normal"), {1, 2, 0}), 0, 1e-3);
  EXPECT_NEAR(degrees_between(spot.vector("normal", "normal-matrix=cofactor"), {1, 2, 0}), 0, 1e-3);
  EXPECT_NEAR(degrees_between(spot.vector("normal", "normal-matrix=model"), {1, 2, 0}), 36.8699, 1e-3);
}

void the_cofactor_matrix_turns_mirrored_normals_inward() {
  Spot spot(scaled_in_x(-1));
  EXPECT_NEAR(degrees_between(spot.vector("normal"), {-1, 1, 0}), 0, 1e-3);
  EXPECT_NEAR(degrees_between(spot.vector("normal", "normal-matrix=cofactor"), {-1, 1, 0}), 180, 1e-3);
}

void short_normals_darken_faces_and_kill_highlights() {
  for (const auto& [apart, length, power] :
       {std::tuple{30.0, 0.965926, 0.329762}, {60.0, 0.866025, 0.0100226}, {90.0, 0.707107, 1.52588e-5}}) {
    Mesh mesh = wall();
    mesh.normals[0] = mesh.normals[3] = to_float3(direction_at(-apart / 2));
    mesh.normals[1] = mesh.normals[2] = to_float3(direction_at(apart / 2));
    Spot spot(scene_of(mesh), "brdf=blinn-phong shininess=32");
    EXPECT_NEAR(spot.number("normal-length"), length, 1e-5);
    EXPECT_NEAR(spot.radiance("view=normal-length"), length, 1e-5);
    EXPECT_NEAR(spot.radiance("brdf=lambert"), 1, 1e-5);
    EXPECT_NEAR(spot.radiance("brdf=lambert renormalize=off"), length, 1e-5);
    EXPECT_NEAR(spot.number("lobe", "renormalize=off") / spot.number("lobe"), power, power * 1e-3);
  }
}

/// Tilts the normal 45 degrees up the picture.
Material sloping_up() { return wearing(Map::normal, plain_map(0.5 + 0.5 * glm::normalize(glm::dvec3(0, 1, 1)))); }

void flipped_green_turns_a_slope_from_the_light() {
  Spot spot(scene_of(wall(), sloping_up()), "brdf=lambert sun=0,1,1");
  EXPECT_NEAR(spot.radiance(), 1, 0.01);
  EXPECT_NEAR(spot.radiance("normal-green=down"), 0, 0.01);
}

void a_lost_tangent_sign_inverts_relief_on_mirrored_uvs_alone() {
  Mesh mirrored = wall();
  for (Float2& uv : mirrored.uv_sets[0]) uv.x = 1 - uv.x;
  Spot spot(scene_of(mirrored, sloping_up()));
  EXPECT_NEAR(spot.vector("normal").y, 0.7071, 0.005);
  EXPECT_NEAR(spot.vector("normal", "tangent-sign=off").y, -0.7071, 0.005);
  EXPECT_NEAR(Spot(scene_of(wall(), sloping_up())).vector("normal", "tangent-sign=off").y, 0.7071, 0.005);
}

void a_flat_normal_map_read_as_srgb_tilts() {
  Spot spot(scene_of(wall(), wearing(Map::normal, plain_map({128 / 255.0, 128 / 255.0, 1}))));
  EXPECT_NEAR(degrees_between(spot.vector("normal"), {0, 0, 1}), 0.317755, 1e-3);
  EXPECT_NEAR(degrees_between(spot.vector("normal", "data-maps=srgb"), {0, 0, 1}), 38.7877, 5e-3);
}

void roughness_read_as_srgb_is_too_glossy() {
  const TextureImage half = {.width = 1, .height = 1, .channels = 1, .samples16 = {32768}};
  Spot spot(scene_of(wall(), wearing(Map::roughness, {std::make_shared<const TextureImage>(half)}, {.roughness = 1})));
  EXPECT_NEAR(spot.number("roughness"), 0.5, 1e-4);
  EXPECT_NEAR(spot.number("roughness", "data-maps=srgb"), 0.214041, 1e-4);
}

void bc1_leaves_a_block_four_normals() {
  const TextureMap dome =
      painted_map(4, [](double u, double v) { return 0.5 + 0.5 * glm::normalize(glm::dvec3(u - 0.5, 0.5 - v, 1)); });
  Spot spot(scene_of(wall(), wearing(Map::normal, dome)), "size=4x4 eye=0,0,1 fov=90 filter=nearest view=map-normal");
  const auto different_normals = [&](const std::string& flags) {
    std::set<std::pair<float, float>> normals;
    for (const Float4& pixel : spot.picture(flags).linear.pixels) normals.emplace(pixel.x, pixel.y);
    return normals.size();
  };
  EXPECT_EQ(different_normals(""), 16U);
  EXPECT_LE(different_normals("normal-compression=bc1"), 4U);
  EXPECT_GE(different_normals("normal-compression=bc5"), 16U);
}

void roughness_is_squared_once() {
  // D peaks at 1 / (pi alpha^2).
  Spot spot;
  EXPECT_NEAR(spot.number("distribution", "roughness=0.5"), 5.09296, 1e-4);
  EXPECT_NEAR(spot.number("distribution", "roughness=0.5 roughness-remap=none"), 4 / kPi, 1e-4);
  EXPECT_NEAR(spot.number("distribution", "roughness=0.5 roughness-remap=squared-twice"), 256 / kPi, 1e-3);
}

void a_metal_that_keeps_its_diffuse_is_lit_away_from_its_highlight() {
  Spot spot(scene_of(wall()), "metallic=1 base-color=0.5 roughness=0.1" + at_cosine("sun", 0.5));
  EXPECT_LT(spot.radiance(), 0.001);
  // Colour times 1 - F times N.L.
  EXPECT_NEAR(spot.radiance("metal-diffuse=on"), 0.5 * 0.5 * 0.5, 0.001);
}

void encoded_f0_makes_gold_pale() {
  Spot spot;
  EXPECT_NEAR(spot.vector("fresnel", "metal=gold").z, 0.336, 1e-5);
  EXPECT_NEAR(spot.vector("fresnel", "metal=gold f0-space=srgb").z, 1.055 * std::pow(0.336, 1 / 2.4) - 0.055, 1e-3);
}

void occlusion_belongs_on_indirect_light_alone() {
  Spot spot(scene_of(wall(), wearing(Map::occlusion, plain_map({0.2, 0.2, 0.2}))), "brdf=lambert ambient=0.5");
  EXPECT_NEAR(spot.radiance(), 1 + 0.5 * 0.2, 1e-4);
  EXPECT_NEAR(spot.radiance("occlude-direct=on"), (1 + 0.5) * 0.2, 1e-4);
}

void without_masking_the_rim_glows() {
  Spot spot(scene_of(wall()), kFurnace + at_cosine("eye", 0.1));
  EXPECT_NEAR(spot.radiance(), 0.891622, 0.005);
  EXPECT_NEAR(spot.radiance("masking=separable"), 0.854296, 0.005);
  EXPECT_NEAR(spot.radiance("masking=off"), 1.78373, 0.02);
}

void without_the_denominator_the_centre_is_bright_and_the_rim_dark() {
  Spot spot(scene_of(wall()), kFurnace);
  EXPECT_NEAR(spot.radiance(), 0.915812, 0.005);
  EXPECT_NEAR(spot.radiance("denominator=off"), 3.02024, 0.02);
  EXPECT_NEAR(spot.radiance("denominator=off" + at_cosine("eye", 0.1)), 0.186357, 0.005);
}

void constant_fresnel_dulls_edges() {
  const double cosine = direction_at(80).z;
  Spot spot(scene_of(wall()), at_cosine("eye", cosine) + at_cosine("sun", cosine, -1));
  EXPECT_NEAR(spot.number("fresnel"), 0.40991, 1e-4);
  EXPECT_NEAR(spot.number("fresnel", "fresnel=exact"), 0.387704, 1e-4);
  EXPECT_NEAR(spot.number("fresnel", "fresnel=off"), 0.04, 1e-6);
}

void fresnel_from_the_normal_lights_the_outline_and_breaks_reciprocity() {
  const double cosine = direction_at(80).z;
  Spot spot;
  const std::string outline = at_cosine("eye", cosine) + at_cosine("sun", cosine);
  EXPECT_NEAR(spot.number("fresnel", outline), 0.04, 1e-5);
  EXPECT_NEAR(spot.number("fresnel", outline + "fresnel-angle=normal"), 0.40991, 1e-4);

  const auto swapped_ratio = [&](const std::string& flags) {
    return spot.number("specular", flags + at_cosine("eye", cosine)) /
           (spot.number("specular", flags + at_cosine("sun", cosine)) / cosine);
  };
  EXPECT_NEAR(swapped_ratio(""), 1, 1e-4);
  EXPECT_NEAR(swapped_ratio("fresnel-angle=normal"), 0.40991 / 0.04, 0.01);
}

void a_bare_lobe_keeps_its_peak_and_loses_energy() {
  const std::string lobe = "brdf=blinn-phong base-color=0 specular-color=1";
  Spot spot(scene_of(wall()), lobe);
  for (const auto& [shininess, bare, normalized] : {std::tuple{8, 0.5375, 0.671875}, {128, 0.0596737, 0.969697}}) {
    const std::string flags = fmt::format(" shininess={}", shininess);
    EXPECT_NEAR(spot.radiance(flags), (shininess + 2) / 8.0, 1e-3);
    EXPECT_NEAR(spot.radiance(flags + " normalize-lobe=off"), 1, 1e-4);
    BrdfProbe probe({}, with_flags(flags, with_flags(lobe)));
    EXPECT_NEAR(probe.energy({0, 0, 1}).specular.x, normalized, 1e-3);
    probe.set({}, with_flags(flags + " normalize-lobe=off", with_flags(lobe)));
    EXPECT_NEAR(probe.energy({0, 0, 1}).specular.x, bare, 1e-3);
  }
}

void an_unclamped_back_light_subtracts() {
  Spot spot(scene_of(wall()), "brdf=lambert sun=0,0,1" + at_cosine("sun", -0.25));
  EXPECT_NEAR(spot.radiance(), 1, 1e-5);
  EXPECT_NEAR(spot.radiance("clamp-cosine=off"), 0.75, 1e-5);
}

constexpr const char* kBarePhong = "brdf=phong shininess=2 normalize-lobe=off base-color=0 specular-color=1";

void an_unclamped_base_gives_a_false_highlight() {
  // With the light at the eye, 60 degrees from the normal, R.V is -1/2.
  Spot spot(scene_of(wall()), kBarePhong + at_cosine("eye", 0.5) + at_cosine("sun", 0.5));
  EXPECT_NEAR(spot.radiance(), 0, 1e-6);
  EXPECT_NEAR(spot.radiance("clamp-lobe=off"), 0.25 * 0.5, 1e-4);
}

void an_unchecked_highlight_leaks_onto_the_dark_side() {
  // The light is 30 degrees below the horizon, and R is 60 degrees from V.
  Spot spot(scene_of(wall()), kBarePhong + at_cosine("eye", 0.5) + at_cosine("sun", -0.5, -1));
  EXPECT_EQ(spot.radiance(), 0);
  EXPECT_NEAR(spot.radiance("clamp-backlight=off"), 0.25, 1e-4);
}

void mixed_units_are_off_by_pi() {
  Spot spot;
  EXPECT_NEAR(spot.number("specular") / spot.number("specular", "lost-pi=specular"), kPi, 1e-4);
  EXPECT_EQ(spot.number("diffuse"), spot.number("diffuse", "lost-pi=specular"));
  const std::string white = "brdf=lambert sun=auto env=white";
  EXPECT_NEAR(spot.radiance(white), 1, 1e-3);
  EXPECT_NEAR(spot.radiance(white + " lost-pi=environment"), kPi, 3e-3);
}

void tone_mapping_after_encoding_distorts_every_tone() {
  Spot spot(scene_of(wall()), "brdf=lambert tonemap=reinhard");
  EXPECT_EQ(spot.byte("exposure=0.18"), 109);                              // The encoding of 0.152542.
  EXPECT_EQ(spot.byte("exposure=0.18 tonemap-order=after-encoding"), 81);  // 0.461356 / 1.461356.
}

void lighting_in_srgb_sinks_midtones_and_brightens_sums() {
  Spot spot(scene_of(wall()), "brdf=lambert");
  EXPECT_EQ(spot.byte(at_cosine("sun", 0.25)), 137);  // 0.537099
  EXPECT_EQ(spot.byte(at_cosine("sun", 0.25) + "lighting-space=srgb"), 64);
  // Two lights that each show as 0.5 should show as 0.685836 together.
  EXPECT_EQ(spot.byte(at_cosine("sun", 0.214041) + at_cosine("sun", 0.214041)), 175);
  EXPECT_EQ(spot.byte(at_cosine("sun", 0.5) + at_cosine("sun", 0.5) + "lighting-space=srgb"), 255);
}

/// A setting that can make a mistake, and what expects its symptom.
/// A wall that is white in its middle, before a black background, in the third frame of a quick turn.
double third_frame(const std::string& flags, int x) {
  const TextureMap band = painted(8, 1, [](int u, int /*v*/) { return grey(u == 3 || u == 4 ? 255 : 0); });
  Spot spot(scene_of(wall(), wearing(Map::base_color, band)),
            "size=100x1 fov=0.229 brdf=unlit filter=nearest background=0 taa=on frame=2 frame-orbit=35");
  return spot.picture(flags).linear.at(x, 0).x;
}

void without_reprojection_a_moving_edge_is_smeared() {
  // The band has reached 12, 10 and 4 pixels from the middle.
  EXPECT_NEAR(third_frame("taa-clamp=off", 57), 0, 0.01);
  EXPECT_NEAR(third_frame("taa-clamp=off taa-reprojection=off", 57), 2.0 / 3, 0.01);
}

void without_the_clamp_what_has_gone_leaves_a_ghost() {
  // The wall has reached 50, 41 and 17 pixels from the middle, so the background shows where it was.
  Spot spot(scene_of(wall()), "size=100x1 fov=0.229 brdf=unlit background=0 taa=on frame=2 frame-orbit=35");
  EXPECT_EQ(spot.picture().linear.at(80, 0).x, 0);
  EXPECT_NEAR(spot.picture("taa-clamp=off").linear.at(80, 0).x, 2.0 / 3, 0.01);
}

struct Trap {
  std::string setting;
  void (*expect_symptom)();
};

const Trap kTraps[] = {
    {"interpolation", affine_interpolation_ignores_depth},
    {"normal-weighting", only_angle_weights_ignore_the_triangulation},
    {"weld", unwelded_normals_jump_by_a_segment_at_the_seam},
    {"normal-matrix", the_model_matrix_tilts_normals_under_uneven_scale},
    {"normal-matrix", the_cofactor_matrix_turns_mirrored_normals_inward},
    {"renormalize", short_normals_darken_faces_and_kill_highlights},
    {"normal-green", flipped_green_turns_a_slope_from_the_light},
    {"tangent-sign", a_lost_tangent_sign_inverts_relief_on_mirrored_uvs_alone},
    {"data-maps", a_flat_normal_map_read_as_srgb_tilts},
    {"data-maps", roughness_read_as_srgb_is_too_glossy},
    {"normal-compression", bc1_leaves_a_block_four_normals},
    {"roughness-remap", roughness_is_squared_once},
    {"metal-diffuse", a_metal_that_keeps_its_diffuse_is_lit_away_from_its_highlight},
    {"f0-space", encoded_f0_makes_gold_pale},
    {"occlude-direct", occlusion_belongs_on_indirect_light_alone},
    {"masking", without_masking_the_rim_glows},
    {"denominator", without_the_denominator_the_centre_is_bright_and_the_rim_dark},
    {"fresnel", constant_fresnel_dulls_edges},
    {"fresnel-angle", fresnel_from_the_normal_lights_the_outline_and_breaks_reciprocity},
    {"normalize-lobe", a_bare_lobe_keeps_its_peak_and_loses_energy},
    {"clamp-cosine", an_unclamped_back_light_subtracts},
    {"clamp-lobe", an_unclamped_base_gives_a_false_highlight},
    {"clamp-backlight", an_unchecked_highlight_leaks_onto_the_dark_side},
    {"lost-pi", mixed_units_are_off_by_pi},
    {"tonemap-order", tone_mapping_after_encoding_distorts_every_tone},
    {"taa-reprojection", without_reprojection_a_moving_edge_is_smeared},
    {"taa-clamp", without_the_clamp_what_has_gone_leaves_a_ghost},
    {"lighting-space", lighting_in_srgb_sinks_midtones_and_brightens_sums},
};

TEST(Traps, EachShowsItsSymptom) {
  for (const Trap& trap : kTraps) {
    SCOPED_TRACE(trap.setting);
    trap.expect_symptom();
  }
}

TEST(Traps, EachFailsIfItsSettingDoesNothing) {
  for (const Trap& trap : kTraps) {
    testing::TestPartResultArray failures;
    {
      const testing::ScopedFakeTestPartResultReporter catcher(&failures);
      ignored_setting = trap.setting;
      trap.expect_symptom();
      ignored_setting.clear();
    }
    EXPECT_GT(failures.size(), 0) << trap.setting;
  }
}

TEST(Traps, EveryMistakeHasOne) {
  for (const SettingInfo& setting : settings_table()) {
    EXPECT_EQ(std::ranges::count(kTraps, setting.name, &Trap::setting) > 0, setting.mistake) << setting.name;
  }
}

TEST(Traps, ABareClampBurnsHighlightsFlat) {
  Spot spot(scene_of(wall()), "brdf=lambert");
  EXPECT_EQ(spot.byte("exposure=1.5"), spot.byte("exposure=4"));
  EXPECT_LT(spot.byte("exposure=1.5 tonemap=neutral"), spot.byte("exposure=4 tonemap=neutral"));
}

TEST(BrdfProbe, GivesTheTermsOfTheLobe) {
  BrdfProbe probe({}, with_flags("roughness=0.5 multiscatter=off"));
  const BrdfSample sample = probe.evaluate(direction_at(-45), direction_at(60));
  EXPECT_NEAR(sample.distribution, 3.23071, 1e-4);
  EXPECT_NEAR(sample.fresnel.x, 0.0487999, 1e-6);
  EXPECT_NEAR(sample.radiance.specular.x, 0.105146 * std::sqrt(0.5), 1e-5);
  EXPECT_NEAR(displayed_color({1, 1, 1}, {.tonemap = ToneMap::reinhard}).x, 0.735357, 1e-3);
}

TEST(BrdfProbe, IntegratesTheFurnaceTable) {
  for (const auto& [roughness, cosine, albedo] :
       {std::tuple{0.1F, 0.1, 0.994124}, {0.3F, 0.25, 0.931749}, {0.5F, 0.5, 0.857263}, {1.0F, 1.0, 0.306853}}) {
    const Material metal = {.metallic = 1, .roughness = roughness};
    const glm::dvec3 L(std::sqrt(1 - cosine * cosine), 0, cosine);
    EXPECT_NEAR(BrdfProbe(metal, with_flags("multiscatter=off")).energy(L).specular.x, albedo, 1e-3);
    EXPECT_NEAR(BrdfProbe(metal, {}).energy(L).specular.x, 1, 5e-3);
  }
  EXPECT_NEAR(BrdfProbe({}, with_flags("brdf=lambert base-color=0.5")).energy(direction_at(70)).diffuse.x, 0.5, 1e-3);
}

}  // namespace
}  // namespace tessera::test
