#include "gl_environment.hpp"

#include <bit>

#include "gl.hpp"

namespace tessera::peer {
namespace {

constexpr int kPrefilteredSide = 256;
constexpr int kIrradianceSide = 16;
constexpr int kTableSide = 32;
constexpr GLenum kLightFormat = GL_RGBA32F;

GLuint make_texture(GLenum target, GLenum format, int width, int height, int levels) {
  GLuint texture = 0;
  glCreateTextures(target, 1, &texture);
  glTextureStorage2D(texture, levels, format, width, height);
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void bind_panorama(const FloatImage& panorama) {
  const int levels = static_cast<int>(std::bit_width(static_cast<unsigned>(panorama.height)));
  const GLuint texture = make_texture(GL_TEXTURE_2D, GL_RGBA32F, panorama.width, panorama.height, levels);
  glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_REPEAT);
  glTextureSubImage2D(texture, 0, 0, 0, panorama.width, panorama.height, GL_RGBA, GL_FLOAT, panorama.pixels.data());
  glGenerateTextureMipmap(texture);
  glBindTextureUnit(0, texture);
}

GLuint use_program(const std::string& job) {
  const GLuint program = make_program("screen.vert", "", "environment.frag", "#define " + job + "\n");
  glUseProgram(program);
  return program;
}

void fill(GLenum target, GLuint texture, int level, int side) {
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, texture, level);
  glViewport(0, 0, side, side);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

GLuint make_cube(const std::string& job, int side, int levels) {
  const GLuint program = use_program(job);
  const GLuint cube = make_texture(GL_TEXTURE_CUBE_MAP, kLightFormat, side, side, levels);
  for (int level = 0; level < levels; ++level) {
    glUniform1f(glGetUniformLocation(program, "roughness"), static_cast<float>(level) / kLastPrefilteredLevel);
    for (int face = 0; face < 6; ++face) {
      glUniform1i(glGetUniformLocation(program, "face"), face);
      fill(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, level, side >> level);
    }
  }
  return cube;
}

}  // namespace

void bind_environment(const FloatImage& panorama) {
  GLuint framebuffer = 0;
  GLuint no_vertices = 0;
  glCreateFramebuffers(1, &framebuffer);
  glCreateVertexArrays(1, &no_vertices);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindVertexArray(no_vertices);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  bind_panorama(panorama);

  glBindTextureUnit(kPrefilteredUnit, make_cube("PREFILTER", kPrefilteredSide, kLastPrefilteredLevel + 1));
  glBindTextureUnit(kIrradianceUnit, make_cube("IRRADIANCE", kIrradianceSide, 1));
  use_program("TABLE");
  const GLuint table = make_texture(GL_TEXTURE_2D, GL_RGBA8, kTableSide, kTableSide, 1);
  fill(GL_TEXTURE_2D, table, 0, kTableSide);
  glBindTextureUnit(kSplitSumUnit, table);
  check_gl("preparing the environment");
}

}  // namespace tessera::peer
