#pragma once

#include <cstdint>

#include <tessera/core/vector_types.hpp>
#include <tessera/shading/inputs/material_constants.hpp>
#include <tessera/shading/options.hpp>

namespace tessera {

struct Batch;
struct ShadingContext;
class Recorder;

/// A BRDF, compiled for one instruction set. shading/brdf/shader.hpp makes one from a template.
struct Shader {
  /// Fills `Batch::albedo`, and whatever `reflect` needs that is the same for every light. Null if there is no light.
  void (*prepare)(Batch& batch, const ShadingContext& context, Recorder* recorder);
  /// Adds the current light's share to `Batch::reflected`.
  void (*reflect)(Batch& batch, const ShadingContext& context, Recorder* recorder);
  /// A user's surface function, or null. It leaves its results where those of the material's maps would be.
  void (*paint)(Batch& batch, const ShadingContext& context, Recorder* recorder);
};

/// Float pictures of falling size, each with a border of one texel.
struct FloatChain {
  const Float4* texels;
  const MipLevel* levels;  ///< The last one comes twice.
  int last_level;
};

/// A chain whose texels are made when they are first read.
struct UnfinishedChain {
  /// Makes the 2x2 texels of each lookup. Any thread may call it.
  void (*make)(UnfinishedChain& chain, const std::int32_t* upper_left, int count);
};

/// A direction drawn from an environment in proportion to its luminance.
struct EnvironmentSample {
  Float3 direction;
  Float3 radiance;
};

/// How often to aim at each cell of a grid over the equirectangular picture, as running sums from 0 to 1.
struct SkyChances {
  Vec2<int> size;
  const float* row_sums;   ///< Null if no part is worth aiming at.
  const float* cell_sums;  ///< A list for each row.
};

struct EnvironmentMaps {
  /// Octahedral maps, blurred with GGX at evenly spaced roughness. The last is also the irradiance, divided by pi.
  FloatChain prefiltered;
  FloatChain equirectangular;
  Float2 rotation;  ///< Cosine and sine.
  float intensity;
  const EnvironmentSample* samples;
  int sample_count;
  float total_luminance;
  UnfinishedChain* unfinished;  ///< Null once all of `prefiltered` is made.
  SkyChances chances;           ///< Only for traced light.
};

/// A shadow map whose tiles are drawn when they are first read.
struct UnfinishedMap {
  static constexpr int kTileBits = 6;
  /// Draws the tiles that hold the 4x4 texels from this one on. Any thread may call it.
  void (*draw)(UnfinishedMap& map, int x, int y);
};

/// The depths that a light sees in one cascade, or on one face of its cube.
struct ShadowMap {
  Matrix texel_from_position;  ///< x/w and y/w are texels, and z/w is reversed depth.
  float texel_size;            ///< In scene units, where w is 1.
  int size;
  const float* depths;
  UnfinishedMap* unfinished;  ///< Null if all of it is drawn.
};

struct PunctualLight {
  bool directional;
  Float3 position;
  Float3 to_light;  ///< Against the way that it points.
  Float3 intensity;
  float inverse_range_squared;
  float cone_scale, cone_offset;
  const ShadowMap* shadow_maps;
  int shadow_map_count;
  float shadow_bias;  ///< Scales how far a point is lifted off its surface before the lookup.
};

struct Lighting {
  const PunctualLight* lights;
  int light_count;
  /// Per light, the sphere outside which it adds nothing: centre and squared radius. Padded for the widest lanes.
  const Float4* reaches;
  bool any_range;
  bool needs_position;
  const EnvironmentMaps* environment;
  Float3 ambient;
  bool has_hemisphere;
  Float3 sky, ground;
  /// The picture without its transmissive surfaces, for those to look through.
  FloatChain behind;
  Matrix clip_from_position;
  Float3 eye;  ///< In the world.
};

/// A lobe's directional albedo (Karis 2013). Columns are evenly spaced in sqrt(N.V), and rows in roughness.
struct AlbedoTable {
  static constexpr int kColumns = 48;
  static constexpr int kRows = 33;
  /// The albedo is F0 * x + F90 * y. z and w are the means of x and y over the hemisphere. A spare row and column
  /// let a lookup at the far edge read its neighbours.
  Float4 entries[(kRows + 1) * (kColumns + 1)];
};

/// A white metal's albedo after one bounce, for stretched lobes. Slices are evenly spaced in anisotropy, and within one
/// the rows and columns run as in an AlbedoTable. An entry has four azimuths, whose cosines to the grain are 0, 1/3,
/// 2/3 and 1. After a row's last column comes its mean over the hemisphere.
struct AnisotropicTable {
  static constexpr int kSteps = 12;
  static constexpr int kRows = (kSteps + 1) * (kSteps + 1);
  static constexpr int kColumns = 16;
  static constexpr int kPitch = kColumns + 2;
  Float4 entries[kRows * kPitch];
};

/// The colours of interference, for detours in even steps. Beyond the last, all wavelengths have long cancelled out.
struct FringeTable {
  static constexpr int kEntries = 1024;
  static constexpr float kStep = 10;  ///< Nanometres.
  Float4 entries[kEntries];
};

/// Everything that is the same for all points of a material in a frame.
struct ShadingContext {
  MaterialConstants material;
  SurfaceOptions surface;
  BrdfOptions terms;
  bool has_usual_terms;  ///< Isotropic, and no term but `multiscatter` is off its default.
  Brdf brdf;
  Shader shader;
  /// Null where nothing needs them.
  const AlbedoTable* albedo_table;
  const AlbedoTable* coat_table;
  const AlbedoTable* sheen_table;
  const Lighting* lighting;
  const float* shader_parameters;
  MaterialConstants unpainted;  ///< What `Shader::paint` starts from.
  const TextureGroup* heights;  ///< The height map for a user's shader, even with relief off. May be null.
  float time;
  const AnisotropicTable* anisotropic_table;
  const FringeTable* fringe_table;
};

/// A CustomShader on one instruction set. What it does not define is null.
struct ShaderCode {
  Shader shader;
  /// Fills one row with the specular albedo of a dielectric and of a white metal, then with their diffuse albedo.
  void (*integrate_albedo)(const float* parameters, int row, AlbedoTable& table);
  /// Changes the positions and normals in `Batch::point`, which are those of vertices in the world.
  void (*move_vertices)(Batch& batch, const ShadingContext& context, Recorder* recorder);
  bool reads_tangents;
};

}  // namespace tessera
