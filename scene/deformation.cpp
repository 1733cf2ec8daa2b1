#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/scene/posing/deform.hpp>

namespace tessera {
namespace {

template <class Vector>
void add_weighted(std::vector<Vector>& values, const std::vector<Vector>& offsets, float weight,
                  std::span<const std::uint32_t> vertices) {
  using Numbers = std::array<float, sizeof(Vector) / sizeof(float)>;
  for (std::size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) {
    Vector& value = values[vertices.empty() ? i : vertices[i]];
    auto sum = std::bit_cast<Numbers>(value);
    const auto offset = std::bit_cast<Numbers>(offsets[i]);
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += weight * offset[k];
    value = std::bit_cast<Vector>(sum);
  }
}

template <class Vector>
void set_xyz(Vector& v, const glm::dvec3& value) {
  v.x = static_cast<float>(value.x);
  v.y = static_cast<float>(value.y);
  v.z = static_cast<float>(value.z);
}

template <class Vector>
void turn(Vector& direction, const glm::dmat3& matrix) {
  const glm::dvec3 turned = matrix * glm::dvec3(direction.x, direction.y, direction.z);
  const double length = glm::length(turned);
  if (length > 0) set_xyz(direction, turned / length);
}

/// The inverse transpose, but for a positive factor. Unlike that, it exists for a flattened mesh too.
glm::dmat3 normal_matrix(const glm::dmat3& m) {
  const glm::dmat3 cofactors = cofactors_of(m);
  return glm::dot(m[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

/// A joint without weight does not count, whatever its number.
template <class Visit>
void for_each_influence(const JointSet& set, std::size_t vertex, Visit visit) {
  const auto joints = std::bit_cast<std::array<std::uint16_t, 4>>(set.joints[vertex]);
  const auto weights = std::bit_cast<std::array<float, 4>>(set.weights[vertex]);
  for (std::size_t i = 0; i < joints.size(); ++i) {
    if (weights[i] != 0) visit(joints[i], weights[i]);
  }
}

glm::dmat4 blend_joints(std::size_t vertex, std::span<const JointSet> sets, std::span<const glm::dmat4> matrices) {
  glm::dmat4 sum(0);
  double total = 0;
  for (const JointSet& set : sets) {
    for_each_influence(set, vertex, [&](std::size_t joint, double weight) {
      if (joint >= matrices.size()) {
        throw DataError(fmt::format("vertex {} follows joint {}, but the skin has {}", vertex, joint, matrices.size()));
      }
      sum += matrices[joint] * weight;
      total += weight;
    });
  }
  // Rounded weights seldom add up to 1.
  return total > 0 ? sum * (1 / total) : matrices.front();
}

/// A vertex is mirrored if most of its weight is on joints that are, and a face if most of its corners are.
void turn_mirrored_faces(Mesh& mesh, std::span<const JointSet> sets, std::span<const glm::dmat4> matrices) {
  std::vector<bool> mirrors;
  for (const glm::dmat4& matrix : matrices) mirrors.push_back(glm::determinant(glm::dmat3(matrix)) < 0);
  if (std::find(mirrors.begin(), mirrors.end(), true) == mirrors.end()) return;

  std::vector<int> mirrored(mesh.positions.size());
  for (std::size_t vertex = 0; vertex < mirrored.size(); ++vertex) {
    double vote = 0;
    for (const JointSet& set : sets) {
      for_each_influence(set, vertex,
                         [&](std::size_t joint, double weight) { vote += mirrors[joint] ? weight : -weight; });
    }
    mirrored[vertex] = vote > 0 ? 1 : 0;
    if (vote > 0 && !mesh.tangents.empty()) mesh.tangents[vertex].w *= -1;
  }
  if (mesh.topology != Topology::triangles) return;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::uint32_t* corners = &mesh.indices[first];
    if (mirrored[corners[0]] + mirrored[corners[1]] + mirrored[corners[2]] >= 2) std::swap(corners[1], corners[2]);
  }
}

}  // namespace

std::size_t Deformation::joints_needed() const {
  std::size_t needed = 0;
  for (const JointSet& set : joint_sets) {
    for (std::size_t vertex = 0; vertex < set.joints.size(); ++vertex) {
      for_each_influence(set, vertex,
                         [&](std::size_t joint, double /*weight*/) { needed = std::max(needed, joint + 1); });
    }
  }
  return needed;
}

void clamp_colors(Mesh& mesh) {
  for (Float4& color : mesh.colors) {
    for (float* part : {&color.x, &color.y, &color.z, &color.w}) *part = std::clamp(*part, 0.0F, 1.0F);
  }
}

void apply_morph(Mesh& mesh, std::span<const MorphTarget> targets, std::span<const float> weights) {
  for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
    if (weights[i] == 0) continue;
    const MorphTarget& target = targets[i];
    add_weighted(mesh.positions, target.positions, weights[i], target.vertices);
    add_weighted(mesh.normals, target.normals, weights[i], target.vertices);
    add_weighted(mesh.tangents, target.tangents, weights[i], target.vertices);
    add_weighted(mesh.colors, target.colors, weights[i], target.vertices);
    for (std::size_t set = 0; set < std::min(mesh.uv_sets.size(), target.uv_sets.size()); ++set) {
      add_weighted(mesh.uv_sets[set], target.uv_sets[set], weights[i], target.vertices);
    }
  }
  for (Float4& tangent : mesh.tangents) turn(tangent, glm::dmat3(1));
  clamp_colors(mesh);
}

PosedSkin pose_skin(const Skin& skin, std::span<const glm::dmat4> world) {
  const glm::dmat4& first = world[skin.joints.front().node];
  PosedSkin posed;
  posed.frame[3] = first[3];
  if (glm::determinant(first * skin.joints.front().inverse_bind) < 0) posed.frame[0].x = -1;
  const glm::dmat4 to_frame = glm::inverse(posed.frame);
  for (const Joint& joint : skin.joints) {
    posed.joint_matrices.push_back(to_frame * world[joint.node] * joint.inverse_bind);
  }
  return posed;
}

PosedSkin with_scale_in_frame(PosedSkin skin, std::span<const JointSet> sets) {
  std::vector<double> scales;
  for (const glm::dmat4& m : skin.joint_matrices) {
    scales.push_back((glm::length(m[0]) + glm::length(m[1]) + glm::length(m[2])) / 3);
  }
  double sum = 0;
  double total = 0;
  for (const JointSet& set : sets) {
    for (std::size_t vertex = 0; vertex < set.joints.size(); ++vertex) {
      for_each_influence(set, vertex, [&](std::size_t joint, double weight) {
        if (joint < scales.size()) sum += scales[joint] * weight;
        total += weight;
      });
    }
  }
  constexpr double kRoundingOfBindMatrices = 1e-5;
  const double scale = sum / total;
  if (!std::isnormal(scale) || std::abs(scale - 1) < kRoundingOfBindMatrices) return skin;
  skin.frame *= glm::dmat4(glm::dmat3(scale));
  for (glm::dmat4& matrix : skin.joint_matrices) matrix = glm::dmat4(glm::dmat3(1 / scale)) * matrix;
  return skin;
}

void apply_skin(Mesh& mesh, std::span<const JointSet> sets, std::span<const glm::dmat4> joint_matrices) {
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const glm::dmat4 matrix = blend_joints(i, sets, joint_matrices);
    set_xyz(mesh.positions[i], matrix * glm::dvec4(to_double(mesh.positions[i]), 1));
    if (!mesh.normals.empty()) turn(mesh.normals[i], normal_matrix(matrix));
    if (!mesh.tangents.empty()) turn(mesh.tangents[i], matrix);
  }
  turn_mirrored_faces(mesh, sets, joint_matrices);
}

}  // namespace tessera
