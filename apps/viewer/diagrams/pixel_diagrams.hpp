#pragma once

#include "viewer/picture/studio.hpp"
#include "viewer/window/screen_image.hpp"

namespace tessera::viewer {

/// The colour that stands for each of a story's candidates: a bright one for those that show, and else grey.
std::vector<Rgba8> candidate_colors(const Explanation& story);

/// The pixel among its neighbours, with its samples and the edges of its triangles.
ScreenImage draw_magnifier(const Inspection& inspection, float width);

/// N, L, V and H over the surface. Empty if the pixel shows no lit surface.
ScreenImage draw_directions(const Explanation& story, float width);

/// How far the interpolated normal falls short of length 1. Empty if no normal was interpolated.
ScreenImage draw_short_normal(const Explanation& story, float width);

}  // namespace tessera::viewer
