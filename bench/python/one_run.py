"""One measurement for beside_pyrender.py: one_run.py RENDERER MODEL DISTANCE VIEWS FOLDER

It prints the renderer's name, the monotonic clock at its first picture, and its views a second after that.
"""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
#: From a pose in OpenGL's conventions to colour and depth.
Draw = Callable[[Array], tuple[Array, Array]]

WIDTH, HEIGHT = 640, 480
FOCAL_LENGTH = 525.0
SUN_TURN, SUN_IRRADIANCE, AMBIENT = 0.6, 3.0, 0.1


def pose_at(turn: float, distance: float) -> Array:
    """On a circle about the origin, facing it."""
    sine, cosine = np.sin(turn), np.cos(turn)
    return np.array(
        [[cosine, 0, sine, distance * sine], [0, 1, 0, 0], [-sine, 0, cosine, distance * cosine], [0, 0, 0, 1]]
    )


def open_tessera(model: str) -> tuple[Draw, str]:
    import tessera

    # pyrender's usual frame has four samples, no shadows and no tone map.
    sun = (*pose_at(SUN_TURN, 1)[:3, 3], SUN_IRRADIANCE)
    renderer = tessera.Renderer(
        model, sun=sun, ambient=AMBIENT, shadows=False, samples=4, tonemap="none", background="white"
    )
    intrinsics = (FOCAL_LENGTH, FOCAL_LENGTH, (WIDTH - 1) / 2, (HEIGHT - 1) / 2)

    def draw(pose: Array) -> tuple[Array, Array]:
        camera = tessera.Camera.from_opencv(intrinsics, (WIDTH, HEIGHT), world_from_camera=pose * [1, -1, -1, 1])
        picture = renderer.render(camera=camera, geometry="depth", linear=False)
        return picture.rgb, picture.geometry.depth

    return draw, f"Tessera {tessera.__version__}"


def open_pyrender(model: str) -> tuple[Draw, str]:
    os.environ |= {"PYOPENGL_PLATFORM": "egl", "LIBGL_ALWAYS_SOFTWARE": "1"}
    import pyrender  # type: ignore[import]
    import trimesh  # type: ignore[import]
    from OpenGL import GL  # type: ignore[import]

    scene = pyrender.Scene.from_trimesh_scene(trimesh.load(model, force="scene"), ambient_light=[AMBIENT] * 3)
    scene.add(pyrender.DirectionalLight(intensity=SUN_IRRADIANCE), pose=pose_at(SUN_TURN, 1))
    camera = scene.add(pyrender.IntrinsicsCamera(FOCAL_LENGTH, FOCAL_LENGTH, WIDTH / 2, HEIGHT / 2))
    renderer = pyrender.OffscreenRenderer(WIDTH, HEIGHT)

    def draw(pose: Array) -> tuple[Array, Array]:
        scene.set_pose(camera, pose)
        color, depth = renderer.render(scene)
        return color, depth

    return draw, f"pyrender {pyrender.__version__} on {GL.glGetString(GL.GL_RENDERER).decode()}"


def measure(renderer: str, model: str, distance: str, views: str, folder: str) -> None:
    draw, name = {"tessera": open_tessera, "pyrender": open_pyrender}[renderer](model)
    color, depth = draw(pose_at(0, float(distance)))
    first_picture = time.monotonic()
    np.savez(f"{folder}/{renderer}.npz", color=color, depth=depth)
    start = time.monotonic()
    for turn in np.linspace(0, 2 * np.pi, int(views), endpoint=False):
        color, depth = draw(pose_at(turn, float(distance)))
    print(name, first_picture, int(views) / (time.monotonic() - start), sep="\n")


if __name__ == "__main__":
    measure(*sys.argv[1:])
