// Tessera's model with multiscatter off. gl_materials.cpp defines READ_TEXTURES, and a *_MAP for each map in use.
const float PI = 3.14159265;

uniform vec3 base_color;
uniform vec3 emissive;
uniform float alpha;
uniform float alpha_cutoff;
uniform float metallic;
uniform float roughness;
uniform float normal_scale;
uniform float occlusion_strength;
uniform vec3 to_sun;
uniform vec3 sun_irradiance;
uniform vec3 ambient;

#ifdef ENVIRONMENT
uniform samplerCube prefiltered;
uniform samplerCube irradiance;  // Over pi.
uniform sampler2D split_sum;
#endif

in vec3 from_eye;
in vec3 normal;
#ifdef NORMAL_MAP
in vec4 tangent;
#endif
out vec4 color;

vec3 sun_light(vec3 N, vec3 V, float NoV, vec3 diffuse, vec3 f0, float r) {
  vec3 H = normalize(to_sun + V);
  float NoL = max(dot(N, to_sun), 0);
  float NoH = dot(N, H);
  float a2 = r * r * r * r;
  vec3 NxH = cross(N, H);
  float spread = dot(NxH, NxH) + a2 * NoH * NoH;
  float masking = NoL * sqrt(a2 + (1 - a2) * NoV * NoV) + NoV * sqrt(a2 + (1 - a2) * NoL * NoL);
  float D_Vis = a2 * (0.5 / PI) / (spread * spread * masking);
  float m = 1 - dot(V, H);
  float m2 = m * m;
  vec3 F = f0 + (1 - f0) * (m2 * m2 * m);
  return mix(diffuse * (1 / PI), vec3(D_Vis), F) * NoL * sun_irradiance;
}

vec3 aces(vec3 x) { return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14); }

void main() {
  READ_TEXTURES
#ifdef ALPHA_MASK
  if (alpha * ALPHA_MAP < alpha_cutoff) discard;
#endif
  vec3 base = base_color * BASE_COLOR_MAP;
  float m = metallic * METALLIC_MAP;
  float r = max(roughness * ROUGHNESS_MAP, 0.045);

  vec3 N = normal;
#ifdef NORMAL_MAP
  vec3 t = NORMAL_MAP * 2 - 1;
  N = (t.x * tangent.xyz + t.y * tangent.w * cross(N, tangent.xyz)) * normal_scale + t.z * N;
#endif
  N = normalize(N);
#ifdef DOUBLE_SIDED
  if (!gl_FrontFacing) N = -N;
#endif
  vec3 V = -normalize(from_eye);
  float NoV = max(dot(N, V), 1e-4);
  vec3 f0 = mix(vec3(0.04), base, m);
  vec3 diffuse = base * (1 - m);

  vec3 indirect = ambient * base;
#ifdef ENVIRONMENT
  vec2 AB = textureLod(split_sum, vec2(NoV, r), 0).xy;
  vec3 specular_albedo = f0 * AB.x + AB.y;
  float level = r * LAST_LEVEL;
  indirect += textureLod(prefiltered, mix(reflect(-V, N), N, r * r), min(level, level * level)).rgb * specular_albedo +
              textureLod(irradiance, N, 0).rgb * diffuse * (1 - specular_albedo);
#endif
#ifdef OCCLUSION_MAP
  indirect *= mix(1, OCCLUSION_MAP, occlusion_strength);
#endif
  vec3 radiance = sun_light(N, V, NoV, diffuse, f0, r) + indirect;
#ifdef EMISSIVE_MAP
  radiance += emissive * EMISSIVE_MAP;
#endif
  // The sRGB framebuffer clamps and encodes.
  color = vec4(aces(radiance), 1);
}
