out vec2 place;  // From 0 to 1 across the target.

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2;
  gl_Position = vec4(place * 2 - 1, 0, 1);
}
