#pragma once

// Where the rasterizer hands over to the rays. It has found the points that the eye sees, and lights them with its
// lamps.

#include <tessera/renderer/tile/view_rays.hpp>
#include <tessera/shading/light/lighting.hpp>

namespace tessera::inline TESSERA_ISA {

/// Points, lines and the shadow catcher are not among the triangles that rays meet, and keep the usual light.
inline bool is_traced(const Frame& frame, const DrawConstants& draw) {
  return frame.tracer != nullptr && frame.tracer->first_triangles[draw.object_number] >= 0;
}

/// Takes the place of `gather_light`, and also fills `Batch::traced`. No term that stands in for traced light is left
/// in it: the environment, the ambient light and the picture behind glass go, and the occlusion map with them.
template <Lanes F, Probe P>
[[gnu::noinline]] void gather_traced_light(const Frame& frame, const TileTriangles& tile, const Fragments& fragments,
                                           Batch& batch, P probe) {
  const DrawConstants& draw = frame.draws[fragments.draw];
  Lighting lamps = *draw.context->lighting;
  lamps.environment = nullptr;
  lamps.ambient = {0, 0, 0};
  lamps.has_hemisphere = false;
  lamps.behind = {};
  ShadingContext context = *draw.context;
  context.lighting = &lamps;
  if (frame.tracer->replaces_lightmaps) context.material.maps &= ~(1U << static_cast<int>(Map::lightmap));
  gather_light<F>(batch, context, probe);

  PathStarts starts = {.context = &context, .object = draw.object_number, .jitter = frame.jitter};
  for (int i = 0; i < fragments.count; ++i) {
    starts.triangles[i] = fragments.samples[i] != 0 ? tile.triangles[fragments.triangle[i]].triangle : -1;
    starts.pixels[i] = picture_pixel<float>(tile, fragments.slot[i]);
  }
  frame.tracer->trace(*frame.tracer, starts, batch, probe.recorder());
}

}  // namespace tessera::inline TESSERA_ISA
