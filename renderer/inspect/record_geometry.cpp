#include <tessera/renderer/inspect/record_geometry.hpp>
#include <tessera/renderer/inspect/value_view.hpp>
#include <tessera/renderer/prepare/contexts.hpp>

namespace tessera {

GeometryBuffers record_geometry(FrameDriver& driver, const Settings& settings) {
  // A surface function notes the normal a second time.
  const std::vector<FloatImage> values = record_values(
      driver, settings, {"object-number", "depth", has_surface_function(settings) ? "normal:1" : "normal"});
  const Rect region = region_of(settings);
  GeometryBuffers buffers = {
      {region.width, region.height}, {region.width, region.height}, {region.width, region.height, -1}};
  for (std::size_t i = 0; i < buffers.objects.pixels.size(); ++i) {
    if (values[0].pixels[i].w == 0) continue;
    buffers.objects.pixels[i] = static_cast<int>(values[0].pixels[i].x);
    buffers.depth.pixels[i] = values[1].pixels[i].x;
    buffers.normals.pixels[i] = xyz(values[2].pixels[i]);
  }
  for (const Object& object : driver.scene().objects()) buffers.object_nodes.push_back(object.instance.node);
  return buffers;
}

}  // namespace tessera
