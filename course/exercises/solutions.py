"""The exercises' solutions in Python. `tessera exercise NAME --language python --solution` takes one function."""

# NumPy's stubs lose the type of much arithmetic.
# mypy: no-warn-return-any

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]


def model_matrix(translation: Vector, rotation: Matrix, scale: Vector) -> Matrix:
    model = np.eye(4)
    model[:3, :3] = rotation @ np.diag(scale)
    model[:3, 3] = translation
    return model


def view_matrix(eye: Vector, target: Vector, up: Vector) -> Matrix:
    back = (eye - target) / np.linalg.norm(eye - target)
    right = np.cross(up, back)
    right /= np.linalg.norm(right)
    view = np.eye(4)
    view[:3, :3] = [right, np.cross(back, right), back]
    view[:3, 3] = view[:3, :3] @ -eye
    return view


def projection_matrix(fov_y: float, aspect: float, z_near: float, z_far: float) -> Matrix:
    focal_length = 1 / np.tan(fov_y / 2)
    return np.array(
        [
            [focal_length / aspect, 0, 0, 0],
            [0, focal_length, 0, 0],
            [0, 0, (z_far + z_near) / (z_near - z_far), 2 * z_far * z_near / (z_near - z_far)],
            [0, 0, -1, 0],
        ]
    )


def face_normal(a: Vector, b: Vector, c: Vector) -> Vector:
    across = np.cross(b - a, c - a)
    return across / np.linalg.norm(across)


def vertex_normal_share(a: Vector, b: Vector, c: Vector) -> Vector:
    across = np.cross(b - a, c - a)
    length = np.linalg.norm(across)
    return across / length * np.arctan2(length, np.dot(b - a, c - a))


def normal_matrix(model: Matrix) -> Matrix:
    return np.linalg.inv(model[:3, :3]).T


def near_plane_crossing(from_: Vector, to: Vector) -> float:
    start, end = from_[2] + from_[3], to[2] + to[3]
    return start / (start - end)


def to_screen(clip: Vector, size: Vector) -> Vector:
    x, y, z = clip[:3] / clip[3]
    return np.array([(1 + x) / 2 * size[0], (1 - y) / 2 * size[1], (1 + z) / 2])


def is_front_facing(a: Vector, b: Vector, c: Vector) -> bool:
    return (c[0] - a[0]) * (b[1] - a[1]) > (c[1] - a[1]) * (b[0] - a[0])


def edge_function(a: Vector, b: Vector, p: Vector) -> float:
    return (a[1] - p[1]) * (b[0] - p[0]) - (a[0] - p[0]) * (b[1] - p[1])


def is_inside_edge(value: float, a: Vector, b: Vector) -> bool:
    is_top = a[1] == b[1] and b[0] < a[0]
    is_left = b[1] > a[1]
    return value > 0 or (value == 0 and (is_top or is_left))


def barycentrics(ab: float, bc: float, ca: float) -> Vector:
    return np.array([bc, ca, ab]) / (ab + bc + ca)


def passes_depth_test(depth: float, stored: float) -> bool:
    return depth < stored


def perspective_correct(weights: Vector, w: Vector) -> Vector:
    over_w = weights / w
    return over_w / over_w.sum()


def interpolate(weights: Vector, a: Vector, b: Vector, c: Vector) -> Vector:
    return weights[0] * a + weights[1] * b + weights[2] * c


def bilinear(
    top_left: Vector, top_right: Vector, bottom_left: Vector, bottom_right: Vector, fraction: Vector
) -> Vector:
    x, y = fraction
    top = top_left * (1 - x) + top_right * x
    bottom = bottom_left * (1 - x) + bottom_right * x
    return top * (1 - y) + bottom * y


def mip_level(uv_dx: Vector, uv_dy: Vector, size: Vector) -> float:
    texels_per_pixel = max(np.hypot(*uv_dx * size), np.hypot(*uv_dy * size))
    return np.log2(max(texels_per_pixel, 1))


def renormalize(normal: Vector, front: bool) -> Vector:
    unit = normal / np.linalg.norm(normal)
    return unit if front else -unit


def apply_normal_map(texel: Vector, normal: Vector, tangent: Vector) -> Vector:
    x, y, z = 2 * texel - 1
    bitangent = np.cross(normal, tangent[:3]) * tangent[3]
    return x * tangent[:3] + y * bitangent + z * normal


def lambert(N: Vector, L: Vector) -> float:
    return max(np.dot(N, L), 0) / np.pi


def blinn_phong(N: Vector, L: Vector, V: Vector, shininess: float) -> float:
    H = (L + V) / np.linalg.norm(L + V)
    return (shininess + 2) / (8 * np.pi) * max(np.dot(N, H), 0) ** shininess


def ggx_distribution(NoH: float, roughness: float) -> float:
    alpha = roughness**2
    return alpha**2 / (np.pi * (1 - NoH**2 + alpha**2 * NoH**2) ** 2)


def smith_masking(NoL: float, NoV: float, roughness: float) -> float:
    alpha = roughness**2
    hidden = [(np.sqrt(1 + alpha**2 * (1 - cosine**2) / cosine**2) - 1) / 2 for cosine in (NoL, NoV)]
    return 1 / (1 + sum(hidden))


def schlick_fresnel(f0: Vector, VoH: float) -> Vector:
    return f0 + (1 - f0) * (1 - VoH) ** 5


def cook_torrance(D: float, G: float, F: Vector, NoL: float, NoV: float) -> Vector:
    return D * G * F / (4 * NoL * NoV)


def is_lit(depth: float, stored: float, bias: float) -> bool:
    return depth - bias <= stored


def blend(color: Vector, alpha: float, behind: Vector) -> Vector:
    return color * alpha + behind * (1 - alpha)


def reinhard(radiance: Vector, exposure: float) -> Vector:
    exposed = radiance * exposure
    return exposed / (1 + exposed)


def encode_srgb(linear: float) -> float:
    return 12.92 * linear if linear <= 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055
