#pragma once

#include <string>

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

namespace tessera::peer {

/// An OpenGL 4.5 context on llvmpipe with no window, current while this lives. Its end frees every object made in it.
class GlContext {
 public:
  explicit GlContext(int threads);
  ~GlContext();
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;

  /// Which llvmpipe and which Mesa.
  std::string description() const;

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

/// Links two files from shaders/, each after its own lines of prelude.
GLuint make_program(const std::string& vertex_file, const std::string& vertex_prelude, const std::string& fragment_file,
                    const std::string& fragment_prelude);

/// Throws if an earlier call failed.
void check_gl(const std::string& activity);

}  // namespace tessera::peer
