#include <initializer_list>
#include <type_traits>
#include <utility>

#include <tessera/core/limits.hpp>
#include <tessera/renderer/settings/setting_fields.hpp>
#include <tessera/shading/metals.hpp>

// A way to the member for both a const and a mutable `Settings`.
#define FIELD(member) ([](auto& settings) -> auto& { return settings.member; })

namespace tessera::detail {
namespace {

using Words = std::initializer_list<const char*>;

// Far beyond any real scene, and small enough that their products stay finite.
constexpr double kMaxDistance = 1e30;
constexpr double kMaxRadiance = 1e9;
constexpr double kMaxDegrees = 1e6;

SettingForm form(SettingType type, const char* syntax, Words words = {}, double min = 0, double max = 0) {
  return {type, syntax, {words.begin(), words.end()}, min, max};
}
SettingForm toggle() { return form(SettingType::toggle, "", {"on", "off"}); }
/// For an enumeration, the words follow the order of its values.
SettingForm choice(Words words) { return form(SettingType::choice, "", words); }
SettingForm integer(int min, int max) { return form(SettingType::integer, "N", {}, min, max); }
SettingForm number(double min, double max) { return form(SettingType::number, "NUMBER", {}, min, max); }
SettingForm color(double max, Words words = {}) { return form(SettingType::color, "R,G,B", words, 0, max); }
SettingForm numbers(const char* syntax, double min, double max) {
  return form(SettingType::numbers, syntax, {}, min, max);
}
SettingForm point() { return numbers("X,Y,Z", -kMaxDistance, kMaxDistance); }
SettingForm name() { return form(SettingType::text, "NAME"); }
SettingForm file(Words words = {}) { return form(SettingType::path, "FILE", words); }
SettingForm metals() {
  SettingForm names = choice({});
  for (const Metal& metal : kMetals) names.choices.emplace_back(metal.name);
  return names;
}

enum class Mark : std::uint8_t { none, everyday, mistake };
constexpr Mark kEveryday = Mark::everyday;
constexpr Mark kMistake = Mark::mistake;

template <class T>
constexpr bool kIsOptional = false;
template <class T>
constexpr bool kIsOptional<std::optional<T>> = true;

/// Adds rows to one group.
class Group {
 public:
  Group(SettingRows& rows, SettingGroup group) : rows_(rows), group_(group) {}

  template <class Way>
  void add(const char* name, Way /*way*/, const SettingForm& form, const char* help, Mark mark = Mark::none) {
    using T = std::remove_reference_t<std::invoke_result_t<Way, Settings&>>;
    const auto write = [](Settings& settings) -> T& { return Way()(settings); };
    const auto read = [](const Settings& settings) -> const T& { return Way()(settings); };
    add_field(name, std::make_unique<Member<T>>(write, read), form, help, mark, kIsOptional<T>);
  }

  void add_lights(const char* name, LightType type, const char* syntax, const char* help, Mark mark = Mark::none) {
    add_field(name, std::make_unique<LightList>(type), form(SettingType::lights, syntax), help, mark, true);
  }

  void add_field(const char* name, std::unique_ptr<const Field> field, const SettingForm& form, const char* help,
                 Mark mark, bool optional) {
    rows_.infos.push_back({name, group_, form, field->get(Settings{}, form), help, optional, mark == Mark::everyday,
                           mark == Mark::mistake});
    rows_.fields.push_back(std::move(field));
  }

