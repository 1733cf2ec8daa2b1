#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <tessera/core/image.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/core/vector_types.hpp>
#include <tessera/rasterizer/camera.hpp>
#include <tessera/scene/pose.hpp>
#include <tessera/shading/custom_shader.hpp>
#include <tessera/shading/light.hpp>
#include <tessera/shading/material_kinds.hpp>
#include <tessera/shading/options.hpp>

namespace tessera {

/// `automatic` culls back faces unless the material is double-sided.
enum class Culling : std::uint8_t { automatic, back, off };
enum class VertexInterpolation : std::uint8_t { perspective, affine };
enum class NormalMatrix : std::uint8_t { inverse_transpose, model, cofactor };
/// A `color` is light, which is exposed and tone-mapped. `paper` lies under the finished picture, and shows as it is.
enum class BackgroundKind : std::uint8_t { backdrop, environment, transparent, color, paper };
enum class Preset : std::uint8_t { none, product };
enum class Indirect : std::uint8_t { unshadowed, occluded, traced };
enum class Bake : std::uint8_t { off, lightmap, radiosity };

struct Background {
  BackgroundKind kind = BackgroundKind::backdrop;
  Float3 color{0, 0, 0};

  bool operator==(const Background&) const = default;
};

/// With nothing given: the scene's first camera, or else the whole scene framed from +Z.
struct CameraSettings {
  std::optional<glm::dvec3> eye;
  std::optional<glm::dvec3> target;
  std::optional<glm::dvec3> up;
  std::optional<double> fov;
  std::string camera;      ///< One of the scene's, by name or number; "auto" frames the scene instead.
  glm::dvec2 orbit{0, 0};  ///< Degrees by which the eye swings around the target: to the right, and up.
  std::optional<Projection> projection;
  /// Slides the frame right and up, in its own widths and heights, so the scene moves left and down.
  glm::dvec2 lens_shift{0, 0};
  double pixel_aspect = 1;  ///< A pixel's width over its height.
  std::optional<double> near_plane;
  std::optional<double> far_plane;
  /// Automatic framing fits the scene's outline, and leaves this share of the picture free at each side. Without it,
  /// there is room for the scene to turn.
  std::optional<double> margin;

  bool operator==(const CameraSettings&) const = default;
};

/// The radiance from above, and from below.
struct Hemisphere {
  Float3 sky{0, 0, 0};
  Float3 ground{0, 0, 0};

  bool operator==(const Hemisphere&) const = default;
};

/// Naming an environment, a light, `ambient` or `hemisphere` replaces the whole default rig, unless `default_rig` is
/// on.
struct LightSettings {
  /// studio, sky, white, none, an equirectangular file, or a folder of six cube faces.
  std::optional<std::string> environment;
  float environment_rotation = 0;  ///< Degrees about +Y.
  float environment_intensity = 1;
  std::vector<Light> lights;
  std::optional<Float3> ambient;
  std::optional<Hemisphere> hemisphere;
  bool shadows = true;
  int shadow_size = 2048;
  /// An equirectangular picture of linear light, which takes the place of `environment`. It has no flag.
  std::shared_ptr<const FloatImage> environment_image;
  std::optional<bool> default_rig;
  float scene_light_intensity = 1;  ///< Multiplies the lights that the scene's nodes carry.
  /// Scales how far a point is lifted off its surface before it is compared with a shadow map.
  float shadow_bias = 1;

  bool operator==(const LightSettings&) const = default;
};

/// What is given here replaces that part of every material. Maps are paths of image files.
struct MaterialOverrides {
  std::optional<Float3> base_color;
  std::optional<float> metallic;
  std::optional<float> roughness;
  std::string metal;  ///< A name from shading/metals.hpp: sets the base colour, and metallic to 1.
  std::optional<float> ior;
  std::optional<float> anisotropy;
  std::optional<float> shininess;
  std::optional<Float3> specular_color;
  std::optional<float> height_scale;
  std::string base_color_map;
  std::string roughness_map;
  std::string metallic_map;
  std::string normal_map;
  std::string height_map;
  std::string occlusion_map;
  std::string lightmap;  ///< Read with the second UV set, or the first where there is only one.
  /// Images for those seven maps, each of which takes the place of its path. They have no flag.
  std::map<Map, std::shared_ptr<const TextureImage>> map_images;

