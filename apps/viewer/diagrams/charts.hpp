#pragma once

#include <tessera/renderer/brdf_probe.hpp>

#include "viewer/window/screen_image.hpp"

namespace tessera::viewer {

/// The reflected radiance in the plane of a light that stands this many degrees from the normal.
ScreenImage draw_lobe_chart(BrdfProbe& probe, float light_angle, float width);
ScreenImage draw_distribution_chart(BrdfProbe& probe, float width);
ScreenImage draw_fresnel_chart(BrdfProbe& probe, float width);
ScreenImage draw_tone_chart(const DisplayOptions& display, float width);

}  // namespace tessera::viewer
