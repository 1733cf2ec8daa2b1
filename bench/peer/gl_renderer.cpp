#include "gl_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <tessera/scene/environment/environments.hpp>

#include "gl_environment.hpp"

namespace tessera::peer {
namespace {

/// The scenes are a few units to a few tens across, which 24 bits of depth resolve well from here.
constexpr double kNear = 0.05;
constexpr double kFar = 1000;

void attach_storage(GLuint framebuffer, GLenum attachment, GLenum format, Vec2<int> size, int samples) {
  GLuint storage = 0;
  glCreateRenderbuffers(1, &storage);
  glNamedRenderbufferStorageMultisample(storage, samples == 1 ? 0 : samples, format, size.x, size.y);
  glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, storage);
}

GLuint make_color_target(Vec2<int> size, int samples) {
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  attach_storage(framebuffer, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, size, samples);
  return framebuffer;
}

template <class Element>
GLuint make_buffer(const std::vector<Element>& elements) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(), 0);
  return buffer;
}

template <class Element>
void add_attribute(GLuint vertices, GLuint location, const std::vector<Element>& elements) {
  if (elements.empty()) return;
  glVertexArrayVertexBuffer(vertices, location, make_buffer(elements), 0, sizeof(Element));
  glVertexArrayAttribFormat(vertices, location, sizeof(Element) / sizeof(float), GL_FLOAT, GL_FALSE, 0);
  glEnableVertexArrayAttrib(vertices, location);
}

GLuint upload(const Mesh& mesh) {
  GLuint vertices = 0;
  glCreateVertexArrays(1, &vertices);
  glVertexArrayElementBuffer(vertices, make_buffer(mesh.indices));
  add_attribute(vertices, 0, mesh.positions);
  add_attribute(vertices, 1, mesh.normals);
  add_attribute(vertices, 2, mesh.tangents);
  if (!mesh.uv_sets.empty()) add_attribute(vertices, 3, mesh.uv_sets[0]);
  return vertices;
}

/// True if all of a box's corners lie beyond one of the view's planes.
bool is_out_of_view(const glm::dvec3& low, const glm::dvec3& high, const glm::dmat4& to_clip) {
  unsigned beyond_all = ~0U;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec4 p = to_clip * glm::dvec4(glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1);
    unsigned beyond = 0;
    for (int axis = 0; axis < 3; ++axis) beyond = beyond << 2 | (p[axis] > p.w ? 1 : 0) | (p[axis] < -p.w ? 2 : 0);
    beyond_all &= beyond;
  }
  return beyond_all != 0;
}

void set_matrix(GLuint program, const char* name, const glm::mat4& matrix) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, &matrix[0][0]);
}

}  // namespace

GlRenderer::GlRenderer(const Scene& scene, const Settings& settings) : scene_(scene), size_(settings.size) {
  if (settings.light.environment) bind_environment(load_environment(*settings.light.environment));
  target_ = make_color_target(size_, settings.samples);
  attach_storage(target_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size_, settings.samples);
  resolved_ = settings.samples == 1 ? target_ : make_color_target(size_, 1);

  GlMaterials library(settings.light);
  for (const Pass pass : {Pass::shade, Pass::depth, Pass::shade_equal}) {
    for (const Material& material : scene.materials) materials_[pass].push_back(library.make(material, pass));
  }

  std::map<const Mesh*, GLuint> uploaded;
  const Pose pose = pose_scene(scene, {});
  for (const Instance& instance : pose.instances) {
    const Mesh& mesh = *instance.mesh;
    if (!uploaded.contains(&mesh)) uploaded[&mesh] = upload(mesh);
    Object object{uploaded[&mesh],      static_cast<GLsizei>(mesh.indices.size()),
                  instance.material,    instance.transform,
                  glm::dvec3(INFINITY), glm::dvec3(-INFINITY)};
    for (const Float3& p : mesh.positions) {
      object.low = glm::min(object.low, glm::dvec3(p.x, p.y, p.z));
      object.high = glm::max(object.high, glm::dvec3(p.x, p.y, p.z));
    }
    objects_.push_back(object);
  }
  check_gl("preparing the scene");
}

