"""These tests run against an installed package, as tests/python/check_package.sh sets it up."""

import subprocess
import sys

import pytest

import tessera

pytest_plugins = ["pytester"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TESSERA_UPDATE_GOLDENS", raising=False)


@pytest.fixture
def python():
    def run(*words, status=0, **options):
        result = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True, **options)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run


@pytest.fixture
def command(python):
    # What the installed script does. `-m tessera` would import NumPy each time.
    start = ("-P", "-c", "import tessera_command; tessera_command.main()")
    return lambda *words, **options: python(*start, *words, **options).stdout


@pytest.fixture
def square():
    """From -1 to 1 in the plane z = 0, facing +Z, with a texture upright on it."""
    return {
        "vertices": [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]],
        "faces": [[0, 1, 2], [0, 2, 3]],
        "uvs": [[0, 1], [1, 1], [1, 0], [0, 0]],
    }


@pytest.fixture
def facing():
    """Settings under which the square fills 8x8 pixels exactly, and a pixel's bytes are its unlit colour."""
    lens = {"size": (8, 8), "eye": (0, 0, 1), "target": (0, 0, 0), "fov": 90}
    return lens | {"brdf": "unlit", "tonemap": "none", "dither": False, "filter": "nearest"}


@pytest.fixture
def renderer_of():
    def make(**mesh):
        scene = tessera.Scene()
        scene.add_mesh(**mesh)
        return tessera.Renderer(scene)

    return make
