"""What a render gives."""

from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arrays import Array, Floats, PathLike, borrowed, packed, path_bytes
from ._geometry import Geometry


class Picture:
    """A rendered picture. Its arrays are the memory that was drawn into, and last as long as they are held."""

    def __init__(self, _native: _core.Picture, _geometry: Geometry | None = None) -> None:
        self._native = _native
        self._geometry = _geometry

    @property
    def rgba(self) -> NDArray[np.uint8]:
        """(H, W, 4): sRGB bytes with straight alpha, in rows from the top."""
        return borrowed(self._native.rgba(), np.uint8, 4)

    @property
    def rgb(self) -> NDArray[np.uint8]:
        """(H, W, 3): a view of `rgba` without its alpha."""
        return self.rgba[..., :3]

    @property
    def linear(self) -> Floats:
        """(H, W, 4): light before exposure and tone map, with premultiplied alpha. Under `view`, the raw values."""
        return borrowed(self._linear("linear light"), np.float32, 4)

    @property
    def hash(self) -> str:
        """32 hexadecimal digits that depend on every bit of `rgba` and `linear`, as `tessera render --hash` prints."""
        self._linear("hash")
        return self._native.hash()

    @property
    def geometry(self) -> Geometry:
        """The buffers that `render(geometry=...)` asked for."""
        if self._geometry is None:
            raise AttributeError("this picture has no geometry: use render(geometry=True)")
        return self._geometry

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)"""
        return self._native.rgba()[1:]

    def _linear(self, wanted: str) -> "_core.Lent":
        image = self._native.linear()
        if image is None:
            raise AttributeError(f"this picture has no {wanted}, for it was rendered with linear=False")
        return image

    def save(self, path: PathLike) -> None:
        """Writes `rgba` to a .png, .jpg or .webp file, or `linear` to an .exr or .pfm file."""
        self._native.save(path_bytes(path))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return self.rgba.astype(np.uint8 if dtype is None else dtype, copy=bool(copy))

    def __reduce__(self) -> tuple[Callable[..., "Picture"], tuple[object, ...]]:
        return from_arrays, (self.rgba, self.linear if self._native.linear() else None, self._geometry)

    def _repr_png_(self) -> bytes:
        return self._native.png()

    def __repr__(self) -> str:
        return "<tessera.Picture of {}x{}>".format(*self.size)


def from_arrays(rgba: Array, linear: Array | None, geometry: Geometry | None = None) -> Picture:
    height, width, _ = rgba.shape
    floats = None if linear is None else packed(linear, np.float32)
    return Picture(_core.Picture(packed(rgba, np.uint8), floats, width, height), geometry)
