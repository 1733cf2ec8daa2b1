#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>

#include <tessera/scene/gltf/document.hpp>
#include <tessera/shading/material.hpp>

namespace tessera::gltf {

/// What `gltf_uv_transform` takes, from a KHR_texture_transform object.
std::array<double, 5> read_uv_placement(const Json& transform);

/// Reads the textures that are asked for, and defers decoding their images.
class Textures {
 public:
  explicit Textures(Document& document) : document_(document) {}

  /// `info` is a material's reference to a texture. The map has no image if that cannot be had, and an image that then
  /// fails to decode is left without texels.
  TextureMap read_map(const Json& info, int channel);

 private:
  using SharedImage = std::shared_ptr<const TextureImage>;

  SharedImage image_of(const Json& texture);
  SharedImage image(const Json& index);
  SharedImage plan_image(const Json& json);

  Document& document_;
  std::map<std::uint64_t, SharedImage> images_;
  std::map<std::string_view, SharedImage> images_by_uri_;
};

}  // namespace tessera::gltf
