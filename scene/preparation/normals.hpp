#pragma once

#include <tessera/scene/preparation/mesh_preparation.hpp>

namespace tessera::preparation {

/// Internal: makes every normal a unit vector, and generates those that are absent or zero.
void complete_normals(Mesh& mesh, const Smoothing& smoothing, const MeshOptions& options);

}  // namespace tessera::preparation
