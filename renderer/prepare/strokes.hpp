#pragma once

#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/scene/pose.hpp>

namespace tessera {

/// Turns an instance of points or lines into triangles that are `width` pixels wide in this view. Primitive n becomes
/// triangles 2n and 2n + 1.
Instance stroke(const Instance& instance, const View& view, double width);

}  // namespace tessera
