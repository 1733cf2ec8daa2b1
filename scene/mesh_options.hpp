#pragma once

#include <cstdint>
#include <vector>

namespace tessera {

/// `automatic` keeps a mesh's own normals, and else follows its format. The others replace them.
enum class NormalSource : std::uint8_t { automatic, flat, smooth };
enum class NormalWeighting : std::uint8_t { angle, area, uniform };

/// How vertex normals are generated.
struct MeshOptions {
  NormalSource normals = NormalSource::automatic;
  NormalWeighting normal_weighting = NormalWeighting::angle;
  bool weld = true;         ///< Vertices at one position share a normal, across UV seams too.
  float crease_angle = 60;  ///< Faces whose normals differ by more degrees than this meet in a hard edge.

  bool operator==(const MeshOptions&) const = default;
};

/// What a mesh's format says about normals that the mesh lacks.
struct Smoothing {
  /// Faceted as glTF demands, or else welded and smoothed up to the crease angle.
  bool flat = false;
  /// If not empty, one per triangle, and it overrides the above: equal groups are smoothed together, and 0 is flat.
  std::vector<std::uint32_t> groups;
};

}  // namespace tessera
