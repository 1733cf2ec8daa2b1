#include <algorithm>
#include <set>
#include <utility>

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

/// Which maps may share a plane.
enum class Mixing : std::uint8_t { any_images, one_image };

/// Packs one material. The planes' sources stay null; `recipes` lists their planes in order, the height's last.
class Packer {
 public:
  Packer(const Material& material, const TextureOptions& options, Mixing mixing)
      : material_(material), options_(options) {
    std::vector<std::vector<Map>> sets;
    for (const Map map : maps_in_packing_order(material)) {
      textures.maps |= 1U << static_cast<int>(map);
      if (map == Map::height) continue;
      const auto fits = [&](const std::vector<Map>& set) {
        // A colour is weighted by its alpha before it is filtered, so those two are never parted.
        const bool may_mix = mixing == Mixing::any_images || (map == Map::alpha && set[0] == Map::base_color) ||
                             material.map(set[0]).image == material.map(map).image;
        return may_mix && share_lookups(material.map(set[0]), material.map(map));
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

/// Packing a material's maps together saves lookups, but makes a plane for each pairing of images. The texels are the
/// same either way, so where pairings multiply the memory, the images stay apart.
Mixing choose_mixing(std::span<const Material> materials, const TextureOptions& options) {
  const auto texels_with = [&](Mixing mixing) {
    std::set<PlaneRecipe> recipes;
    for (const Material& material : materials) {
      for (PlaneRecipe& recipe : Packer(material, options, mixing).recipes) recipes.insert(std::move(recipe));
    }
    std::int64_t texels = 0;
    for (const PlaneRecipe& recipe : recipes) texels += std::int64_t{recipe.size().x} * recipe.size().y;
    return texels;
  };
  return texels_with(Mixing::any_images) > 2 * texels_with(Mixing::one_image) ? Mixing::one_image : Mixing::any_images;
}

}  // namespace

std::vector<MaterialTextures> TextureStore::pack(std::span<const Material> materials, const TextureOptions& options) {
  const Mixing mixing = choose_mixing(materials, options);
  auto old_planes = std::exchange(planes_, {});
  std::vector<MaterialTextures> packed;
  packed.reserve(materials.size());
  for (const Material& material : materials) {
    Packer packer(material, options, mixing);
    auto recipe = packer.recipes.begin();
    const auto attach = [&](TextureGroup& group) {
      for (int p = 0; p < group.plane_count; ++p, ++recipe) {
        planes_.insert(old_planes.extract(*recipe));
        group.planes[p].source = &planes_.try_emplace(*recipe, *recipe).first->second;
      }
    };
    std::ranges::for_each(packer.textures.groups, attach);
    if (packer.textures.height) attach(*packer.textures.height);
    packed.push_back(std::move(packer.textures));
  }
  return packed;
}

void TextureStore::start_frame(Isa isa) {
  std::vector<LazyPlane*> due;
  for (auto& [recipe, plane] : planes_) {
    if (plane.start_frame(isa)) due.push_back(&plane);
  }
  if (!due.empty()) parallel_for(static_cast<int>(due.size()), [&](int i) { due[i]->finish(); });
}

void TextureStore::finish(Isa isa) {
  for (auto& [recipe, plane] : planes_) {
    plane.start_frame(isa);
    plane.finish();
  }
}

std::int64_t TextureStore::texels_made() const {
  std::int64_t texels = 0;
  for (const auto& [recipe, plane] : planes_) texels += plane.texels_made();
  return texels;
}

}  // namespace tessera
