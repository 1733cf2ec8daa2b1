// The depth pre-pass and the shading pass must agree on every depth.
invariant gl_Position;

uniform mat4 object_to_clip;
layout(location = 0) in vec3 position;

#ifdef TEXTURED
layout(location = 3) in vec2 vertex_uv;
out vec2 uv;
#endif

#ifndef DEPTH_ONLY
uniform mat4 object_to_world;  // With the eye at the origin.
uniform mat3 normal_matrix;
layout(location = 1) in vec3 vertex_normal;
out vec3 from_eye;
out vec3 normal;
#endif

#ifdef NORMAL_MAP
uniform float handedness;
layout(location = 2) in vec4 vertex_tangent;
out vec4 tangent;
#endif

void main() {
  gl_Position = object_to_clip * vec4(position, 1);
#ifdef TEXTURED
  uv = vertex_uv;
#endif
#ifndef DEPTH_ONLY
  from_eye = (object_to_world * vec4(position, 1)).xyz;
  normal = normalize(normal_matrix * vertex_normal);
#endif
#ifdef NORMAL_MAP
  tangent = vec4(normalize(mat3(object_to_world) * vertex_tangent.xyz), vertex_tangent.w * handedness);
#endif
}
