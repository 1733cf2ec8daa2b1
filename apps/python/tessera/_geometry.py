"""Depth, normals, object numbers and the like."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array, Floats, borrowed
from ._errors import choose, unknown

Axes: TypeAlias = Literal["world", "opengl", "opencv"]
_AXES = ("world", "opengl", "opencv")
_LAYOUTS: dict[str, tuple[str, tuple[int, ...]]] = {
    "depth": ("float32", ()),
    "normals": ("float32", (3,)),
    "objects": ("int32", ()),
    "triangles": ("int32", ()),
    "face_normals": ("float32", (3,)),
    "positions": ("float32", (3,)),
    "uvs": ("float32", (2,)),
}


def request(buffers: bool | str | Iterable[str], axes: Axes) -> tuple[set[str], int]:
    if isinstance(buffers, bool):
        buffers = ("depth", "normals", "objects") if buffers else ()
    names = [buffers] if isinstance(buffers, str) else list(buffers)
    for name in names:
        choose("buffer", name, tuple(_LAYOUTS))
    return set(names), choose("axes", axes, _AXES)


class ObjectNames(NamedTuple):
    """What an object number stands for: one mesh of one node. The ground's two indices are -1."""

    node: str
    mesh: str
    material: str
    node_index: int
    material_index: int


class Geometry:
    """What each pixel's centre sees, in rows from the top. Only the buffers that were asked for can be read.

    Where a pixel sees nothing, its object and triangle are -1 and the rest is 0.
    """

    def __init__(self, _native: _core.Geometry) -> None:
        self._buffers = {
            name: borrowed(image, _LAYOUTS[name][0], *_LAYOUTS[name][1])
            for name, image in _native.buffers().items()
            if image is not None
        }
        self._names = _native.names()

    def _buffer(self, name: str) -> Array:
        if name not in self._buffers:
            raise AttributeError(f"{name} was not asked for: use geometry({name!r}), or render(geometry=[{name!r}])")
        return self._buffers[name]

    @property
    def depth(self) -> Floats:
        """(H, W): the distance along the camera's axis, in the scene's units."""
        return self._buffer("depth")

    @property
    def normals(self) -> Floats:
        """(H, W, 3): the normal that shading uses, after normal maps."""
        return self._buffer("normals")

    @property
    def face_normals(self) -> Floats:
        """(H, W, 3): the normal of the triangle's plane, on the side that is seen."""
        return self._buffer("face_normals")

    @property
    def positions(self) -> Floats:
        """(H, W, 3): the point on the surface."""
        return self._buffer("positions")

    @property
    def uvs(self) -> Floats:
        """(H, W, 2): the mesh's first texture coordinates."""
        return self._buffer("uvs")

    @property
    def objects(self) -> NDArray[np.int32]:
        """(H, W): a place in `names`."""
        return self._buffer("objects")

    @property
    def triangles(self) -> NDArray[np.int32]:
        """(H, W): the triangle's place in its object's mesh."""
        return self._buffer("triangles")

    @property
    def names(self) -> list[ObjectNames]:
        """What each object number stands for."""
        return [ObjectNames(*row) for row in self._names]

    def mask(self, name: str | None = None) -> NDArray[np.bool_]:
        """(H, W): where a node, mesh or material of this name shows. With no name, where anything does."""
        if name is None:
            return self.objects >= 0
        objects = [number for number, row in enumerate(self._names) if name in row[:3]]
        if not objects:
            raise unknown("object", name, (each for row in self._names for each in row[:3]))
        return np.isin(self.objects, objects)

    def __repr__(self) -> str:
        return f"<tessera.Geometry with {', '.join(self._buffers)}>"
