import json
import re
import shutil
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest
import trimesh
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/python"


def test_the_data_sets_depths_lie_on_the_ball(python):
    python(EXAMPLES / "data_set.py", "builtin:sphere", "out", 3)
    labels = json.loads(Path("out/labels.json").read_text())
    for number, pose in enumerate(np.array(labels["world_from_camera"])):
        view = np.load(f"out/{number:04}.npz")
        y, x = np.nonzero(view["objects"] == 0)
        points = np.linalg.inv(labels["K"]) @ [x, y, np.ones_like(x)] * view["depth"][y, x]
        assert len(x) > 10000 and np.allclose(
            np.linalg.norm(pose[:3, :3] @ points + pose[:3, 3:], axis=0), 1, atol=0.01
        )
        assert Image.open(f"out/{number:04}.png").size == (640, 480)
    assert number == 2


def test_thumbnails_go_on_past_a_damaged_model(python):
    Path("models/parts").mkdir(parents=True)
    trimesh.creation.box().export("models/parts/box.STL", file_type="stl")
    Path("models/broken.glb").write_bytes(b"glTF")
    result = python(EXAMPLES / "thumbnails.py", "models", "out", status=1)
    assert "1 of 2" in result.stdout and "broken.glb" in result.stderr
    assert Image.open("out/parts/box.STL.png").size == (256, 256)


def test_the_golden_test_passes(python):
    assert "1 passed" in python("-m", "pytest", "-p", "no:cacheprovider", EXAMPLES / "test_golden.py").stdout


@pytest.mark.parametrize("secret", [(0.8, 0.3, 0.1, 0.35, 0.7), (0.1, 0.2, 0.9, 0.8, 0), (1, 0.77, 0.34, 0.15, 1)])
def test_inverse_rendering_finds_the_material(python, secret):
    found = re.search("found: (.*)", python(EXAMPLES / "inverse_rendering.py", *secret).stdout)[1]
    assert [float(word) for word in found.split()] == pytest.approx(secret, abs=0.002)


def test_the_notebook_runs_and_shows_a_picture_and_a_story():
    notebook = nbformat.read(EXAMPLES / "one_pixel.ipynb", as_version=4)
    nbclient.execute(notebook, startup_timeout=600)
    kinds = {kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())}
    assert {"image/png", "text/html"} <= kinds


def test_the_pages_samples_run_in_order(python):
    shutil.copy(ROOT / "tests/fuzz/seeds/gltf/jpeg.glb", "model.glb")
    samples = re.findall(r"^```python\n(.*?)^```$", (ROOT / "docs/python.md").read_text(), re.M | re.S)
    assert len(samples) > 5
    Path("test_page.py").write_text("\n".join(samples))
    assert "1 passed" in python("-m", "pytest", "--tessera-update", "test_page.py").stdout
