// Prepares split-sum lighting (Karis 2013): one of PREFILTER, IRRADIANCE and TABLE. None of it is timed.
const float PI = 3.14159265;
const int SAMPLES = 512;

uniform sampler2D panorama;
uniform int face;
uniform float roughness;
in vec2 place;
out vec4 color;

vec2 hammersley(int i) { return vec2((i + 0.5) / SAMPLES, bitfieldReverse(uint(i)) / 4294967296.0); }

vec3 around_z(float cosine, float turn) {
  float sine = sqrt(max(1 - cosine * cosine, 0));
  return vec3(sine * cos(2 * PI * turn), sine * sin(2 * PI * turn), cosine);
}

vec3 ggx_half_vector(vec2 u, float a2) { return around_z(sqrt((1 - u.x) / (1 + (a2 - 1) * u.x)), u.y); }

vec3 face_direction() {
  vec2 p = place * 2 - 1;
  vec3 directions[6] = vec3[](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y), vec3(p.x, -1, -p.y),
                              vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1));
  return normalize(directions[face]);
}

mat3 frame_around(vec3 N) {
  vec3 T = normalize(cross(abs(N.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0), N));
  return mat3(T, cross(N, T), N);
}

// The mean radiance over about this solid angle.
vec3 radiance(vec3 L, float solid_angle) {
  vec2 size = textureSize(panorama, 0);
  float level = 0.5 * log2(max(solid_angle * size.x * size.y / (2 * PI * PI), 1));
  return textureLod(panorama, vec2(0.5 + atan(L.z, L.x) / (2 * PI), acos(clamp(L.y, -1, 1)) / PI), level).rgb;
}

#ifdef PREFILTER
void main() {
  mat3 frame = frame_around(face_direction());
  float a2 = pow(roughness, 4);
  vec4 sum = roughness == 0 ? vec4(radiance(frame[2], 0), 1) : vec4(0);
  for (int i = 0; i < SAMPLES && roughness > 0; ++i) {
    vec3 H = ggx_half_vector(hammersley(i), a2);
    vec3 L = 2 * H.z * H - vec3(0, 0, 1);
    float spread = H.z * H.z * (a2 - 1) + 1;
    float density = a2 / (4 * PI * spread * spread);
    sum += max(L.z, 0) * vec4(radiance(frame * L, 1 / (SAMPLES * density)), 1);
  }
  color = sum / sum.a;
}
#endif

#ifdef IRRADIANCE
void main() {
  mat3 frame = frame_around(face_direction());
  vec3 sum = vec3(0);
  for (int i = 0; i < SAMPLES; ++i) {
    vec2 u = hammersley(i);
    vec3 L = around_z(sqrt(1 - u.x), u.y);
    sum += radiance(frame * L, PI / (SAMPLES * L.z));
  }
  color = vec4(sum / SAMPLES, 1);
}
#endif

#ifdef TABLE
void main() {
  vec3 V = around_z(place.x, 0);
  float a2 = pow(place.y, 4);
  vec2 sum = vec2(0);
  for (int i = 0; i < SAMPLES; ++i) {
    vec3 H = ggx_half_vector(hammersley(i), a2);
    float VoH = dot(V, H);
    float NoL = 2 * VoH * H.z - V.z;
    if (NoL <= 0) continue;
    float Vis = 0.5 / (NoL * sqrt(a2 + (1 - a2) * V.z * V.z) + V.z * sqrt(a2 + (1 - a2) * NoL * NoL));
    float w = pow(max(1 - VoH, 0), 5);
    sum += vec2(1 - w, w) * Vis * NoL * 4 * VoH / H.z;
  }
  color = vec4(sum / SAMPLES, 0, 1);
}
#endif