  bool operator==(const MaterialOverrides&) const = default;
};

struct TextureSettings {
  Filter filter = Filter::automatic;
  Compression normal_compression = Compression::none;
  ColorSpace data_maps = ColorSpace::linear;  ///< Mistake: `srgb` decodes normal, roughness and other data maps.

  bool operator==(const TextureSettings&) const = default;
};

/// Light that rays find, from the points that the eye sees.
struct TracingSettings {
  Indirect indirect = Indirect::unshadowed;
  int rays = 32;  ///< The paths that start in each fragment, or at each baked point.
  int bounces = 8;
  Bake bake = Bake::off;
  int bake_size = 64;  ///< Steps between baked points, across the scene.

  bool operator==(const TracingSettings&) const = default;
};

/// The other settings describe frame 0 of a sequence, and these lead from there to the frame that is drawn.
struct SequenceSettings {
  int frame = 0;
  double degrees_per_frame = 0;  ///< Added to the orbit, to the right.
  double seconds_per_frame = 0;
  bool taa = false;
  bool taa_reprojection = true;
  bool taa_clamp = true;

  bool operator==(const SequenceSettings&) const = default;
};

/// A custom shader for one material.
struct MaterialShader {
  std::string material;                  ///< A name, which means every material that has it, or else a number from 0.
  const CustomShader* shader = nullptr;  ///< Null gives the built-in shading.
  ShaderParameters parameters{};

  bool operator==(const MaterialShader&) const = default;
};

/// Everything but the scene that decides a picture. renderer/settings_table.hpp gives each its name and help.
struct Settings {
  Vec2<int> size{1280, 720};
  std::optional<Rect> region;
  int samples = 4;      ///< 1, 4 or 8.
  int supersample = 1;  ///< How many jittered frames are averaged.
  Background background;
  float background_blur = 0;  ///< As a roughness, from 0 to 1.
  std::string view = "shaded";
  bool legend = true;  ///< In the bytes of a view.

  CameraSettings camera;
  PoseOptions pose;
  bool ground = false;
  float line_width = 1.5F;  ///< Of lines and points, in pixels.
  Culling cull = Culling::automatic;
  NormalMatrix normal_matrix = NormalMatrix::inverse_transpose;
  VertexInterpolation interpolation = VertexInterpolation::perspective;

  MaterialOverrides material;
  TextureSettings texture;
  SurfaceOptions surface;

  LightSettings light;
  ShadingRate shading = ShadingRate::phong;
  Brdf brdf = Brdf::automatic;
  BrdfOptions terms;
  /// A program's own shading for every material. Its BRDF replaces each lit one. No scene file can set one.
  const CustomShader* shader = nullptr;
  ShaderParameters shader_parameters{};

  float bloom = 0;          ///< The share of each pixel's light that spreads, from 0 to 1.
  float firefly_clamp = 0;  ///< The highest luminance that may feed the bloom. 0 means no limit.
  DisplayOptions display;

  // These two never change a pixel.
  Isa isa = Isa::automatic;
  int threads = 0;  ///< 0 means one per core.

  bool shadow_catcher = false;  ///< A floor of which only a soft shadow shows. `ground` takes its place.
  bool auto_exposure = false;   ///< The picture is metered, and the result takes the place of `display.exposure`.
  /// Only a record. `set_setting(settings, "preset", "product")` is what changes the settings that a preset bundles.
  Preset applied_preset = Preset::none;
  /// These take the place of `shader` on their materials. Of two for one material, the later counts.
  std::vector<MaterialShader> material_shaders;
  TracingSettings tracing;
  SequenceSettings sequence;

  bool operator==(const Settings&) const = default;
};

}  // namespace tessera
