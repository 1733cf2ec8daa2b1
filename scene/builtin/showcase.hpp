#pragma once

#include <tessera/scene/scene.hpp>

namespace tessera::builtin {

/// Internal: a still life in metal, marble and glaze, on a parquet floor before a tiled wall.
Scene make_showcase();

}  // namespace tessera::builtin
