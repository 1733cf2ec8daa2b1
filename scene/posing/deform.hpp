#pragma once

#include <span>

#include <tessera/scene/deformation.hpp>

namespace tessera {

/// Keeps vertex colours between 0 and 1, as glTF demands.
void clamp_colors(Mesh& mesh);

/// Adds the weighted targets to `mesh`.
void apply_morph(Mesh& mesh, std::span<const MorphTarget> targets, std::span<const float> weights);

/// Where a skin puts its meshes: `frame` after `joint_matrices`.
struct PosedSkin {
  glm::dmat4 frame{1};
  std::vector<glm::dmat4> joint_matrices;
};

/// `world` holds each node's transform. The frame takes the first joint's position, which keeps the float vertices
/// small, and its mirroring.
PosedSkin pose_skin(const Skin& skin, std::span<const glm::dmat4> world);

/// The same pose, with the mean scale of these vertices' joints moved into the frame. A volume's thickness is in the
/// mesh's units, and follows the frame's scale.
PosedSkin with_scale_in_frame(PosedSkin skin, std::span<const JointSet> sets);

/// Moves each vertex by the weighted mean of its joints' matrices. Faces that those mirror keep their outer side.
void apply_skin(Mesh& mesh, std::span<const JointSet> sets, std::span<const glm::dmat4> joint_matrices);

}  // namespace tessera