 private:
  SettingRows& rows_;
  SettingGroup group_;
};

void add_picture(Group rows) {
  rows.add("preset", FIELD(applied_preset), choice({"none", "product"}),
           "A bundle of defaults, which any other setting overrides. product gives a catalogue picture.", kEveryday);
  rows.add("size", FIELD(size), numbers("WxH", 1, kMaxPictureSide), "The picture's size in pixels.", kEveryday);
  rows.add("region", FIELD(region), numbers("X,Y,W,H", 0, kMaxPictureSide),
           "Draw only this crop of the full picture, with the same pixels.");
  rows.add("samples", FIELD(samples), choice({"1", "4", "8"}), "Coverage samples in a pixel, for smooth edges.",
           kEveryday);
  rows.add("supersample", FIELD(supersample), integer(1, 1024),
           "Average this many jittered frames, which smooths shading as well as edges.");
  rows.add("background", FIELD(background), color(kMaxRadiance, {"backdrop", "env", "transparent", "white"}),
           "What shows behind the scene. white and #rrggbb show exactly as given; R,G,B is light, which is exposed "
           "and tone-mapped.",
           kEveryday);
  rows.add("background-blur", FIELD(background_blur), number(0, 1),
           "Blur an environment background, as a surface of this roughness would.");
  rows.add("view", FIELD(view), name(), "Show a value that explain names, such as normal-length, as a picture.",
           kEveryday);
  rows.add("legend", FIELD(legend), toggle(),
           "Letter a view with its name and scale. Turn it off for a golden picture.");
  rows.add("taa", FIELD(sequence.taa), toggle(),
           "Temporal anti-aliasing: jitter each frame of a sequence, and blend it with those before it.");
  rows.add("taa-reprojection", FIELD(sequence.taa_reprojection), toggle(),
           "Read the earlier frames where each surface then was. off smears whatever moves.", kMistake);
  rows.add("taa-clamp", FIELD(sequence.taa_clamp), toggle(),
           "Hold the earlier frames to the colours around each pixel. off leaves ghosts behind moving things.",
           kMistake);
  rows.add("frame", FIELD(sequence.frame), integer(0, 1'000'000),
           "Draw this frame of a sequence, whose frame 0 the other settings describe.");
  rows.add("frame-orbit", FIELD(sequence.degrees_per_frame), number(-360, 360),
           "The degrees by which the eye swings to the right in each frame.");
  rows.add("frame-time", FIELD(sequence.seconds_per_frame), number(-1000, 1000),
           "The seconds by which the animation goes on in each frame.");
}

void add_camera(Group rows) {
  rows.add("eye", FIELD(camera.eye), point(), "Where the camera stands.", kEveryday);
  rows.add("target", FIELD(camera.target), point(), "The point that it looks at.", kEveryday);
  rows.add("up", FIELD(camera.up), point(), "The direction that points up in the picture.");
  rows.add("fov", FIELD(camera.fov), number(0.001, 179),
           "The vertical field of view in degrees: the scene camera's, or else 45.", kEveryday);
  rows.add("camera", FIELD(camera.camera), name(),
           "One of the scene's cameras, by name or number; the first if none is named. auto frames the whole scene.",
           kEveryday);
  rows.add("orbit", FIELD(camera.orbit), numbers("RIGHT[,UP]", -kMaxDegrees, kMaxDegrees),
           "Swing the eye around the target by these degrees.", kEveryday);
  rows.add("margin", FIELD(camera.margin), number(0, 0.45),
           "Frame the scene's outline, with this share of the picture free at each side. auto leaves room to turn.");
  rows.add("projection", FIELD(camera.projection), choice({"perspective", "orthographic"}),
           "Whether far things look smaller.");
  rows.add("lens-shift", FIELD(camera.lens_shift), numbers("RIGHT[,UP]", -100, 100),
           "Slide the frame off the camera's axis, by these shares of its size. The scene moves the other way.");
  rows.add("pixel-aspect", FIELD(camera.pixel_aspect), number(0.01, 100), "A pixel's width over its height.");
  rows.add("near", FIELD(camera.near_plane), number(0, kMaxDistance),
           "The distance to the near clip plane, which otherwise fits the scene.");
  rows.add("far", FIELD(camera.far_plane), number(0, kMaxDistance),
           "The distance to the far clip plane, which otherwise clips nothing.");
}

void add_geometry(Group rows) {
  rows.add("time", FIELD(pose.time), number(-1e9, 1e9), "Seconds into the animation; without it, the rest pose.",
           kEveryday);
  rows.add("animation", FIELD(pose.animation), name(),
           "Which animation plays, by name or number; otherwise the first. Alone, it shows its start.");
  rows.add("model-up", FIELD(pose.model_up), choice({"y", "z"}),
           "The axis that points up in the file. z stands a model from a CAD tool or a scanner upright.", kEveryday);
  rows.add("ground", FIELD(ground), toggle(), "Put a plane under the scene to catch its shadows.", kEveryday);
  rows.add("shadow-catcher", FIELD(shadow_catcher), toggle(),
           "Put a floor under the scene, of which only a soft shadow shows. ground takes its place.");
  rows.add("line-width", FIELD(line_width), number(0.01, 256), "The width of lines and points, in pixels.");
  rows.add("cull", FIELD(cull), choice({"auto", "back", "off"}),
           "Which faces are skipped. auto skips back faces unless the material is double-sided.");
  rows.add("interpolation", FIELD(interpolation), choice({"perspective", "affine"}),
           "How vertex values cross a triangle. affine ignores depth, and bends textures.", kMistake);
}

void add_normals(Group rows) {
  rows.add("normals", FIELD(pose.mesh.normals), choice({"auto", "flat", "smooth"}),
           "Keep a mesh's own normals, or replace them.");
  rows.add("normal-weighting", FIELD(pose.mesh.normal_weighting), choice({"angle", "area", "uniform"}),
           "Each face's share in a generated normal. Only angle is independent of the triangulation.", kMistake);
  rows.add("weld", FIELD(pose.mesh.weld), toggle(),
           "Vertices at one position share a generated normal. off leaves a stripe along UV seams.", kMistake);
  rows.add("crease-angle", FIELD(pose.mesh.crease_angle), number(0, 180),
           "Generated normals keep a hard edge between faces that differ by more degrees than this.");
  rows.add("normal-matrix", FIELD(normal_matrix), choice({"inverse-transpose", "model", "cofactor"}),
           "What transforms normals. model tilts them under uneven scale; cofactor turns mirrored ones inward.",
           kMistake);
  rows.add("renormalize", FIELD(surface.renormalize), toggle(),
           "Restore the interpolated normal's length. off darkens the middle of faces and kills highlights.", kMistake);
  rows.add("normal-strength", FIELD(surface.normal_strength), number(-100, 100), "Scale the tilt of normal maps.");
  rows.add("normal-green", FIELD(surface.normal_green), choice({"up", "down"}),
           "Where a normal map's green points: up in glTF and OpenGL, down in DirectX. The wrong one makes dents of "
           "bumps.",
           kMistake);
  rows.add("normal-space", FIELD(surface.normal_space), choice({"tangent", "object"}),
           "The space in which normal maps are stored.");
  rows.add("tangent-frame", FIELD(surface.tangent_frame), choice({"mikktspace", "gram-schmidt"}),
           "How a pixel's tangent frame is built. It should match the tool that baked the map.");
  rows.add("tangent-sign", FIELD(surface.tangent_sign), toggle(),
           "Honour the tangent's handedness. off inverts relief where UVs are mirrored.", kMistake);
  rows.add(
      "relief", FIELD(surface.relief),
      choice({"bump", "parallax", "parallax-limited", "parallax-occlusion", "off", "relief-mapping", "displacement"}),
      "What a height map does. relief-mapping also casts shadows, and displacement moves the mesh itself.");
}

void add_material(Group rows) {
  rows.add("variant", FIELD(pose.variant), name(), "One of the model's material variants.");
  rows.add("base-color", FIELD(material.base_color), color(1), "Replace every material's base colour.", kEveryday);
  rows.add("metallic", FIELD(material.metallic), number(0, 1), "Make every material a dielectric (0) or a metal (1).",
           kEveryday);
  rows.add("roughness", FIELD(material.roughness), number(0, 1), "Replace every material's roughness.", kEveryday);
  rows.add("metal", FIELD(material.metal), metals(), "Make every material this measured metal.");
  rows.add("ior", FIELD(material.ior), number(1, 100),
           "Replace the index of refraction, which gives a dielectric's F0.");
  rows.add("anisotropy", FIELD(material.anisotropy), number(0, 1), "Stretch highlights along the tangent.");
  rows.add("shininess", FIELD(material.shininess), number(0, 1e6), "Replace the Phong and Blinn-Phong exponent.");
  rows.add("specular-color", FIELD(material.specular_color), color(100), "Replace every material's specular colour.");
  rows.add("height-scale", FIELD(material.height_scale), number(0, 10),
           "The depth of a height map's black, in units of u and v.");
  rows.add("roughness-remap", FIELD(surface.roughness_remap), choice({"squared", "none", "squared-twice"}),
           "How roughness becomes the distribution's alpha. none is too dull, and squared-twice too glossy.", kMistake);
  rows.add("metal-diffuse", FIELD(surface.metal_diffuse), toggle(),
           "Let metals keep their diffuse colour, so that they look like plastic.", kMistake);
  rows.add("f0-space", FIELD(surface.f0_space), choice({"linear", "srgb"}),
           "srgb takes an encoded number for F0, which makes metals pale.", kMistake);
}

void add_textures(Group rows) {
  rows.add("filter", FIELD(texture.filter), choice({"auto", "nearest", "bilinear", "trilinear", "anisotropic"}),
           "How textures are read. auto follows the file, and is otherwise trilinear.");
  rows.add("mask-coverage", FIELD(surface.mask_coverage), toggle(),
           "Keep distant fences and leaves: an alpha mask too fine to see covers its share of the samples.");
  rows.add("base-color-map", FIELD(material.base_color_map), file(), "Put this sRGB colour map on every material.");
  rows.add("roughness-map", FIELD(material.roughness_map), file(), "Put this roughness map on every material.");
  rows.add("metallic-map", FIELD(material.metallic_map), file(), "Put this metallic map on every material.");
  rows.add("normal-map", FIELD(material.normal_map), file(), "Put this normal map on every material.");
  rows.add("height-map", FIELD(material.height_map), file(), "Put this height map on every material. White is high.");
  rows.add("occlusion-map", FIELD(material.occlusion_map), file(), "Put this ambient occlusion map on every material.");
  rows.add("lightmap", FIELD(material.lightmap), file(),
           "Add this baked light, read with the second UV set if there is one.");
  rows.add("normal-compression", FIELD(texture.normal_compression), choice({"none", "bc1", "bc5", "eac", "astc"}),
           "Pass normal maps through block compression. bc1 makes them blocky.", kMistake);
  rows.add("data-maps", FIELD(texture.data_maps), choice({"linear", "srgb"}),
           "srgb decodes normal, roughness and other data maps as colours: too glossy, and lit from the wrong side.",
           kMistake);
}

void add_lights(Group rows) {
  rows.add("env", FIELD(light.environment), file({"studio", "sky", "white", "none"}),
           "Light from all around: built in, an equirectangular .hdr or .exr, or a folder of six cube faces. Naming "
           "any light replaces the whole default rig, unless default-rig is on.",
           kEveryday);
  rows.add("env-rotation", FIELD(light.environment_rotation), number(-kMaxDegrees, kMaxDegrees),
           "Turn the environment about +Y, in degrees.");
  rows.add("env-intensity", FIELD(light.environment_intensity), number(0, kMaxRadiance),
           "Multiply the environment's radiance.");
  rows.add("env-method", FIELD(terms.environment_method), choice({"split-sum", "reference"}),
           "reference integrates the environment in each pixel, slowly, to show what the split sum gets wrong.");
  rows.add_lights("sun", LightType::directional, "X,Y,Z[,IRRADIANCE]",
                  "A distant light, by the direction towards it. Its irradiance is pi if not given. Any light may end "
                  "in :color=R,G,B and :shadow=off.",
                  kEveryday);
  rows.add_lights("point-light", LightType::point, "X,Y,Z,INTENSITY[,RANGE]",
                  "A light at a point. Its intensity is the irradiance one unit away, and it fades out at its range.");
  rows.add_lights("spot-light", LightType::spot, "X,Y,Z,DX,DY,DZ,INTENSITY[,RANGE]",
                  "A point light that shines along DX,DY,DZ. It fades from 0 to 45 degrees off that axis, or as "
                  ":cone=INNER,OUTER says.");
  rows.add("ambient", FIELD(light.ambient), color(kMaxRadiance),
           "The classic constant term, times base colour and occlusion.", kEveryday);
  rows.add("hemisphere", FIELD(light.hemisphere), numbers("R,G,B:R,G,B", 0, kMaxRadiance),
           "Ambient light that blends from a sky colour above to a ground colour below.");
  rows.add("default-rig", FIELD(light.default_rig), toggle(),
           "The studio and its key light. on keeps them and adds the lights that you name; auto drops them then.");
  rows.add("scene-light-intensity", FIELD(light.scene_light_intensity), number(0, kMaxRadiance),
           "Multiply the lights in a model's file. 0 turns them off, and 0.00146 undoes Blender's 683 lumens a watt.");
  rows.add("shadows", FIELD(light.shadows), toggle(), "Whether lights cast shadows.", kEveryday);
  rows.add("shadow-size", FIELD(light.shadow_size), integer(16, 8192), "The side of a shadow map, in texels.");
  rows.add("shadow-bias", FIELD(light.shadow_bias), number(0, 100),
           "Scales how far a point is lifted off its surface before the shadow test. At 0 surfaces shadow themselves "
           "in stripes (acne), and high values part shadows from their casters.");
  rows.add("indirect", FIELD(tracing.indirect), choice({"unshadowed", "occluded", "traced"}),
           "occluded lets the scene shadow the environment and the ambient light. traced also follows light from "
           "surface to surface.",
           kEveryday);
  rows.add("rays", FIELD(tracing.rays), integer(1, 1 << 20),
           "The paths that start in a pixel. Four times as many halve the noise.");
  rows.add("bounces", FIELD(tracing.bounces), integer(0, 1024),
           "The most further surfaces that a path bounces off or passes through.");
  rows.add("bake", FIELD(tracing.bake), choice({"off", "lightmap", "radiosity"}),
           "Trace the light once, and store it on the triangles. radiosity stores three directions, so that normal "
           "maps show.");
  rows.add("bake-size", FIELD(tracing.bake_size), integer(1, 4096),
           "How many steps of the baked light span the scene.");
  rows.add("occlude-direct", FIELD(terms.occlude_direct), toggle(),
           "Let ambient occlusion dim direct light too, which looks like dirt.", kMistake);
}

void add_shading(Group rows) {
  rows.add("shading", FIELD(shading), choice({"phong", "gouraud", "flat"}),
           "Where light is computed: per pixel, per vertex or per face.", kEveryday);
  rows.add("brdf", FIELD(brdf),
           choice({"auto", "unlit", "lambert", "oren-nayar", "phong", "blinn-phong", "hybrid", "ggx", "burley",
                   "ashikhmin-shirley"}),
           "What is computed. auto follows the material; hybrid is Blinn-Phong with Fresnel and metals.", kEveryday);
  rows.add("distribution", FIELD(terms.distribution), choice({"ggx", "beckmann", "blinn", "off"}),
           "D, the spread of microfacet normals.");
  rows.add("masking", FIELD(terms.masking), choice({"correlated", "separable", "schlick-ggx", "off"}),
           "G, the share of microfacets that are both lit and seen. off makes rims glow.", kMistake);
  rows.add("fresnel", FIELD(terms.fresnel), choice({"schlick", "exact", "off"}),
           "F, the rise of reflection at grazing angles. off makes edges dull.", kMistake);
  rows.add("fresnel-angle", FIELD(terms.fresnel_angle), choice({"half-vector", "normal"}),
           "Take Fresnel from V.H, or from N.V, which lights the whole outline of rough objects.", kMistake);
  rows.add("denominator", FIELD(terms.denominator), toggle(),
           "Divide by 4 N.L N.V. off gives a bright centre and a dark rim.", kMistake);
  rows.add("multiscatter", FIELD(terms.multiscatter), toggle(),
           "Keep the energy of later bounces. off is the textbook model: one bounce, and diffuse times 1 - F.");
  rows.add("anisotropic-multiscatter", FIELD(terms.anisotropic_multiscatter), toggle(),
           "Also keep the energy that a stretched highlight loses under lamps. Traced light always does.");
  rows.add("specular-aa", FIELD(surface.specular_aa), toggle(),
           "Widen highlights where normals vary inside a pixel, so that they do not sparkle.");
  rows.add("normalize-lobe", FIELD(terms.normalize_lobe), toggle(),
           "Scale the Phong and Blinn-Phong lobes to keep their energy. off leaves their peak at 1.", kMistake);
  rows.add("clamp-cosine", FIELD(terms.clamp_cosine), toggle(),
           "Clamp N.L at 0. off lets a light behind the surface subtract.", kMistake);
  rows.add("clamp-lobe", FIELD(terms.clamp_lobe), toggle(),
           "Clamp the cosine before raising it to the specular power. off gives false highlights.", kMistake);
  rows.add("clamp-backlight", FIELD(terms.clamp_backlight), toggle(),
           "Allow no highlight where N.L is negative. off lets it leak onto the unlit side.", kMistake);
  rows.add("lost-pi", FIELD(terms.lost_pi), choice({"none", "specular", "environment"}),
           "Put this term off by a factor of pi, as mixed units do.", kMistake);
}

void add_display(Group rows) {
  rows.add_field(
      "exposure", std::make_unique<Exposure>(), form(SettingType::number, "NUMBER", {"auto"}, 0, kMaxRadiance),
      "Multiply the light before the tone map. auto brings the scene's bright parts close to white.", kEveryday, false);
  rows.add("tonemap", FIELD(display.tonemap), choice({"neutral", "none", "reinhard", "aces", "aces-hill"}),
           "The curve that fits bright light to the display.", kEveryday);
  rows.add("bloom", FIELD(bloom), number(0, 1), "The share of each pixel's light that spreads as a glow.");
  rows.add("firefly-clamp", FIELD(firefly_clamp), number(0, kMaxRadiance),
           "The highest luminance that may feed the bloom. 0 means no limit.");
  rows.add("dither", FIELD(display.dither), toggle(), "Add noise before rounding to bytes, which hides banding.");
  rows.add("tonemap-order", FIELD(display.tonemap_order), choice({"before-encoding", "after-encoding"}),
           "Tone mapping after sRGB encoding distorts every tone.", kMistake);
  rows.add("lighting-space", FIELD(display.lighting_space), choice({"linear", "srgb"}),
           "srgb neither decodes colours nor encodes the result: sunken midtones and a hard terminator.", kMistake);
}

void add_machine(Group rows) {
  rows.add("isa", FIELD(isa), choice({"auto", "scalar", "avx2", "avx512", "neon", "wasm"}),
           "The instruction set. auto takes the fastest; all give the same pixels.");
  rows.add("threads", FIELD(threads), integer(0, kMaxThreads), "How many threads draw. 0 means one per core.");
}

}  // namespace

SettingRows make_setting_rows() {
  SettingRows rows;
  add_picture({rows, SettingGroup::picture});
  add_camera({rows, SettingGroup::camera});
  add_geometry({rows, SettingGroup::geometry});
  add_normals({rows, SettingGroup::normals});
  add_material({rows, SettingGroup::material});
  add_textures({rows, SettingGroup::textures});
  add_lights({rows, SettingGroup::lights});
  add_shading({rows, SettingGroup::shading});
  add_display({rows, SettingGroup::display});
  add_machine({rows, SettingGroup::machine});
  return rows;
}

}  // namespace tessera::detail
