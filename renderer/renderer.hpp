#pragma once

#include <memory>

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

  /// Only `settings` count: `apply_settings` adds those that the scene brings along.
  Picture render(const Settings& settings, const Outputs& outputs = {});
  /// The same, in the memory that `picture` already has, so that a frame in a loop allocates nothing.
  void render_into(Picture& picture, const Settings& settings, const Outputs& outputs = {});

  /// Depth, normals and object numbers, from a pass of their own. The nearest blended surface counts as solid.
  GeometryBuffers render_geometry(const Settings& settings);

  /// The story of one pixel of the full picture. It ends in the bytes that `render` gives.
  Explanation explain(const Settings& settings, int x, int y);

  /// The settings' camera with every choice made: `eye`, `target`, `up`, `fov` and `projection` are all given.
  CameraSettings resolve_camera(const Settings& settings);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tessera
