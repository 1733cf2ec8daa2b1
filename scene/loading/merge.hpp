#pragma once

#include <tessera/scene/scene.hpp>

namespace tessera {

/// Adds `from` to the ends of the lists of `into`, under a new root node that has `transform`. Variants of one name
/// become one variant. The settings of `from` are left behind.
void append_scene(Scene& into, Scene from, const glm::dmat4& transform);

}  // namespace tessera
