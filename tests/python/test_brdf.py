import numpy as np
import pytest

import tessera
from tessera import brdf

COSINES = np.linspace(0.05, 1, 20)[:, None]
ALPHAS = np.array([0.05, 0.3, 1])


def smith_lambda(cosine, alpha):
    return (np.sqrt(1 + alpha**2 * (1 / cosine**2 - 1)) - 1) / 2


@pytest.mark.parametrize("term", ["ggx", "beckmann", "blinn", "sheen"])
def test_a_distribution_covers_the_surface_once(term):
    angles = (np.arange(20000)[:, None] + 0.5) * np.pi / 2 / 20000
    density = getattr(brdf, f"{term}_distribution")(np.cos(angles), ALPHAS)
    assert (density * np.cos(angles) * np.sin(angles)).mean(0) * np.pi**2 == pytest.approx([1, 1, 1], rel=2e-3)


def test_terms_follow_their_formulas():
    light, view = smith_lambda(COSINES, ALPHAS), smith_lambda(0.4, ALPHAS)
    assert brdf.correlated_visibility(COSINES, 0.4, ALPHAS) * 1.6 * COSINES == pytest.approx(
        1 / (1 + light + view), rel=1e-5
    )
    assert brdf.separable_visibility(COSINES, 0.4, ALPHAS) * 1.6 * COSINES == pytest.approx(
        1 / (1 + light) / (1 + view), rel=1e-5
    )
    assert brdf.schlick_fresnel(0.04, COSINES) == pytest.approx(0.04 + 0.96 * (1 - COSINES) ** 5, rel=1e-5)
    # At Brewster's angle, only one polarisation is reflected.
    assert brdf.exact_fresnel(brdf.f0_of_ior(1.5), np.cos(np.arctan(1.5))) == pytest.approx(
        (1.25 / 3.25) ** 2 / 2, rel=1e-5
    )
    assert brdf.alpha_of([0, 0.5]) == pytest.approx([0.045**2, 0.25])
    assert brdf.ggx_distribution([], 0.5).shape == (0,)


def test_a_metal_is_cook_and_torrances_product():
    L, V = brdf.direction(np.arange(5, 85, 10)[:, None]), brdf.direction([-60, -20, 30], azimuth=25)
    H = (L + V) / np.linalg.norm(L + V, axis=-1, keepdims=True)
    f0, alpha = np.array([0.9, 0.6, 0.2]), 0.25
    D = alpha**2 / (np.pi * (H[..., 2] ** 2 * (alpha**2 - 1) + 1) ** 2)
    G = 1 / (1 + smith_lambda(L[..., 2], alpha) + smith_lambda(V[..., 2], alpha))
    F = f0 + (1 - f0) * (1 - (V * H).sum(-1, keepdims=True)) ** 5
    sample = brdf.evaluate(L, 3 * V, tessera.Material(base_color=f0, metallic=1), roughness=0.5, multiscatter=False)
    for ours, theirs in ((sample.distribution, D), (sample.masking, G), (sample.fresnel, F)):
        assert ours == pytest.approx(theirs, rel=1e-4)
    assert sample.value == pytest.approx(F * (D * G / (4 * L[..., 2] * V[..., 2]))[..., None], rel=1e-4)


def test_lambert_and_the_furnace():
    sample = brdf.evaluate(brdf.direction([0, 70, 120]), (0, 0, 1), brdf="lambert", base_color=0.6)
    assert sample.value[:, 0] == pytest.approx([0.6 / np.pi, 0.6 / np.pi, 0])
    assert brdf.energy(brdf.direction([0, 60]), base_color=1, metallic=1, roughness=0.8) == pytest.approx(
        np.ones((2, 3)), abs=0.02
    )


@pytest.mark.parametrize("L", [(0, 0), (0, 0, 0), (0, 0, np.nan), (0, 0, -1), "up"])
def test_a_bad_direction_is_refused(L):
    with pytest.raises(tessera.DataError):
        brdf.energy(L)
