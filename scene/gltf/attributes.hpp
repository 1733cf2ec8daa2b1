#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tessera/scene/deformation.hpp>
#include <tessera/scene/gltf/accessor.hpp>
#include <tessera/scene/gltf/compression.hpp>

namespace tessera::gltf {

/// The highest UV set of a primitive's `attributes`, plus one.
std::size_t count_uv_sets(const Json& attributes);

/// The accessors of a primitive or of a morph target. A fault in positions, joints or weights is an error. The others
/// only affect looks, and are repaired or left out.
class Attributes {
 public:
  Attributes(Document& document, const Json& json, bool is_morph_target, std::size_t uv_sets);

  std::size_t size() const { return accessors_.size(); }
  bool has_joints() const { return accessors_.contains("JOINTS_0"); }
  std::size_t position_count() const { return accessors_.at("POSITION").count(); }
  /// The only vertices whose numbers may not be zero, in rising order. Nothing unless every accessor is that sparse.
  std::optional<std::vector<std::uint32_t>> sparse_vertices() const;

  /// Each accessor must have an element for each vertex of `primitive`.
  void match_count(std::size_t vertices, const Json& primitive, Repairs& repairs);
  /// Reads from `decompressed` from now on. `draco` is the KHR_draco_mesh_compression object.
  void take_from(const DracoMesh& decompressed, const Json& draco, Repairs& repairs);

  void read_into(Mesh& mesh, Picks picks, Repairs& repairs) const;
  void read_into(MorphTarget& target, Picks picks, Repairs& repairs) const;
  std::vector<JointSet> read_joint_sets(Picks picks) const;

 private:
  template <class Vertices>
  void read_vertices(Vertices& into, Picks picks, float plain_color, Repairs& repairs) const;

  std::map<std::string, Accessor> accessors_;  ///< By their glTF names.
  std::size_t uv_sets_;
};

}  // namespace tessera::gltf
