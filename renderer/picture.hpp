#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

struct StageTime {
  std::string name;
  double milliseconds = 0;
};

/// What a frame did, and how long it took.
struct FrameStats {
  double frame_ms = 0;  ///< From the camera to the final bytes. Preparing the scene is not part of it.
  /// With `Outputs::stage_times`: each stage's share of `frame_ms`, in pipeline order.
  std::vector<StageTime> stages;
  std::int64_t triangles_in = 0;
  std::int64_t triangles_drawn = 0;  ///< Those that reached a tile.
  std::int64_t samples_covered = 0;  ///< Before the depth test. Counted with `Outputs::stage_times`.
  std::int64_t fragments = 0;        ///< One per triangle that shows in a pixel.
  std::int64_t shaded_pixels = 0;    ///< Those that show a triangle.
  std::int64_t lanes_issued = 0;     ///< `fragments`, and the idle lanes beside them.
  Isa isa = Isa::scalar;
  int threads = 1;
  int shadow_maps = 0;
  int shadow_maps_kept = 0;  ///< Those that an earlier frame drew, so that `frame_ms` holds nothing for them.
};

/// What a shaded picture comes with beyond its bytes. A view always has its raw values, and never stage times.
struct Outputs {
  bool linear = true;
  bool stage_times = false;  ///< Timing the stages slows the frame by a few percent.
  /// Keeps no shadow map from an earlier frame, as if the scene had moved. It changes the time, and no pixel.
  bool redraw_shadows = false;
};

/// What a picture was rendered from.
struct Recipe {
  SceneSource source;
  std::vector<SceneSetting> scene_settings;
  Settings settings;
  std::optional<CameraSettings> camera{};  ///< The one that was used, with every choice made.
};

struct Picture {
  /// The mean of each pixel's tone-mapped samples.
  ByteImage bytes;
  /// The plain mean of its samples, before exposure and tone map. In a view, the raw values.
  FloatImage linear;
  FrameStats stats;
  std::optional<Recipe> recipe;
  /// What the user should know about it, beyond `Scene::warnings`: a repaired map or environment, for one.
  std::vector<std::string> warnings{};
  /// More named texts for `save_picture` to record. Each takes the place of its own note of that name.
  std::map<std::string, std::string> notes{};
};

/// 32 hexadecimal digits that depend on every bit of `bytes` and `linear`.
std::string picture_hash(const Picture& picture);

/// Writes the bytes to a .png, .jpg or .webp file, or the linear light to an .exr or .pfm file.
/// A PNG or EXR also records the version, the pixel revision and the recipe, without its folders, `isa` and `threads`.
void save_picture(const Picture& picture, const std::filesystem::path& path);

}  // namespace tessera
