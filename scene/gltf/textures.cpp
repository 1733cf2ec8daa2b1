#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/gltf/extensions.hpp>
#include <tessera/scene/gltf/textures.hpp>
#include <tessera/scene/gltf/uri.hpp>
#include <tessera/scene/posing/gltf_values.hpp>

namespace tessera::gltf {
namespace {

constexpr std::string_view kLeftOut = "the texture is left out";

Wrap read_wrap(const Json& json) {
  switch (json.integer(10497)) {
    case 10497: return Wrap::repeat;
    case 33071: return Wrap::clamp;
    case 33648: return Wrap::mirror;
    default: json.fail("is not a wrap mode");
  }
}

Sampler read_sampler(const Json& json) {
  // OpenGL's codes, in which the lowest bit means linear.
  constexpr std::uint64_t kNearest = 9728;
  constexpr std::uint64_t kLinear = 9729;
  constexpr std::uint64_t kNearestMipmapNearest = 9984;
  constexpr std::uint64_t kNearestMipmapLinear = 9986;
  constexpr std::uint64_t kLinearMipmapLinear = 9987;
  const auto filter = [](const Json& code, std::uint64_t fallback) {
    const std::uint64_t value = code.integer(fallback);
    if (value != kNearest && value != kLinear && (value < kNearestMipmapNearest || value > kLinearMipmapLinear)) {
      code.fail("is not a filter");
    }
    return value;
  };
  const std::uint64_t minify = filter(json["minFilter"], kLinearMipmapLinear);
  Sampler sampler{read_wrap(json["wrapS"]), read_wrap(json["wrapT"]), filter(json["magFilter"], kLinear) % 2 == 1,
                  minify % 2 == 1};
  if (minify < kNearestMipmapLinear)
    sampler.mip = minify < kNearestMipmapNearest ? MipFilter::none : MipFilter::nearest;
  return sampler;
}

int read_uv_set(const Json& info) {
  const Json replacement = info.extension("KHR_texture_transform")["texCoord"];
  const std::uint64_t set = (replacement ? replacement : info["texCoord"]).integer(0);
  return static_cast<int>(std::min<std::uint64_t>(set, std::numeric_limits<int>::max()));
}

}  // namespace

std::array<double, 5> read_uv_placement(const Json& transform) {
  const auto [offset_u, offset_v] = transform["offset"].numbers<2>({0, 0});
  const auto [scale_u, scale_v] = transform["scale"].numbers<2>({1, 1});
  return {offset_u, offset_v, transform["rotation"].number(0), scale_u, scale_v};
}

TextureMap Textures::read_map(const Json& info, int channel) {
  if (!info) return {};
  Repairs& repairs = document_.repairs();
  Json texture;
  TextureMap map{.channel = channel};
  repairs.attempt(
      [&] {
        texture = document_.follow(info["index"], "textures");
        map.image = image_of(texture);
      },
      kLeftOut);
  if (!map.image) return {};

  repairs.attempt([&] { map.uv_set = read_uv_set(info); }, "the first UV set is used");
  repairs.attempt([&] {
    const Json transform = info.extension("KHR_texture_transform");
    if (transform) map.transform = gltf_uv_transform(read_uv_placement(transform));
  });
  if (const Json sampler = texture["sampler"]) {
    repairs.attempt([&] { map.sampler = read_sampler(document_.follow(sampler, "samplers")); });
  }
  return map;
}

/// A WebP beside a PNG or a JPEG is a smaller copy of it, so the WebP comes second.
Textures::SharedImage Textures::image_of(const Json& texture) {
  const Json usual = texture["source"];
  const Json webp = texture.extension("EXT_texture_webp")["source"];
  if (!usual && !webp) warn_of_lost_texture(texture, document_.repairs());
  const SharedImage found = usual ? image(usual) : nullptr;
  return found || !webp ? found : image(webp);
}

Textures::SharedImage Textures::image(const Json& index) {
  const Json json = document_.follow(index, "images");
  const auto [entry, is_new] = images_.try_emplace(index.integer());
  if (!is_new) return entry->second;
  if (!json["uri"]) return entry->second = plan_image(json);
  const auto [named, is_new_name] = images_by_uri_.try_emplace(json["uri"].text());
  if (is_new_name) named->second = plan_image(json);
  return entry->second = named->second;
}

Textures::SharedImage Textures::plan_image(const Json& json) {
  const Json uri = json["uri"];
  const ByteSpan view = uri ? ByteSpan() : document_.view(json["bufferView"]);
  Bytes file;
  try {
    if (uri) file = document_.read_uri(uri);
  } catch (const FileError& error) {
    document_.repairs().warn(error.what(), kLeftOut);
    return nullptr;
  }

  std::string name = !uri || is_data_uri(uri.text()) ? json.path() : fmt::format("{} ({})", json.path(), uri.text());
  try {
    document_.reserve(file.size() + decoded_texture_size(uri ? file : view, name), 1, json);
  } catch (const DataError& error) {
    document_.repairs().warn(error.what(), kLeftOut);
    return nullptr;
  }
  const auto decoded = std::make_shared<TextureImage>();
  document_.defer([decoded, view, file = std::move(file), name = std::move(name)](Repairs& repairs) {
    try {
      *decoded = decode_texture(file.empty() ? view : file, name);
    } catch (const DataError& error) {
      repairs.warn(error.what(), kLeftOut);
    }
  });
  return decoded;
}

}  // namespace tessera::gltf
