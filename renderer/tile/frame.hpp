#pragma once

// What the tile kernels are given. It is all plain data, because it crosses from host code to each instruction set.

#include <cstdint>

#include <tessera/rasterizer/fragments/queue.hpp>
#include <tessera/renderer/tile/color_buffer.hpp>
#include <tessera/renderer/tile/layers.hpp>
#include <tessera/renderer/tile/tally.hpp>
#include <tessera/shading/custom_shader.hpp>
#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera {

/// Works out the records of a mesh that keeps none.
struct RecordSource {
  /// Does so for `count` vertices, each given by the place that its records would have. It puts them in the calling
  /// thread's scratch memory, from vertex `slot` on, changes the places to match, and returns that memory.
  const Float4* (*work_out)(const RecordSource& source, std::int32_t* places, int count, int slot);
};
inline constexpr int kRecordSlots = 3 * kBatchSize;

/// A mesh's vertex attributes in world space: `stride` records per cluster vertex, of which the normal is the first.
struct VertexAttributes {
  const Float4* records;  ///< Null where `source` stands in.
  const RecordSource* source;
  int stride;
  /// Places among a vertex's records, or 0 for none.
  int tangent_at, uv_at, color_at;
  int uv_slots;
};

struct DrawConstants {
  VertexAttributes attributes;
  bool mirrored;
  int object_number;
  ObjectConstants object;
  const ShadingContext* context;
};

/// A draw's light under flat or Gouraud shading: a diffuse and a specular record per triangle or vertex.
struct VertexLight {
  const Float4* records;  ///< Null if the pixels gather their own light, or need none.
  int back_records;       ///< Those of the back faces come this many later.
};

/// From a place on the screen back into the scene, with the eye as the origin.
struct Rays {
  bool perspective;
  Float2 centre;  ///< In subpixels.
  Float3 forward;
  Float3 through_centre;
  Float3 per_subpixel_x, per_subpixel_y;
  float near_plane, far_plane;
};

struct Backdrop {
  Float4 color;                        ///< Premultiplied.
  const EnvironmentMaps* environment;  ///< Takes the colour's place.
  float blur;
  Float4 paper;  ///< If its alpha is 1, it lies under the finished picture.
};

/// A tile's sums over the jittered frames so far.
struct TileSums {
  Vec4<Plane<float>> linear, display;
};

/// Looks at batches of opaque fragments after their stages, while every column of the G-buffer is filled.
class BatchReader {
 public:
  virtual void read(const Fragments& fragments, const Batch& batch) = 0;

 protected:
  ~BatchReader() = default;
};

/// Where a batch's paths begin. `Batch::point` has the rest.
struct PathStarts {
  const ShadingContext* context;
  int object, jitter;
  std::int32_t triangles[kBatchSize];  ///< Of the object's mesh, or -1 for an idle lane.
  Vec2<std::int32_t> pixels[kBatchSize];
};

/// What a tile knows of renderer/paths/.
struct Tracer {
  /// Fills `Batch::traced`, after `gather_light`.
  void (*trace)(const Tracer& tracer, const PathStarts& starts, Batch& batch, Recorder* recorder);
  const std::int32_t* first_triangles;  ///< Per object: its place among those that rays meet, or -1.
  bool replaces_lightmaps;
};

/// Everything that the tiles of one pass over the picture have in common.
struct Frame {
  const DrawConstants* draws;
  const VertexLight* vertex_lights;  ///< Per draw, or null.
  Rays rays;
  bool perspective_correct;
  /// The width in subpixels over which textures and highlights are filtered: a pixel, or its share when supersampling.
  float footprint;
  ShadingRate shading;
  Backdrop backdrop;
  DisplayOptions display;
  float bloom;
  FloatChain glow;
  Float2 per_picture_size;
  int jitter, jitter_count;
  TileSums* sums;  ///< Per tile of `region`, if there are several jitters.

  /// The images hold `region` of the picture. Either may be null.
  Rect region;
  Vec4<std::uint8_t>* bytes;
  Float4* linear;
  BatchReader* reader;   ///< Null in an ordinary frame.
  const Tracer* tracer;  ///< Likewise.
  FloatChain history;    ///< The earlier frames of a sequence, if their share is above 0.
  float history_share;
};

enum class TileStage : std::uint8_t { visibility, batching, interpolation, material, lighting, blending, resolve };
inline constexpr int kTileStages = 7;

struct TileCounters {
  bool timed;
  std::int64_t last_time;
  std::int64_t nanoseconds[kTileStages];
  std::int64_t shadow_nanoseconds;  ///< For the tiles of shadow maps that were drawn on the way.
  std::int64_t samples_covered, fragments, shaded_pixels, lanes_issued;
};

/// Charges the time since the last call to `stage`.
void charge_time(TileCounters& counters, TileStage stage);

/// One thread's memory for the tile that it is drawing.
struct Workspace {
  Visibility visibility;
  FragmentQueue queue;
  Fragments fragments;
  Batch batch;
  ColorBuffer colors;
  Plane<Float4> linear;
  Plane<std::int32_t> bytes;
  Plane<std::int32_t> coverage;
  Layers* layers;
  Tally tally;
  TileCounters counters;
};

/// A tile's colours before the resolve.
struct KeptSamples {
  Plane<BlockKind> kinds;
  int pixels;     ///< As in the Tally.
  float* colors;  ///< Has room for four channels of every sample.
};

struct FrameKernels {
  /// Which of a custom shader's forms these kernels call.
  const ShaderCode* CustomShader::*custom_code;
  Shader (*shader)(Brdf brdf);
  void (*draw_tile)(const Frame& frame, const TileTriangles& tile, int tile_number, Workspace& work,
                    Recorder* recorder);
  /// `draw_tile`, which also keeps the samples, and then its last step alone.
  void (*draw_and_keep_tile)(const Frame& frame, const TileTriangles& tile, Workspace& work, KeptSamples& kept);
  void (*resolve_kept_tile)(const Frame& frame, const TileTriangles& tile, Workspace& work, const KeptSamples& kept);
  /// Writes the tile's depths into a shadow map that covers `frame.region`.
  void (*draw_depths)(const Frame& frame, const TileTriangles& tile, Workspace& work, float* depths);
  void (*count_coverage)(const TileTriangles& tile, Plane<std::int32_t>& counts);
  /// Lights the points that the host has put in the batch.
  void (*light_points)(Batch& batch, const ShadingContext& context, Recorder* recorder);
  /// Three stages by themselves, for the points that rays hit.
  void (*sample_colors)(Batch& batch, const ShadingContext& context);
  void (*find_surface)(Batch& batch, const ShadingContext& context);
  void (*start_lighting)(Batch& batch, const ShadingContext& context);
};

/// The scalar kernels with a probe that records.
const FrameKernels& recording_kernels();

}  // namespace tessera
