#pragma once

#include <functional>
#include <memory>

#include <tessera/renderer/cancelled.hpp>
#include <tessera/renderer/explanation.hpp>
#include <tessera/renderer/geometry_buffers.hpp>
#include <tessera/renderer/picture.hpp>
#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// Draws one scene. It keeps what it prepared, and a later frame redoes only what its settings change.
/// One thread may use a renderer at a time, and separate renderers may run at once. It shares the scene's meshes and
/// textures and knows them by their address, so to change one, make a new one.
class Renderer {
 public:
  explicit Renderer(Scene scene);
  ~Renderer();
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;

  const Scene& scene() const;
  void set_material(int index, const Material& material);
  /// Replaces a node's `transform`, which places it in its parent on top of its `trs` and its animation. Its children,
  /// light and camera follow. Throws DataError, and then changes nothing.
  void set_transform(int node, const glm::dmat4& transform);

  /// The `render` functions and `explain` then call `callback` between tiles and while they trace, on the thread that
  /// called them, with the share that is done: 0 first, never less than before, and 1 once, at the end. If it returns
  /// false before that, they throw Cancelled. What it throws passes through. It must not use this renderer. An empty
  /// one is unset.
  void set_progress_callback(std::function<bool(double done)> callback);

  /// Only `settings` count: `apply_settings` adds those that the scene brings along.
  Picture render(const Settings& settings, const Outputs& outputs = {});
  /// The same, in the memory that `picture` already has, so that a frame in a loop allocates nothing once the
  /// renderer's lists have grown to what its views need. Points, lines, the shadow catcher and a changed pose still do.
  void render_into(Picture& picture, const Settings& settings, const Outputs& outputs = {});

  /// Depth, normals, object numbers and the like, with no picture. The nearest blended surface counts as solid.
  GeometryBuffers render_geometry(const Settings& settings, const GeometryRequest& request = {});
  /// What `render_into` and `render_geometry` give, from one pass, in the memory that both results already have.
  void render_with_geometry(Picture& picture, GeometryBuffers& geometry, const Settings& settings,
                            const GeometryRequest& request = {}, const Outputs& outputs = {});

  /// The story of one pixel of the full picture. It ends in the bytes that `render` gives.
  Explanation explain(const Settings& settings, int x, int y);

  /// The settings' camera with every choice made: `eye`, `target`, `up`, `fov` and `projection` are all given.
  CameraSettings resolve_camera(const Settings& settings);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// How many threads draw a frame whose `Settings::threads` is 0.
int default_thread_count();

}  // namespace tessera
