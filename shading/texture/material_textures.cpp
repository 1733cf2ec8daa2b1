#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/shading/material_table.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>
#include <tessera/shading/texture/material_textures.hpp>

namespace tessera {
namespace {

/// Maps of three channels come first, so that each starts a plane. The alpha map is the first of the others, so it
/// lands in the first plane, behind the base colour if that is there.
std::vector<Map> maps_in_packing_order(const Material& material) {
  std::vector<Map> maps;
  for (const int channels : {3, 1}) {
    for (const MapInfo& info : kMapTable) {
      if (info.channels == channels && material.has(info.map)) maps.push_back(info.map);
    }
  }
  return maps;
}

bool share_lookups(const TextureMap& a, const TextureMap& b) {
  return a.image->width == b.image->width && a.image->height == b.image->height && a.uv_set == b.uv_set &&
         a.transform == b.transform && a.sampler == b.sampler;
}

Sampler with_filter(Sampler sampler, Filter filter) {
  if (filter == Filter::automatic) return sampler;
  sampler.magnify_linear = sampler.minify_linear = filter != Filter::nearest;
  sampler.mip = filter == Filter::nearest || filter == Filter::bilinear ? MipFilter::none : MipFilter::linear;
  return sampler;
}

/// Packs one material. The groups' texel pointers stay null; `recipes` lists their planes in order, the height's last.
class Packer {
 public:
  Packer(const Material& material, const TextureOptions& options) : material_(material), options_(options) {
    std::vector<std::vector<Map>> sets;
    for (const Map map : maps_in_packing_order(material)) {
      textures.maps |= 1U << static_cast<int>(map);
      if (map == Map::height) continue;
      const auto fits = [&](const std::vector<Map>& set) {
        return share_lookups(material.map(set[0]), material.map(map));
      };
      const auto set = std::find_if(sets.begin(), sets.end(), fits);
      (set == sets.end() ? sets.emplace_back() : *set).push_back(map);
    }
    for (const std::vector<Map>& set : sets) textures.groups.push_back(make_group(set));
    if (material.has(Map::height)) textures.height = make_group({Map::height});
  }

  MaterialTextures textures;
  std::vector<PlaneRecipe> recipes;

 private:
  int uv_slot(int uv_set) {
    std::vector<int>& sets = textures.uv_sets;
    if (std::find(sets.begin(), sets.end(), uv_set) == sets.end()) sets.push_back(uv_set);
    if (sets.size() > kUvSlots) {
      throw LimitError(fmt::format("material '{}' uses more than {} UV sets", printable(material_.name), kUvSlots));
    }
    return static_cast<int>(std::find(sets.begin(), sets.end(), uv_set) - sets.begin());
  }

  /// Each map goes into the first plane with room for it.
  TextureGroup make_group(const std::vector<Map>& set) {
    const TextureMap& first = material_.map(set[0]);
    const std::vector<MipLevel> levels = lay_out_plane({first.image->width, first.image->height}).levels;
    TextureGroup group = {.uv_slot = uv_slot(first.uv_set),
                          .transformed = first.transform != UvTransform{},
                          .transform = first.transform,
                          .sampler = with_filter(first.sampler, options_.filter),
                          .anisotropic = options_.filter == Filter::anisotropic,
                          .last_level = static_cast<int>(levels.size()) - 2};
    std::copy(levels.begin(), levels.end(), group.levels);

    const std::size_t first_recipe = recipes.size();
    for (const Map map : set) {
      const MapInfo& info = map_info(map);
      const bool is_normal = info.content == MapContent::normal;
      int index = 0;
      while (group.planes[index].channel_count + info.channels > 4) ++index;
      if (index == group.plane_count) {
        ++group.plane_count;
        recipes.push_back({.wrap_u = first.sampler.wrap_u,
                           .wrap_v = first.sampler.wrap_v,
                           .is_normal = is_normal,
                           .compression = is_normal ? options_.normal_compression : Compression::none});
      }
      add_map(map, group.planes[index], recipes[first_recipe + index]);
      if (map == Map::alpha) {
        textures.alpha_group = static_cast<int>(textures.groups.size());
        textures.color_is_weighted = recipes[first_recipe].weighted_by_alpha = set[0] == Map::base_color;
      }
    }
    return group;
  }

  void add_map(Map map, TexelPlane& plane, PlaneRecipe& recipe) const {
    const TextureMap& source = material_.map(map);
    const MapInfo& info = map_info(map);
    const bool srgb =
        info.content == MapContent::color ? options_.decode_colors : options_.decode_data && map != Map::alpha;
    for (int c = 0; c < info.channels; ++c) {
      plane.channels[plane.channel_count++] = first_channel(map) + c;
      recipe.sources.push_back({source.image, info.channels == 1 ? source.channel : c, srgb});
    }
  }

  const Material& material_;
  const TextureOptions& options_;
};

/// Finds recipes among many by their first image.
class RecipeIndex {
 public:
  /// The number under which an equal recipe was added, or else `number`, under which this one now is.
  std::size_t add(const PlaneRecipe& recipe, std::size_t number) {
    auto& candidates = by_image_[recipe.sources[0].image.get()];
    for (const auto& [known, known_number] : candidates) {
      if (known == recipe) return known_number;
    }
    candidates.emplace_back(recipe, number);
    return number;
  }

 private:
  std::map<const TextureImage*, std::vector<std::pair<PlaneRecipe, std::size_t>>> by_image_;
};

}  // namespace

std::vector<MaterialTextures> TextureStore::pack(std::span<const Material> materials, const TextureOptions& options) {
  std::vector<MaterialTextures> packed;
  std::vector<Plane> wanted;
  std::vector<std::size_t> uses;
  RecipeIndex index;
  for (const Material& material : materials) {
    Packer packer(material, options);
    packed.push_back(std::move(packer.textures));
    for (const PlaneRecipe& recipe : packer.recipes) {
      uses.push_back(index.add(recipe, wanted.size()));
      if (uses.back() == wanted.size()) wanted.push_back({recipe, {}});
    }
  }

  for (Plane& old : planes_) {
    const std::size_t number = index.add(old.recipe, wanted.size());
    if (number < wanted.size()) wanted[number].texels = std::move(old.texels);
  }
  planes_ = std::move(wanted);
  parallel_for(static_cast<int>(planes_.size()), [&](int i) {
    if (planes_[i].texels.size() == 0) planes_[i].texels = build_plane(planes_[i].recipe);
  });

  auto use = uses.begin();
  const auto attach = [&](TextureGroup& group) {
    for (int p = 0; p < group.plane_count; ++p) group.planes[p].texels = planes_[*use++].texels.data();
  };
  for (MaterialTextures& textures : packed) {
    std::for_each(textures.groups.begin(), textures.groups.end(), attach);
    if (textures.height) attach(*textures.height);
  }
  return packed;
}

}  // namespace tessera
