#pragma once

// Internal: reads a material's maps wherever a user's shader asks, through the filters that the built-in shading uses.

#include <tessera/shading/inputs/context.hpp>
#include <tessera/shading/texture/sampling.hpp>

namespace tessera::inline TESSERA_ISA {

struct MapReader {
  const ShadingContext* context;
  Batch* scratch;  ///< The filters work on batches, and the shader's own is in use.

  bool has(Map map) const { return find(map).group != nullptr; }

  /// A map that the material lacks gives what changes nothing: white, or a normal that is not tilted.
  template <Lanes F>
  Vec3<F> read(Map map, const UvPoint<F>& at) const {
    const MapInfo& info = kMapTable[static_cast<int>(map)];
    const auto [group, plane] = find(map);
    if (group == nullptr) return info.content == MapContent::normal ? Vec3<F>{0.5F, 0.5F, 1.0F} : splat<F>(1.0F);

    // Infinity and NaN would choose different mip levels on different instruction sets.
    const auto finite = [](const Vec2<F>& v) { return Vec2<F>{clamp(v.x, -1e9F, 1e9F), clamp(v.y, -1e9F, 1e9F)}; };
    UvPoint<Column>& columns = scratch->point.uv[group->uv_slot];
    store(columns.uv, 0, finite(at.uv));
    store(columns.ddx, 0, finite(at.ddx));
    store(columns.ddy, 0, finite(at.ddy));
    scratch->count = kLanes<F>;
    sample_textures<F>(*group, plane + 1, *scratch, NoProbe());

    const auto number = [&](Map single) { return load<F>(scratch->channels[first_channel(single)], 0); };
    if (info.channels == 1) return splat<F>(number(map));
    const Vec3<F> texel = map_texel<F>(*scratch, map, 0);
    if (map != Map::base_color || !context->unpainted.color_is_weighted) return texel;
    return texel * ((1.0F + kLeastColorWeight) / (number(Map::alpha) + kLeastColorWeight));
  }

 private:
  struct Place {
    const TextureGroup* group;
    int plane;
  };

  Place find(Map map) const {
    if (map == Map::height) return {context->heights, 0};
    const MaterialConstants& material = context->unpainted;
    for (const TextureGroup* group = material.groups; group != material.groups + material.group_count; ++group) {
      for (int p = 0; p < group->plane_count; ++p) {
        for (int c = 0; c < group->planes[p].channel_count; ++c) {
          if (group->planes[p].channels[c] == first_channel(map)) return {group, p};
        }
      }
    }
    return {nullptr, 0};
  }
};

}  // namespace tessera::inline TESSERA_ISA