std::vector<const GlRenderer::Object*> GlRenderer::objects_in_view(const glm::dmat4& world_to_clip) const {
  std::vector<std::tuple<bool, double, const Object*>> ranked;
  for (const Object& object : objects_) {
    const glm::dmat4 to_clip = world_to_clip * object.transform;
    if (is_out_of_view(object.low, object.high, to_clip)) continue;
    const double distance = (to_clip * glm::dvec4((object.low + object.high) / 2.0, 1)).w;
    ranked.emplace_back(scene_.materials[object.material].alpha_mode == AlphaMode::mask, distance, &object);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<const Object*> objects(ranked.size());
  std::transform(ranked.begin(), ranked.end(), objects.begin(), [](const auto& entry) { return std::get<2>(entry); });
  return objects;
}

void GlRenderer::draw_pass(Pass pass, const std::vector<const Object*>& objects, const glm::dmat4& world_to_clip,
                           const glm::dvec3& eye) const {
  const GLboolean writes_color = pass != Pass::depth;
  glColorMask(writes_color, writes_color, writes_color, writes_color);
  glDepthMask(pass != Pass::shade_equal);
  glDepthFunc(pass == Pass::shade_equal ? GL_EQUAL : GL_LESS);
  for (const Object* object : objects) {
    const GlMaterial& material = materials_.at(pass)[object->material];
    material.bind();
    const glm::dmat3 linear(object->transform);
    const glm::mat3 normal_matrix(glm::transpose(glm::inverse(linear)));
    const bool is_mirrored = glm::determinant(linear) < 0;
    set_matrix(material.program, "object_to_clip", world_to_clip * object->transform);
    set_matrix(material.program, "object_to_world", glm::translate(glm::dmat4(1), -eye) * object->transform);
    glUniformMatrix3fv(glGetUniformLocation(material.program, "normal_matrix"), 1, GL_FALSE, &normal_matrix[0][0]);
    glUniform1f(glGetUniformLocation(material.program, "handedness"), is_mirrored ? -1 : 1);
    // The picture is upside down to OpenGL, which reverses the winding.
    glFrontFace(is_mirrored ? GL_CCW : GL_CW);
    glBindVertexArray(object->vertices);
    glDrawElements(GL_TRIANGLES, object->index_count, GL_UNSIGNED_INT, nullptr);
  }
}

void GlRenderer::draw(const CameraSettings& camera, bool depth_pre_pass) const {
  const double aspect = static_cast<double>(size_.x) / size_.y;
  // The first row in memory is the top one, as in Tessera, so that both put their samples in the same places.
  const glm::dmat4 world_to_clip = glm::scale(glm::dmat4(1), {1, -1, 1}) *
                                   glm::perspective(glm::radians(*camera.fov), aspect, kNear, kFar) *
                                   glm::lookAt(*camera.eye, *camera.target, {0, 1, 0});
  const std::vector<const Object*> objects = objects_in_view(world_to_clip);

  glBindFramebuffer(GL_FRAMEBUFFER, target_);
  glViewport(0, 0, size_.x, size_.y);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glDepthMask(GL_TRUE);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (depth_pre_pass) draw_pass(Pass::depth, objects, world_to_clip, *camera.eye);
  draw_pass(depth_pre_pass ? Pass::shade_equal : Pass::shade, objects, world_to_clip, *camera.eye);
  if (resolved_ != target_) {
    glBlitNamedFramebuffer(target_, resolved_, 0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
  }
  glFinish();
}

ByteImage GlRenderer::read_pixels() const {
  ByteImage image(size_.x, size_.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  check_gl("drawing");
  return image;
}

}  // namespace tessera::peer
