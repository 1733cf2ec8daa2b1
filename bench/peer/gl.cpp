#include "gl.hpp"

#include <array>
#include <cstdlib>
#include <stdexcept>

#include <EGL/eglext.h>
#include <fmt/format.h>

#include <tessera/core/files.hpp>

namespace tessera::peer {
namespace {

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

void attach_shader(GLuint program, GLenum stage, const std::string& file, const std::string& prelude) {
  const Bytes body = read_file(std::filesystem::path(TESSERA_PEER_SHADERS) / file);
  const std::string source = fmt::format("#version 450 core\n{}#line 1\n{}", prelude, as_text(body));
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(fmt::format("{}: {}", file, log.data()));
  }
  glAttachShader(program, shader);
}

}  // namespace

GlContext::GlContext(int threads) {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);
  // With 0 it rasterizes on the calling thread, which is how it runs on one core.
  setenv("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads).c_str(), 1);

  display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
    throw std::runtime_error("cannot start Mesa's surfaceless EGL; install libegl-mesa0 and libgl1-mesa-dri");
  }
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  if (context_ == EGL_NO_CONTEXT || eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    throw std::runtime_error("this Mesa offers no OpenGL 4.5 context");
  }
  if (!gl_string(GL_RENDERER).starts_with("llvmpipe")) {
    throw std::runtime_error("expected llvmpipe, but EGL gave " + gl_string(GL_RENDERER));
  }
}

GlContext::~GlContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

std::string GlContext::description() const { return gl_string(GL_RENDERER) + ", OpenGL " + gl_string(GL_VERSION); }

GLuint make_program(const std::string& vertex_file, const std::string& vertex_prelude, const std::string& fragment_file,
                    const std::string& fragment_prelude) {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex_file, vertex_prelude);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment_file, fragment_prelude);
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) throw std::runtime_error(fmt::format("cannot link {} with {}", vertex_file, fragment_file));
  return program;
}

void check_gl(const std::string& activity) {
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR) throw std::runtime_error(fmt::format("OpenGL error {:#x} while {}", error, activity));
}

}  // namespace tessera::peer
