#pragma once

#include <span>

#include <tessera/scene/deformation.hpp>

namespace tessera {

/// Keeps vertex colours between 0 and 1, as glTF demands.
void clamp_colors(Mesh& mesh);

/// Adds the weighted targets to `mesh`.
void apply_morph(Mesh& mesh, std::span<const MorphTarget> targets, std::span<const float> weights);

/// Moves each vertex by the weighted mean of its joints' matrices.
void apply_skin(Mesh& mesh, std::span<const JointSet> sets, std::span<const glm::dmat4> joint_matrices);

}  // namespace tessera
