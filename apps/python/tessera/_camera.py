"""Cameras as OpenCV and OpenGL describe them."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Doubles, matrix_rows, numbers
from ._errors import DataError, SettingError


def _size(size: ArrayLike) -> list[int]:
    sides = numbers(size, "size")
    if sides.shape != (2,) or not all(1 <= side < 2**31 and side % 1 == 0 for side in sides.tolist()):
        raise SettingError(f"size: expected (width, height) in whole pixels, not {size!r}")
    return [int(side) for side in sides]


def _placement(camera_from_world: ArrayLike | None, world_from_camera: ArrayLike | None) -> tuple[list[float], bool]:
    """The matrix that was given, and whether it is the camera's pose."""
    if camera_from_world is not None and world_from_camera is None:
        return matrix_rows(camera_from_world, "camera_from_world"), False
    if world_from_camera is not None and camera_from_world is None:
        return matrix_rows(world_from_camera, "world_from_camera"), True
    raise TypeError("give either camera_from_world (the extrinsics or view matrix) or world_from_camera (the pose)")


def _unit(vector: Doubles) -> Doubles:
    return vector / math.hypot(*vector)


class Camera:
    """A viewpoint, a lens and a picture's size, for the setting `camera`. Settings given beside it override it.

    Make one with `from_opencv`, `from_opengl` or `Renderer.camera`. Matrices are written as on paper, with the
    translation in the last column, and may be rounded to three decimals.
    """

    def __init__(self, _texts: Mapping[str, str]) -> None:
        self._texts = dict(_texts)

    @classmethod
    def from_opencv(
        cls,
        intrinsics: ArrayLike,
        size: ArrayLike,
        *,
        camera_from_world: ArrayLike | None = None,
        world_from_camera: ArrayLike | None = None,
    ) -> "Camera":
        """A pinhole that looks along +Z, with +X to the right and +Y down.

        `intrinsics` is the 3x3 matrix K, or (fx, fy, cx, cy), in which the centre of the top left pixel is (0, 0).
        `size` is (width, height). Give the extrinsics [R | t] as `camera_from_world`, or the pose as its inverse.
        """
        lens = numbers(intrinsics, "intrinsics").astype(np.float64)
        if lens.shape not in ((3, 3), (4,)):
            raise DataError(f"intrinsics: expected a 3x3 matrix or (fx, fy, cx, cy), not the shape {lens.shape}")
        if lens.shape == (3, 3):
            if lens[0, 1] != 0 or lens[1, 0] != 0 or lens[2].tolist() != [0, 0, 1]:
                raise SettingError("intrinsics: expected [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with no skew")
            lens = lens[[0, 1, 0, 1], [0, 1, 2, 2]]
        return cls(_core.opencv_camera(lens.tolist(), *_placement(camera_from_world, world_from_camera), _size(size)))

    @classmethod
    def from_opengl(
        cls,
        projection: ArrayLike,
        size: ArrayLike,
        *,
        camera_from_world: ArrayLike | None = None,
        world_from_camera: ArrayLike | None = None,
    ) -> "Camera":
        """A camera that looks along -Z, with +X to the right and +Y up.

        `projection` is a 4x4 perspective or orthographic matrix, and `size` is (width, height). Give the view matrix
        as `camera_from_world`, or the pose as its inverse.
        """
        lens = matrix_rows(projection, "projection")
        return cls(_core.opengl_camera(lens, *_placement(camera_from_world, world_from_camera), _size(size)))

    def _vector(self, setting: str) -> Doubles:
        return np.array([float(number) for number in self._texts[setting].split(",")])

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)"""
        width, height = self._texts["size"].split("x")
        return int(width), int(height)

    @property
    def intrinsics(self) -> Doubles:
        """OpenCV's 3x3 matrix K."""
        if self._texts["projection"] != "perspective":
            raise SettingError("an orthographic camera has no intrinsics")
        width, height = self.size
        right, up = self._vector("lens-shift")
        fy = height / 2 / math.tan(math.radians(float(self._texts["fov"])) / 2)
        fx = fy / float(self._texts["pixel-aspect"])
        return np.array([[fx, 0, (0.5 - right) * width - 0.5], [0, fy, (0.5 + up) * height - 0.5], [0, 0, 1]])

    @property
    def opencv_pose(self) -> Doubles:
        """The 4x4 `world_from_camera` that `from_opencv` takes."""
        eye = self._vector("eye")
        forward = _unit(self._vector("target") - eye)
        right = _unit(np.cross(forward, self._vector("up")))
        pose = np.eye(4)
        pose[:3] = np.column_stack([right, np.cross(forward, right), forward, eye])
        return pose

    def __repr__(self) -> str:
        return f"<tessera.Camera at {self._vector('eye').round(3).tolist()}, {self._texts['size']}>"
