// The steps from a mesh to a fragment, and how each is usually got wrong.

#include <cmath>

#include "common/exercises/step_binding.hpp"

namespace tessera::textbook {
namespace {

using app::bind_step;

mat4 translated(vec3 by) { return model_matrix(by, mat3(1), vec3(1)); }
mat4 scaled(vec3 by) { return model_matrix(vec3(0), mat3(1), by); }

std::vector<app::Exercise> steps_to_fragments() {
  return {
      bind_step<&Steps::model_matrix>(
          "model_matrix",
          {{"The order is reversed: this is S R T, which moves the mesh first. The matrix on the right acts first.",
            [](vec3 t, mat3 r, vec3 s) { return scaled(s) * mat4(r) * translated(t); }},
           {"It rotates before it scales, so the mesh is stretched along the world's axes and not along its own.",
            [](vec3 t, mat3 r, vec3 s) { return translated(t) * scaled(s) * mat4(r); }},
           {"The translation is in the last row. It belongs in the last column: m[3], as in m[column][row].",
            [](vec3 t, mat3 r, vec3 s) { return transpose(translated(t)) * mat4(r) * scaled(s); }},
           {"Rows and columns are swapped. A matrix is indexed as m[column][row].",
            [](vec3 t, mat3 r, vec3 s) { return transpose(model_matrix(t, r, s)); }}}),
      bind_step<&Steps::view_matrix>(
          "view_matrix",
          {{"This matrix places the camera in the world. The view matrix is its inverse.",
            [](vec3 eye, vec3 target, vec3 up) { return inverse(view_matrix(eye, target, up)); }},
           {"The last column is -eye itself. It must be turned into the camera's axes too.",
            [](vec3 eye, vec3 target, vec3 up) { return translated(-eye) * mat4(mat3(view_matrix(eye, target, up))); }},
           {"The camera looks along +Z. The third row points back, from the target to the eye.",
            [](vec3 eye, vec3 target, vec3 up) {
              return scaled({1, 1, -1}) * view_matrix(eye, target, up);
            }},
           {"Rows and columns are swapped. A matrix is indexed as m[column][row].",
            [](vec3 eye, vec3 target, vec3 up) { return transpose(view_matrix(eye, target, up)); }}}),
      bind_step<&Steps::projection_matrix>(
          "projection_matrix",
          {{"The tangent is of the whole angle. It should be of half of it, from the middle of the picture to its top.",
            [](float fov, float aspect, float n, float f) { return projection_matrix(2 * fov, aspect, n, f); }},
           {"The angle is taken for degrees, but it is already in radians.",
            [](float fov, float aspect, float n, float f) {
              return projection_matrix(glm::radians(fov), aspect, n, f);
            }},
           {"x is multiplied by the aspect ratio. It should be divided by it.",
            [](float fov, float aspect, float n, float f) { return projection_matrix(fov, 1 / aspect, n, f); }},
           {"Depth runs from 0 to 1, as in Direct3D and Vulkan. In OpenGL's clip space it runs from -1 to 1.",
            [](float fov, float aspect, float n, float f) {
              return translated({0, 0, 0.5F}) * scaled({1, 1, 0.5F}) * projection_matrix(fov, aspect, n, f);
            }},
           {"The last element is 1, as in the identity that it started from. It must be 0, so that w is the distance "
            "alone.",
            [](float fov, float aspect, float n, float f) {
              return projection_matrix(fov, aspect, n, f) + scaled(vec3(0));
            }},
           {"Rows and columns are swapped. A matrix is indexed as m[column][row].",
            [](float fov, float aspect, float n, float f) {
              return transpose(projection_matrix(fov, aspect, n, f));
            }}}),
      bind_step<&Steps::face_normal>(
          "face_normal", {{"The normal points inwards. Swapping the factors of a cross product turns it round.",
                           [](vec3 a, vec3 b, vec3 c) { return face_normal(a, c, b); }},
                          {"The normal is not normalised, so its length is twice the triangle's area.",
                           [](vec3 a, vec3 b, vec3 c) { return cross(b - a, c - a); }}}),
      bind_step<&Steps::vertex_normal_share>(
          "vertex_normal_share",
          {{"Every face counts the same, so the normal leans to where there are more triangles. Weight it by its "
            "angle.",
            face_normal},
           {"The share is weighted by area, because the cross product is not normalised. Weight it by the angle.",
            [](vec3 a, vec3 b, vec3 c) { return cross(b - a, c - a); }},
           {"The weight is the angle's cosine. It should be the angle itself.",
            [](vec3 a, vec3 b, vec3 c) { return face_normal(a, b, c) * dot(normalize(b - a), normalize(c - a)); }}}),
      bind_step<&Steps::normal_matrix>(
          "normal_matrix",
          {{"This is the model matrix itself, which suits normals only while the scale is the same on every axis.",
            [](mat4 model) { return mat3(model); }},
           {"The inverse is not transposed, so the normals turn against the object.",
            [](mat4 model) { return inverse(mat3(model)); }},
           {"The matrix is transposed, but not inverted.", [](mat4 model) { return transpose(mat3(model)); }},
           {"This is the cofactor matrix, which turns a mirrored object's normals inwards. Divide it by the "
            "determinant.",
            [](mat4 model) { return normal_matrix(model) * determinant(mat3(model)); }}}),
      bind_step<&Steps::near_plane_crossing>(
          "near_plane_crossing",
          {{"It cuts at z = 0, which is the near plane in Direct3D and Vulkan. In OpenGL's clip space that is z = -w.",
            [](vec4 from, vec4 to) { return from.z / (from.z - to.z); }},
           {"It cuts at w = 0, which is the plane of the eye. The near plane is z = -w.",
            [](vec4 from, vec4 to) { return from.w / (from.w - to.w); }},
           {"t is measured from the wrong end.", [](vec4 from, vec4 to) { return 1 - near_plane_crossing(from, to); }},
           {"It divides by w before it cuts. Clipping must come first, while the edge is still evenly spaced.",
            [](vec4 from, vec4 to) { return near_plane_crossing(from / from.w, to / to.w); }}}),
      bind_step<&Steps::to_screen>(
          "to_screen", {{"There is no perspective divide: x, y and z must be divided by w.",
                         [](vec4 clip, vec2 size) { return to_screen(vec4(vec3(clip), 1), size); }},
                        {"The picture is upside down. y runs up in clip space, but down on the screen.",
                         [](vec4 clip, vec2 size) { return to_screen(clip * vec4(1, -1, 1, 1), size); }},
                        {"The depth still runs from -1 to 1. The z-buffer holds 0 to 1.",
                         [](vec4 clip, vec2 size) { return vec3(vec2(to_screen(clip, size)), clip.z / clip.w); }},
                        {"It scales by size - 1. The picture's edges are at 0 and size, and its pixels' centres at the "
                         "halves between.",
                         [](vec4 clip, vec2 size) { return to_screen(clip, size - 1.0F); }}}),
      bind_step<&Steps::is_front_facing>(
          "is_front_facing",
          {{"Front and back are swapped. With y running down, the usual cross product has the opposite sign.",
            [](vec2 a, vec2 b, vec2 c) { return !is_front_facing(a, b, c); }}}),
      bind_step<&Steps::edge_function>(
          "edge_function",
          {{"The sign is reversed. With y running down, the usual cross product is positive on the right.",
            [](vec2 a, vec2 b, vec2 p) { return -edge_function(a, b, p); }},
           {"This is the area itself. The edge function is twice that.",
            [](vec2 a, vec2 b, vec2 p) { return edge_function(a, b, p) / 2; }},
           {"The sign is lost, and it is the sign that tells the side.",
            [](vec2 a, vec2 b, vec2 p) { return std::abs(edge_function(a, b, p)); }},
           {"Half a pixel is added to p, but p is already the pixel's centre.",
            [](vec2 a, vec2 b, vec2 p) { return edge_function(a, b, p + 0.5F); }}}),
      bind_step<&Steps::is_inside_edge>(
          "is_inside_edge",
          {{"The tie rule is wrong: a centre on a shared edge goes to both triangles, and is drawn twice.",
            [](float value, vec2 /*a*/, vec2 /*b*/) { return value >= 0; }},
           {"The tie rule is wrong: a centre on a shared edge goes to neither triangle, which leaves a crack.",
            [](float value, vec2 /*a*/, vec2 /*b*/) { return value > 0; }},
           {"The tie rule is wrong: ties go to the bottom and right edges. Mind that y runs down.",
            [](float value, vec2 a, vec2 b) { return is_inside_edge(value, -a, -b); }},
           {"The tie rule is wrong: ties go to the bottom edge. A top edge runs leftwards.",
            [](float value, vec2 a, vec2 b) {
              return is_inside_edge(value, {-a.x, a.y}, {-b.x, b.y});
            }},
           {"The tie rule is wrong: ties go to the right edge. A left edge runs downwards, so its y grows.",
            [](float value, vec2 a, vec2 b) {
              return is_inside_edge(value, {a.x, -a.y}, {b.x, -b.y});
            }},
           {"The tie rule lacks the top edge, so a level edge belongs to neither triangle.",
            [](float value, vec2 a, vec2 b) { return value > 0 || (value == 0 && b.y > a.y); }}}),
      bind_step<&Steps::barycentrics>(
          "barycentrics",
          {{"Each corner has the value of the edge that starts at it. It needs that of the opposite edge.",
            [](float ab, float bc, float ca) { return vec3(ab, bc, ca) / (ab + bc + ca); }},
           {"The weights are not divided by their sum, so they do not add up to 1.",
            [](float ab, float bc, float ca) { return vec3(bc, ca, ab); }},
           {"The weights are normalised to a length of 1. It is their sum that must be 1.",
            [](float ab, float bc, float ca) { return normalize(vec3(bc, ca, ab)); }}}),
      bind_step<&Steps::passes_depth_test>("passes_depth_test",
                                           {{"The farther fragment wins. Here a smaller depth is nearer.",
                                             [](float depth, float stored) { return depth > stored; }},
                                            {"A tie goes to the later fragment. The first should stay.",
                                             [](float depth, float stored) { return depth <= stored; }}}),
      bind_step<&Steps::perspective_correct>(
          "perspective_correct",
          {{"The weights are left as they are on the screen. That is affine mapping, which bends textures.",
            [](vec3 weights, vec3 /*w*/) { return weights; }},
           {"The weights are multiplied by w. They should be divided by it.",
            [](vec3 weights, vec3 w) { return perspective_correct(weights, 1.0F / w); }},
           {"The weights are divided by w, but not then by their sum.",
            [](vec3 weights, vec3 w) { return weights / w; }}}),
      bind_step<&Steps::interpolate>(
          "interpolate",
          {{"This is the plain mean of the corners, which is the same all over the triangle.",
            [](vec3 /*weights*/, vec3 a, vec3 b, vec3 c) { return (a + b + c) / 3.0F; }},
           {"The sum is divided by 3, but the weights already add up to 1.",
            [](vec3 weights, vec3 a, vec3 b, vec3 c) { return interpolate(weights, a, b, c) / 3.0F; }},
           {"Each corner's own components are weighted and summed. One weight should scale one whole corner.",
            [](vec3 weights, vec3 a, vec3 b, vec3 c) { return weights * mat3(a, b, c); }}}),
  };
}

}  // namespace
}  // namespace tessera::textbook

std::vector<tessera::app::Exercise> tessera::app::geometry_steps() { return textbook::steps_to_fragments(); }
