// An answer to each exercise, written from its formula.
export const SOLUTIONS = {
  "model-matrix": `const T = mat4(1); T[3] = vec4(translation, 1);
    const S = mat4(1); for (const i of [0, 1, 2]) S[i][i] = scale[i];
    return mul(T, mat4(rotation), S);`,
  "view-matrix": `const back = normalize(sub(eye, target)), right = normalize(cross(up, back));
    const rows = [right, cross(back, right), back].map((axis) => vec4(axis, -dot(axis, eye)));
    return transpose(mat4(...rows, vec4(0, 0, 0, 1)));`,
  projection: `const c = 1 / tan(fov_y / 2), n = z_near, f = z_far;
    return [[c / aspect, 0, 0, 0], [0, c, 0, 0], [0, 0, (f + n) / (n - f), -1], [0, 0, 2 * f * n / (n - f), 0]];`,
  "face-normal": "return normalize(cross(sub(b, a), sub(c, a)));",
  "vertex-normals": `const u = normalize(sub(b, a)), v = normalize(sub(c, a));
    return mul(normalize(cross(u, v)), acos(dot(u, v)));`,
  "normal-matrix": "return transpose(inverse(mat3(model)));",
  clipping: "const d = (p) => p.z + p.w; return d(from) / (d(from) - d(to));",
  viewport: `const ndc = div(vec3(clip), clip.w);
    return [(1 + ndc.x) / 2 * size.x, (1 - ndc.y) / 2 * size.y, (1 + ndc.z) / 2];`,
  culling: "return (c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x) > 0;",
  "edge-function": "return (p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x);",
  "fill-rule": "return value > 0 || (value === 0 && ((a.y === b.y && b.x < a.x) || b.y > a.y));",
  barycentrics: "return div(vec3(bc, ca, ab), ab + bc + ca);",
  "z-buffer": "return depth < stored;",
  "perspective-correction": "const q = div(weights, w); return div(q, q[0] + q[1] + q[2]);",
  gouraud: "return mul(mat3(a, b, c), weights);",
  bilinear: "return mix(mix(top_left, top_right, fraction.x), mix(bottom_left, bottom_right, fraction.x), fraction.y);",
  "mip-level": "return max(log2(max(length(mul(uv_dx, size)), length(mul(uv_dy, size)))), 0);",
  renormalize: "return mul(normalize(normal), front ? 1 : -1);",
  "normal-map": `const [x, y, z] = sub(mul(2, texel), 1), T = vec3(tangent);
    return add(mul(x, T), mul(y, cross(normal, T), tangent.w), mul(z, normal));`,
  lambert: "return max(dot(N, L), 0) / PI;",
  "blinn-phong": "return (shininess + 2) / (8 * PI) * pow(clamp(dot(N, normalize(add(L, V))), 0, 2), shininess);",
  distribution: "const a2 = roughness ** 4; return a2 / (Math.PI * (NoH ** 2 * (a2 - 1) + 1) ** 2);",
  masking: `const lambda = (c) => (sqrt(1 + roughness ** 4 * (1 - c * c) / (c * c)) - 1) / 2;
    return 1 / (1 + lambda(NoL) + lambda(NoV));`,
  fresnel: "return add(f0, mul(sub(1, f0), (1 - VoH) ** 5));",
  "cook-torrance": "return F.map((f) => D * G * f / (4 * NoL * NoV));",
  "shadow-map": "return depth - bias <= stored;",
  blending: "return add(mul(color, alpha), mul(behind, 1 - alpha));",
  "tone-map": "const x = mul(radiance, exposure); return div(x, add(1, x));",
  srgb: "return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;",
};
