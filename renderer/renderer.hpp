#pragma once

#include <memory>

#include <tessera/renderer/explanation.hpp>
#include <tessera/renderer/geometry_buffers.hpp>
#include <tessera/renderer/picture.hpp>
#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// Draws one scene. It keeps what it prepared, and a later frame redoes only what its settings change.
/// One thread may use a renderer at a time; separate renderers share nothing.
class Renderer {
 public:
  explicit Renderer(Scene scene);
  ~Renderer();
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;

  const Scene& scene() const;
  void set_material(int index, const Material& material);

  /// The picture stays valid until the next call of `render`.
  const Picture& render(const Settings& settings, const Outputs& outputs = {});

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
