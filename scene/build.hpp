#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tessera/scene/scene.hpp>

// Scenes from a program's own arrays.
namespace tessera {

/// Adds a node that shows `mesh` in `material`, and returns its number. A mesh without indices uses its positions in
/// order. Missing normals and tangents are made when it is drawn. Throws DataError, and then adds nothing.
int add_object(Scene& scene, Mesh mesh, const Material& material = {}, const glm::dmat4& transform = glm::dmat4(1));

/// Adds a node that carries the light, and returns its number. It shines beside the lights of the settings.
int add_light(Scene& scene, const Light& light);

/// Copies rows of texels, from the top, with 1 to 4 channels each. The Map that it serves decides whether they are
/// sRGB. Throws DataError if the samples do not fill the size.
std::shared_ptr<const TextureImage> make_texture(int width, int height, int channels,
                                                 std::span<const std::uint8_t> samples);
std::shared_ptr<const TextureImage> make_texture(int width, int height, int channels,
                                                 std::span<const std::uint16_t> samples);

}  // namespace tessera
