#pragma once

#include <string>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

namespace tessera {

/// A refusal is a right answer to bad input. But whatever loads must be sound, so an exception from here is a finding.
inline void load_sound_model_or_none(const std::string& source, const LoadOptions& options) {
  with_threads(1, [&] {
    Scene scene;
    try {
      scene = load_scene(source, options);
    } catch (const Error&) {
      return;
    }
    validate_scene(scene);
    for (const Primitive& primitive : scene.primitives) {
      validate_mesh(*primitive.mesh);
      validate_mesh(complete_mesh(*primitive.mesh, primitive.smoothing, {}, 0));
    }
  });
}

}  // namespace tessera
