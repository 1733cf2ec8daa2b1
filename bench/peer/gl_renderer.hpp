#pragma once

#include <map>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/pose.hpp>

#include "gl_materials.hpp"

namespace tessera::peer {

/// Draws a scene in the current context as a careful OpenGL program would: it skips objects outside the view, and draws
/// the others from front to back, the masked ones last. Of the settings, it reads size, samples, camera and lights.
class GlRenderer {
 public:
  /// The scene must outlive this.
  GlRenderer(const Scene& scene, const Settings& settings);

  /// Returns when the frame's bytes are in memory, with its samples resolved.
  void draw(const CameraSettings& camera, bool depth_pre_pass) const;

  ByteImage read_pixels() const;

 private:
  struct Object {
    GLuint vertices = 0;
    GLsizei index_count = 0;
    int material = 0;
    glm::dmat4 transform{1};
    glm::dvec3 low{0};  ///< Its box, in its own space.
    glm::dvec3 high{0};
  };

  std::vector<const Object*> objects_in_view(const glm::dmat4& world_to_clip) const;
  void draw_pass(Pass pass, const std::vector<const Object*>& objects, const glm::dmat4& world_to_clip,
                 const glm::dvec3& eye) const;

  const Scene& scene_;
  Vec2<int> size_;
  GLuint target_ = 0;
  GLuint resolved_ = 0;  ///< `target_` itself, with one sample.
  std::vector<Object> objects_;
  std::map<Pass, std::vector<GlMaterial>> materials_;
};

}  // namespace tessera::peer
