#pragma once

#include <tessera/core/image.hpp>

#include "common/lessons/plot.hpp"

namespace tessera::app {

/// Draws the plot of a panel, with its axes and its legend.
ByteImage draw_plot(const Plot& plot, const Panel& panel, Vec2<int> size);

}  // namespace tessera::app
