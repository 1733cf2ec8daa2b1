#pragma once

#include <tessera/renderer/geometry_buffers.hpp>
#include <tessera/renderer/inspect/surface_pass.hpp>

namespace tessera {

/// Fills the geometry buffers that a request names, in the memory that they have, and empties the others.
class GeometryWriter final : public SurfaceWriter {
 public:
  GeometryWriter(const FrameDriver& driver, const Rect& region, const GeometryRequest& request,
                 GeometryBuffers& buffers);

  void clear(const Rect& area) override;
  void write(const SeenFragments& seen) override;
  /// Fills the tables that say what each object number stands for, once the pass is drawn.
  void name_objects();

 private:
  /// A direction in the world, on the axes of the request.
  Float3 on_axes(const glm::dvec3& direction) const;

  const FrameDriver& driver_;
  Axes axes_;
  GeometryBuffers& buffers_;
};

}  // namespace tessera
