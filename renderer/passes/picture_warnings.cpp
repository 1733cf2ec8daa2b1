#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <tessera/renderer/passes/light_meter.hpp>
#include <tessera/renderer/passes/picture_warnings.hpp>

namespace tessera {
namespace {

/// A glance at a few pixels, which spares an ordinary picture the cost of metering.
bool looks_washed_out(const Picture& picture) {
  constexpr int kGlancesPerSide = 64;
  constexpr int kNearlyFull = 240;
  const ByteImage& bytes = picture.bytes;
  const int step = std::max(1, std::min(bytes.width, bytes.height) / kGlancesPerSide);
  std::int64_t full = 0;
  for (int y = 0; y < bytes.height; y += step) {
    for (int x = 0; x < bytes.width; x += step) {
      const Rgba8 pixel = bytes.at(x, y);
      if (std::max({pixel.x, pixel.y, pixel.z}) >= kNearlyFull) ++full;
    }
  }
  return 8 * full * step * step > picture.stats.shaded_pixels;
}

}  // namespace

void add_picture_warnings(FrameDriver& driver, Picture& picture) {
  const Settings& settings = driver.settings();
  if (picture.stats.shaded_pixels == 0) {
    // A region may well show only background, and an environment is worth a picture by itself.
    if (settings.region || settings.background.kind == BackgroundKind::environment) return;
    picture.warnings.emplace_back(driver.scene().bounds().empty()
                                      ? "the picture is empty: the scene has nothing to draw"
                                      : "the picture is empty: the scene is out of view, edge on or turned away; try "
                                        "--preset=product, or --cull=off to draw back faces");
    return;
  }

  constexpr float kFarAboveWhite = 8;
  const bool has_own_lights = !driver.scene().lights().empty() && settings.light.scene_light_intensity > 0;
  if (!has_own_lights || settings.auto_exposure || !looks_washed_out(picture)) return;
  const MeterReading reading = meter_light(driver.draw_for_meter());
  if (reading.upper_quartile * settings.display.exposure < kFarAboveWhite) return;
  picture.warnings.push_back(fmt::format(
      "the scene's lights wash the picture out; cure it with --exposure={:.2g} or --exposure=auto, or dim "
      "them alone with --scene-light-intensity={:.2g}",
      reading.exposure, settings.light.scene_light_intensity * reading.exposure / settings.display.exposure));
}

}  // namespace tessera
