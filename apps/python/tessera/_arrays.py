"""From whatever users hand in to the plain arrays that the library reads, and back."""

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._errors import DataError, FileError

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
PathLike: TypeAlias = str | os.PathLike[str]
Bytes: TypeAlias = bytes | bytearray | memoryview

LINEAR_OF_SRGB = np.array(_core.LINEAR_OF_SRGB, np.float32)


def numbers(value: object, name: str) -> Array:
    """An array of booleans, integers or floats."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise DataError(f"{name}: {error}") from None
    if array.dtype.kind not in "biuf":
        given = array.dtype if isinstance(value, np.ndarray) else type(value).__name__
        raise DataError(f"{name}: expected real numbers, not {given}")
    return array


def rows(value: ArrayLike, name: str, *widths: int) -> Array:
    array = numbers(value, name)
    if array.ndim != 2 or array.shape[1] not in widths:
        shapes = " or ".join(f"(N, {width})" for width in widths)
        raise DataError(f"{name}: expected the shape {shapes}, not {array.shape}")
    return array


def packed(array: ArrayLike, dtype: DTypeLike) -> Array:
    """Contiguous, aligned and in this machine's byte order. The library refuses a float that overflowed."""
    with np.errstate(over="ignore"):
        return np.require(array, dtype, ["C", "A", "E"])


def with_alpha(colors: Array) -> Floats:
    """RGBA, from RGB or RGBA along the last axis."""
    rgba = np.ones((*colors.shape[:-1], 4), np.float32)
    rgba[..., : colors.shape[-1]] = packed(colors, np.float32)
    return rgba


def within(array: Array, most: int, name: str) -> Array:
    if array.size and not (array.min() >= 0 and array.max() <= most):
        raise DataError(f"{name}: {array.dtype} values must be from 0 to {most}, not {array.min()} to {array.max()}")
    return array


def matrix_rows(value: ArrayLike, name: str) -> list[float]:
    """The 16 numbers of a 4x4 matrix, whose last row may be left out."""
    matrix = numbers(value, name)
    if matrix.shape not in ((4, 4), (3, 4)):
        raise DataError(f"{name}: expected a 4x4 or 3x4 matrix, not the shape {matrix.shape}")
    if not np.isfinite(matrix).all():
        raise DataError(f"{name}: a number is not finite")
    flat: list[float] = matrix.astype(np.float64).ravel().tolist()
    return flat + [0.0, 0.0, 0.0, 1.0][: 16 - len(flat)]


def borrowed(image: "_core.Lent", dtype: DTypeLike, *channels: int) -> Array:
    """An array over the library's own memory, which it keeps alive."""
    memory, width, height = image
    return np.frombuffer(memoryview(memory), dtype).reshape(height, width, *channels)


def path_bytes(path: PathLike) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise FileError(f"{path!r}: a path cannot hold a null character")
    return encoded
