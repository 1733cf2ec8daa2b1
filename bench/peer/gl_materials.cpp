#include "gl_materials.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "gl_environment.hpp"

namespace tessera::peer {
namespace {

struct MapUse {
  Map map;
  const char* macro;
  bool is_srgb;
  bool is_rgb;
};

/// Base colour comes first, so that alpha can share its fetch.
constexpr MapUse kMapUses[] = {
    {Map::base_color, "BASE_COLOR_MAP", true, true}, {Map::alpha, "ALPHA_MAP", true, false},
    {Map::emissive, "EMISSIVE_MAP", true, true},     {Map::normal, "NORMAL_MAP", false, true},
    {Map::metallic, "METALLIC_MAP", false, false},   {Map::roughness, "ROUGHNESS_MAP", false, false},
    {Map::occlusion, "OCCLUSION_MAP", false, false},
};

bool is_needed(Map map, const Material& material, Pass pass) {
  // After a pre-pass, the depth test has already cut out the mask.
  if (map == Map::alpha) return material.alpha_mode == AlphaMode::mask && pass != Pass::shade_equal;
  if (pass == Pass::depth) return false;
  if (map == Map::emissive) return material.emissive != Float3{0, 0, 0};
  return material.has(map) || (map != Map::normal && map != Map::occlusion);
}

void check_supported(const Material& material) {
  const bool has_plain_uvs = std::all_of(material.maps.begin(), material.maps.end(), [](const TextureMap& map) {
    return map.uv_set == 0 && map.transform == UvTransform{};
  });
  if (!has_plain_uvs || material.workflow != Workflow::metallic_roughness || material.alpha_mode == AlphaMode::blend) {
    throw std::runtime_error(fmt::format("the peer's shaders cannot draw the material '{}'", material.name));
  }
}

GLuint trilinear_sampler(const Sampler& sampler) {
  constexpr GLint kWraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  GLuint result = 0;
  glCreateSamplers(1, &result);
  glSamplerParameteri(result, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glSamplerParameteri(result, GL_TEXTURE_WRAP_S, kWraps[static_cast<int>(sampler.wrap_u)]);
  glSamplerParameteri(result, GL_TEXTURE_WRAP_T, kWraps[static_cast<int>(sampler.wrap_v)]);
  return result;
}

void set_uniform(GLuint program, const char* name, float value) {
  glProgramUniform1f(program, glGetUniformLocation(program, name), value);
}

void set_uniform(GLuint program, const char* name, Float3 value) {
  glProgramUniform3f(program, glGetUniformLocation(program, name), value.x, value.y, value.z);
}

}  // namespace

void GlMaterial::bind() const {
  glUseProgram(program);
  glBindTextures(0, static_cast<GLsizei>(textures.size()), textures.data());
  glBindSamplers(0, static_cast<GLsizei>(samplers.size()), samplers.data());
  (material->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
  set_uniform(program, "base_color", material->base_color);
  set_uniform(program, "emissive", material->emissive);
  set_uniform(program, "alpha", material->alpha);
  set_uniform(program, "alpha_cutoff", material->alpha_cutoff);
  set_uniform(program, "metallic", material->metallic);
  set_uniform(program, "roughness", material->roughness);
  set_uniform(program, "normal_scale", material->normal_scale);
  set_uniform(program, "occlusion_strength", material->occlusion_strength);
}

GlMaterial GlMaterials::make(const Material& material, Pass pass) {
  check_supported(material);
  GlMaterial result{&material};
  std::string defines;
  std::string declarations;
  std::string reads;
  for (const MapUse& use : kMapUses) {
    if (!is_needed(use.map, material, pass)) continue;
    const TextureMap& map = material.map(use.map);
    if (!map.image) {
      defines += fmt::format("#define {} 1.0\n", use.macro);
      continue;
    }
    // Maps in one image share one fetch. Alpha alone needs no sRGB decoding.
    const GLuint name = texture(*map.image, use.is_srgb && pass != Pass::depth);
    const std::size_t unit = std::find(result.textures.begin(), result.textures.end(), name) - result.textures.begin();
    if (unit == result.textures.size()) {
      result.textures.push_back(name);
      result.samplers.push_back(trilinear_sampler(map.sampler));
      declarations += fmt::format("layout(binding = {0}) uniform sampler2D map{0};\n", unit);
      reads += fmt::format(" vec4 texel{0} = texture(map{0}, uv);", unit);
    }
    defines += fmt::format("#define {} texel{}.{}\n", use.macro, unit,
                           use.is_rgb ? std::string("rgb") : std::string(1, "rgba"[map.channel]));
  }
  if (!result.textures.empty()) {
    defines += "#define TEXTURED\n";
    declarations += "in vec2 uv;\n";
  }
  if (is_needed(Map::alpha, material, pass)) defines += "#define ALPHA_MASK\n";
  if (pass == Pass::depth) defines += "#define DEPTH_ONLY\n";
  if (material.double_sided) defines += "#define DOUBLE_SIDED\n";
  if (light_.environment) defines += fmt::format("#define ENVIRONMENT\n#define LAST_LEVEL {}\n", kLastPrefilteredLevel);
  result.program = program(pass, defines, fmt::format("{}{}#define READ_TEXTURES{}\n", defines, declarations, reads));
  return result;
}

GLuint GlMaterials::texture(const TextureImage& image, bool is_srgb) {
  GLuint& name = textures_[{&image, is_srgb}];
  if (name != 0) return name;
  ByteImage texels(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto byte = [&](int channel) { return static_cast<std::uint8_t>(image.value(x, y, channel) >> 8); };
      texels.at(x, y) = {byte(0), byte(1), byte(2), byte(3)};
    }
  }
  const int levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(image.width, image.height))));
  glCreateTextures(GL_TEXTURE_2D, 1, &name);
  glTextureStorage2D(name, levels, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height);
  glTextureSubImage2D(name, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, texels.pixels.data());
  glGenerateTextureMipmap(name);
  return name;
}

GLuint GlMaterials::program(Pass pass, const std::string& defines, const std::string& fragment_prelude) {
  GLuint& name = programs_[fragment_prelude];
  if (name != 0) return name;
  name = make_program("surface.vert", defines, pass == Pass::depth ? "depth.frag" : "surface.frag", fragment_prelude);
  const Light& sun = light_.lights.at(0);
  const glm::vec3 to_sun(glm::normalize(-sun.direction));
  set_uniform(name, "to_sun", Float3{to_sun.x, to_sun.y, to_sun.z});
  set_uniform(name, "sun_irradiance",
              Float3{sun.color.x * sun.intensity, sun.color.y * sun.intensity, sun.color.z * sun.intensity});
  set_uniform(name, "ambient", light_.ambient.value_or(Float3{0, 0, 0}));
  glProgramUniform1i(name, glGetUniformLocation(name, "prefiltered"), kPrefilteredUnit);
  glProgramUniform1i(name, glGetUniformLocation(name, "irradiance"), kIrradianceUnit);
  glProgramUniform1i(name, glGetUniformLocation(name, "split_sum"), kSplitSumUnit);
  return name;
}

}  // namespace tessera::peer
