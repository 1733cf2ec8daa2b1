#pragma once

#include <functional>

#include <tessera/renderer/passes/history.hpp>
#include <tessera/renderer/passes/kept_tiles.hpp>
#include <tessera/renderer/passes/shadow_maps.hpp>
#include <tessera/renderer/passes/traced_light.hpp>
#include <tessera/renderer/passes/vertex_lighting.hpp>
#include <tessera/renderer/picture.hpp>
#include <tessera/renderer/prepare/coincidence.hpp>
#include <tessera/renderer/prepare/light_rig.hpp>
#include <tessera/shading/brdf/albedo_tables.hpp>

namespace tessera {

/// Takes a frame through its steps: `prepare`, `draw_inputs`, then `draw`.
class FrameDriver {
 public:
  /// Draws one tile. The default calls the kernel, and `explain` and the views put a recorder in between.
  using DrawTile = std::function<void(const Frame& frame, const TileTriangles& tile, int number, Workspace& work)>;

  explicit FrameDriver(Scene scene) : scene_(std::move(scene)) {}

  /// What does not depend on the camera: textures, meshes, the environment, tables.
  void prepare(const Settings& given);
  /// Sets the camera, and draws what a pixel takes from elsewhere: shadow maps, what lies behind glass, the glow,
  /// earlier frames, and the light of faces or vertices. With `timed`, the stages are timed from here on. With
  /// `lazy_shadows`, a shadow map may be left for the tiles to draw as they read it.
  void draw_inputs(bool timed, Selection selection = Selection::everything, bool lazy_shadows = false);
  void forget_shadow_maps() { shadows_.forget(); }
  /// Takes the place of `draw_inputs` in a frame that gathers no light.
  void skip_inputs();
  /// Makes the shaders the recording ones, or the fast ones again.
  void use_shaders(const FrameKernels& kernels);
  /// Draws `region` into those of the picture's images that are not empty.
  void draw(const Rect& region, Picture& picture, const DrawTile& draw_tile = {});
  /// After `draw_inputs`: the whole view without its background, at one small size whatever the picture's.
  FloatImage draw_for_meter();
  FrameStats stats() const;
  /// About the files that `prepare` read: loose maps and the environment.
  std::vector<std::string> warnings() const;

  PreparedScene& scene() { return scene_; }
  const PreparedScene& scene() const { return scene_; }
  const Settings& settings() const { return settings_; }
  const CameraSettings& camera() const { return camera_; }  ///< With every choice made.
  /// Of the jitter that is being drawn.
  const View& view() const { return jittered_view_; }
  const DrawList& draw_list() const { return list_; }
  const std::vector<Light>& lights() const { return rig_.lights(); }
  const Lighting& lighting() const { return lighting_; }
  /// Per draw under flat and Gouraud shading, and else empty.
  std::span<const VertexLight> vertex_lights() const { return vertex_lights_; }
  Isa isa() const { return isa_; }
  Progress& progress() { return workers_.progress(); }

 private:
  void draw_frame_inputs(bool timed, Selection selection, bool lazy_shadows);
  void draw_history();
  void set_camera(bool timed);
  Frame describe_frame() const;
  std::span<const LightShadows> draw_shadows(bool lazily);
  FloatChain draw_behind_glass();
  void list_draws(Selection selection);
  /// `passes_left` counts this one, and is for the progress. Only the picture's own first pass `counts_fragments`.
  void draw_pass(Frame frame, const Rect& scissor, const DrawTile& draw_tile, int passes_left,
                 bool counts_fragments = false);
  /// Into the first level.
  void draw_whole_linear(FloatPyramid& pyramid, bool with_paper, const DrawTile& draw_tile = {});
  /// Charges the time since the last call to a step of the frame.
  void lap(double& step_ms);

  PreparedScene scene_;
  Settings given_, settings_;  ///< Before and after `move_to_frame`.
  Isa isa_ = Isa::scalar;
  Coincidence coincidence_;
  LightRig rig_;
  PlacedLights placed_lights_;
  Lighting lighting_{};  ///< The contexts point here.
  AlbedoTables tables_;
  std::vector<ShadingContext> contexts_;

  CameraSettings camera_;
  View view_, jittered_view_;
  DrawList list_;
  Bins bins_;
  TileWorkers workers_;
  ShadowMaps shadows_;
  VertexLighting vertex_lighting_;
  std::span<const VertexLight> vertex_lights_;
  KeptTiles kept_;
  TracedLight traced_light_;
  const Tracer* tracer_ = nullptr;
  History history_;
  float history_share_ = 0;
  FloatPyramid behind_, glow_, current_;
  Buffer<TileSums> sums_;

  struct StepTimes {
    double setup = 0, tracing = 0, history = 0, shadows = 0, vertex_lighting = 0, geometry = 0, tiles = 0, blur = 0;
  };
  StepTimes times_;
  std::int64_t last_time_ = 0;
  bool timed_ = false;
};

/// Point `index` of a lattice of `count` within a pixel, centred on it: even in x, and golden-ratio steps in y.
glm::dvec2 jitter_offset(int index, int count);

/// With the camera and the time moved on to `sequence.frame`.
void move_to_frame(Settings& settings);

/// The settings' region, or else the whole picture.
Rect region_of(const Settings& settings);

}  // namespace tessera
