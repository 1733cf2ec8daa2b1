"""The renderer's own BRDFs and their terms, on arrays that broadcast, for plotting and fitting.

The normal N is +Z and the tangent +X. L points towards the light, V towards the eye, and H lies half way between them.
NoL is the cosine between N and L. Results are float32.
"""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Doubles, Floats, numbers, packed
from ._errors import DataError
from ._material import Material, native_material
from ._settings import Flags, SettingValue

__all__ = [
    "Sample",
    "alpha_of",
    "beckmann_distribution",
    "blinn_distribution",
    "correlated_visibility",
    "direction",
    "energy",
    "evaluate",
    "exact_fresnel",
    "f0_of_ior",
    "ggx_distribution",
    "schlick_fresnel",
    "separable_visibility",
    "sheen_distribution",
]

# A probe keeps its tables from call to call, which makes a fit quick.
_kept = threading.local()


class Sample(NamedTuple):
    """A BRDF at pairs of directions. Colours have a last axis of 3, and a term that the BRDF lacks is 0."""

    diffuse: Floats
    specular: Floats
    fresnel: Floats  #: F
    distribution: Floats  #: D
    masking: Floats  #: G

    @property
    def value(self) -> Floats:
        """The whole BRDF, per steradian. Times NoL, it is the radiance under a light of irradiance 1."""
        return self.diffuse + self.specular


def _probe(material: Material | None, settings: dict[str, SettingValue]) -> _core.BrdfProbe:
    arguments = native_material(material or Material()), Flags().plus(settings).for_scene(_core.Scene())
    if hasattr(_kept, "probe"):
        _kept.probe.set(*arguments)
    else:
        _kept.probe = _core.BrdfProbe(*arguments)
    probe: _core.BrdfProbe = _kept.probe
    return probe


def _unit_vectors(value: ArrayLike, name: str) -> Doubles:
    vectors = numbers(value, name).astype(np.float64)
    if vectors.shape[-1:] != (3,):
        raise DataError(f"{name}: expected the shape (..., 3), not {vectors.shape}")
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    if not np.all(np.isfinite(lengths) & (lengths > 0)):
        raise DataError(f"{name}: a direction must be finite, and not zero")
    unit: Doubles = vectors / lengths
    return unit


def direction(degrees: ArrayLike, azimuth: ArrayLike = 0) -> Doubles:
    """Unit vectors at these angles from the normal. `azimuth` turns them about it, in degrees from the tangent."""
    tilt, turn = np.broadcast_arrays(np.radians(degrees), np.radians(azimuth))
    return np.stack([np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn), np.cos(tilt)], axis=-1)


def evaluate(L: ArrayLike, V: ArrayLike, material: Material | None = None, **settings: SettingValue) -> Sample:
    """The BRDF for directions of shape (..., 3). It is 0 where L is below the surface.

    Settings choose and change it, as in `evaluate(L, V, brdf="ggx", roughness=0.3, metal="gold")`. Maps play no part.
    """
    pairs = np.concatenate(np.broadcast_arrays(_unit_vectors(L, "L"), _unit_vectors(V, "V")), axis=-1)
    result = np.empty((*pairs.shape[:-1], 11), np.float32)
    _probe(material, settings).evaluate(packed(pairs, np.float64), result)
    cosine = pairs[..., 2:3].astype(np.float32)
    lobes = np.divide(result[..., :6], cosine, out=np.zeros_like(result[..., :6]), where=cosine > 0)
    return Sample(lobes[..., :3], lobes[..., 3:], result[..., 6:9], result[..., 9], result[..., 10])


def energy(L: ArrayLike, material: Material | None = None, **settings: SettingValue) -> Floats:
    """(..., 3): the share of the light from L that is reflected. Above 1, the BRDF creates light."""
    lights = _unit_vectors(L, "L")
    if not np.all(lights[..., 2] > 0):
        raise DataError("L: a light must be above the surface, where z > 0")
    result = np.empty((*lights.shape[:-1], 6), np.float32)
    _probe(material, settings).energy(packed(lights, np.float64), result)
    return result[..., :3] + result[..., 3:]


def _term(name: str, *arguments: ArrayLike) -> Floats:
    columns = np.broadcast_arrays(*(numbers(argument, name) for argument in arguments))
    result = np.empty(columns[0].shape, np.float32)
    _core.evaluate_term(name, packed(np.stack(columns, axis=-1), np.float32), result)
    return result


def _sine(cosine: ArrayLike) -> Doubles:
    """In double precision, for in float32 nothing is left of it at a sharp lobe's peak."""
    sine: Doubles = np.sqrt(np.maximum(1 - np.square(numbers(cosine, "NoH"), dtype=np.float64), 0))
    return sine


def alpha_of(roughness: ArrayLike) -> Floats:
    """The width that the terms below take: roughness squared, with the roughness at least 0.045."""
    return _term("alpha_of", roughness)


def f0_of_ior(ior: ArrayLike) -> Floats:
    """A dielectric's reflectance when it is seen head on."""
    return _term("f0_of_ior", ior)


def ggx_distribution(NoH: ArrayLike, alpha: ArrayLike) -> Floats:
    """D with a long tail (Walter et al. 2007)."""
    return _term("ggx_distribution", _sine(NoH), NoH, alpha)


def beckmann_distribution(NoH: ArrayLike, alpha: ArrayLike) -> Floats:
    """D for Gaussian slopes (Beckmann and Spizzichino 1963)."""
    return _term("beckmann_distribution", _sine(NoH), NoH, alpha)


def blinn_distribution(NoH: ArrayLike, alpha: ArrayLike) -> Floats:
    """D as Blinn's power of a cosine."""
    return _term("blinn_distribution", NoH, alpha)


def sheen_distribution(NoH: ArrayLike, alpha: ArrayLike) -> Floats:
    """D for the fibres of cloth (Estevez and Kulla 2017)."""
    return _term("sheen_distribution", NoH, alpha)


def correlated_visibility(NoL: ArrayLike, NoV: ArrayLike, alpha: ArrayLike) -> Floats:
    """G / (4 NoL NoV), for height-correlated Smith masking of GGX (Heitz 2014)."""
    return _term("correlated_visibility", NoL, NoV, alpha)


def separable_visibility(NoL: ArrayLike, NoV: ArrayLike, alpha: ArrayLike) -> Floats:
    """G / (4 NoL NoV), as if masking and shadowing were independent."""
    return _term("separable_visibility", NoL, NoV, alpha)


def schlick_fresnel(f0: ArrayLike, VoH: ArrayLike) -> Floats:
    """F by Schlick's approximation (1994)."""
    return _term("schlick_fresnel", f0, VoH)


def exact_fresnel(f0: ArrayLike, VoH: ArrayLike) -> Floats:
    """F by Fresnel's equations, for unpolarised light on the dielectric that has this F0."""
    return _term("exact_fresnel", f0, VoH)
