#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/shading/material.hpp>

#include "gl.hpp"

namespace tessera::peer {

/// `depth` and then `shade_equal` make a frame with a pre-pass, and `shade` alone makes one without.
enum class Pass : std::uint8_t { shade, depth, shade_equal };

/// A material in one pass. Its shader holds just the work that this material needs there.
struct GlMaterial {
  const Material* material = nullptr;
  GLuint program = 0;
  std::vector<GLuint> textures;
  std::vector<GLuint> samplers;

  void bind() const;
};

/// Shares textures and programs between materials.
class GlMaterials {
 public:
  explicit GlMaterials(LightSettings light) : light_(std::move(light)) {}

  /// Throws for a material that the shaders cannot draw as Tessera does.
  GlMaterial make(const Material& material, Pass pass);

 private:
  GLuint texture(const TextureImage& image, bool is_srgb);
  GLuint program(Pass pass, const std::string& defines, const std::string& fragment_prelude);

  LightSettings light_;
  std::map<std::pair<const TextureImage*, bool>, GLuint> textures_;
  std::map<std::string, GLuint> programs_;
};

}  // namespace tessera::peer
