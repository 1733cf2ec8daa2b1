#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include <tessera/shading/inputs/material_constants.hpp>
#include <tessera/shading/material.hpp>
#include <tessera/shading/texture/lazy_plane.hpp>

namespace tessera {

struct TextureOptions {
  Filter filter = Filter::automatic;
  Compression normal_compression = Compression::none;
  bool decode_colors = true;
  bool decode_data = false;

  bool operator==(const TextureOptions&) const = default;
};

/// One material's maps, packed into groups.
struct MaterialTextures {
  std::vector<TextureGroup> groups;
  std::optional<TextureGroup> height;
  std::vector<int> uv_sets;  ///< The mesh's UV set in each slot.
  std::uint32_t maps = 0;
  int alpha_group = -1;
  bool color_is_weighted = false;
  bool shader_reads_tangents = false;  ///< The mesh then needs them, whatever its maps.
};

/// Owns the texels of a scene's materials.
class TextureStore {
 public:
  /// Keeps the planes that these materials need, and frees the others. The result is valid until the next call.
  std::vector<MaterialTextures> pack(std::span<const Material> materials, const TextureOptions& options);
  /// Call before each frame. It finishes the planes that earlier frames have read.
  void start_frame(Isa isa);
  /// Makes every texel now.
  void finish(Isa isa);

  std::size_t plane_count() const { return planes_.size(); }
  std::int64_t texels_made() const;

 private:
  std::map<PlaneRecipe, LazyPlane> planes_;
};

}  // namespace tessera
