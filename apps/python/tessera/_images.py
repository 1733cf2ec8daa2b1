"""Textures and environments."""

import os
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, Bytes, PathLike, numbers, packed, path_bytes, with_alpha, within
from ._errors import DataError, warn

ImageSource: TypeAlias = PathLike | Bytes | ArrayLike


def _texels(source: object, name: str, *channels: int) -> Array:
    array = numbers(source, name)
    texels = array[..., np.newaxis] if array.ndim == 2 else array
    if texels.ndim != 3 or texels.shape[2] not in channels or texels.size == 0:
        shapes = " or ".join(map(str, channels))
        raise DataError(f"{name}: expected the shape (H, W), or (H, W, C) with C {shapes}, not {array.shape}")
    return texels


def _samples(texels: Array) -> Array:
    if texels.dtype.kind == "f":
        return packed(np.rint(within(texels, 1, "texture").astype(np.float64) * 65535), np.uint16)
    if texels.dtype.kind == "b":
        return packed(texels * 255, np.uint8)
    if texels.dtype.kind == "u" and texels.itemsize == 2:
        return packed(texels, np.uint16)
    return packed(within(texels, 255, "texture"), np.uint8)


class Texture:
    """An image for a material's map. Make it once and use it often, for a renderer prepares each new one afresh.

    `source` is a PNG, JPEG, WebP, TGA or BMP file, the bytes of one, a Pillow image, or an array that is copied. An
    array is (H, W) or (H, W, C), with the top row first, and holds what such a file would: a colour map is sRGB.
    Floats run from 0 to 1, uint16 to 65535, and other integers to 255.
    """

    def __init__(self, source: ImageSource) -> None:
        warnings: list[str] = []
        if isinstance(source, str | os.PathLike):
            self._native, warnings = _core.Texture.read(path_bytes(source))
        elif isinstance(source, bytes | bytearray | memoryview):
            self._native, warnings = _core.Texture.decode(bytes(source))
        else:
            # In its other modes, Pillow's array is a palette's indices, or colours in another space.
            if hasattr(source, "convert") and getattr(source, "mode", "") in ("P", "PA", "CMYK", "YCbCr", "HSV"):
                source = source.convert("RGBA")
            samples = _samples(_texels(source, "texture", 1, 2, 3, 4))
            height, width, channels = samples.shape
            self._native = _core.Texture(samples, width, height, channels, samples.itemsize == 2)
        warn(warnings)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Its height, width and channels."""
        return self._native.shape()

    def __repr__(self) -> str:
        return f"<tessera.Texture of shape {self.shape}>"


class Environment:
    """Light from all around, for the setting `env`. Make it once, for a renderer blurs each new one afresh.

    `source` is an equirectangular HDR, EXR or PFM file, the bytes of one, or an array that is copied. An array is
    (H, W), (H, W, 3) or (H, W, 4), with the sky first, and holds linear light as floats.
    """

    def __init__(self, source: ImageSource) -> None:
        warnings: list[str] = []
        if isinstance(source, str | os.PathLike):
            self._native, warnings = _core.Environment.read(path_bytes(source))
        elif isinstance(source, bytes | bytearray | memoryview):
            self._native, warnings = _core.Environment.decode(bytes(source))
        else:
            light = _texels(source, "environment", 1, 3, 4)
            if light.dtype.kind != "f":
                raise DataError(f"environment: expected linear light as floats, not {light.dtype}")
            if not np.isfinite(light).all():
                raise DataError("environment: a number is not finite")
            height, width, _ = light.shape
            self._native = _core.Environment(
                with_alpha(np.broadcast_to(light[..., :3], (height, width, 3))), width, height
            )
        warn(warnings)


def as_texture(source: ImageSource | Texture) -> Texture:
    return source if isinstance(source, Texture) else Texture(source)
