import gc
import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tessera

SMALL = {"size": (48, 36), "shadow_size": 64}


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"roughness": 0.3, "dither": False, "samples": 8.0}, "--roughness=0.3 --dither=off --samples=8"),
        ({"roughness": np.float32(0.3), "dither": np.False_, "fov": None}, "--roughness=0.3 --dither=off"),
        ({"eye": np.array([1, 2, 3], np.int8), "target": [0, 1e-7, 0]}, "--eye=1,2,3 --target=0,1e-7,0"),
        ({"base_color": "#ff8000", "background": 0.25}, "--base-color=#ff8000 --background=0.25"),
        ({"sun": (1, 2, 3), "region": (1, 2, 30, 20)}, "--sun=1,2,3 --region=1,2,30,20"),
        ({"sun": np.array([[1, 2, 3], [-1, 0, 1]])}, "--sun=1,2,3 --sun=-1,0,1"),
        ({"hemisphere": [(1, 1, 2), 0.5]}, "--hemisphere=1,1,2:0.5"),
        (
            {"spot_light": [tessera.light((0, 0, 3, 0, 0, -1, 9), color=(1, 0, 0), shadow=False, cone=(5, 20))]},
            "--spot-light=0,0,3,0,0,-1,9:color=1,0,0:shadow=off:cone=5,20",
        ),
        ({"preset": "product", "orbit": 30}, "--preset=product --orbit=30"),
        ({"view": "n-dot-l", "legend": False}, "--view=n-dot-l --legend=off"),
    ],
)
def test_keywords_mean_what_flags_do(command, keywords, flags):
    printed = command("render", "builtin:torus", "--hash", "--size=48x36", "--shadow-size=64", *flags.split())
    assert tessera.Renderer("builtin:torus").render(**SMALL, **keywords).hash == printed.strip()


def test_a_call_beats_the_renderer_which_beats_the_scene_file(command):
    Path("scène.toml").write_text(
        'version = 1\nsize = "20x10"\nroughness = 0.9\nmetallic = 1\n[[model]]\nsource = "builtin:sphere"\n'
    )
    renderer = tessera.Renderer(Path("scène.toml"), roughness=0.2, exposure=3)
    assert renderer.render(exposure=2).hash in command(
        "render", "scène.toml", "--hash", "--roughness=.2", "--exposure=2"
    )
    assert renderer.render().hash in command("render", "scène.toml", "--hash", "--roughness=.2", "--exposure=3")


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"base_colour": 1}, "the nearest is 'base_color'"),
        ({"roughness": 2}, "from 0 to 1"),
        ({"roughness": float("nan")}, "from 0 to 1"),
        ({"roughness": 1j}, "from 0 to 1"),
        ({"roughness": {}}, "from 0 to 1"),
        ({"size": (0, 5)}, "size"),
        ({"size": (4.5, 5)}, "size"),
        ({"eye": np.eye(3)}, "eye"),
        ({"camera": np.eye(4)}, "Camera.from_opencv"),
        ({"camera": (0, 0, 3)}, "Camera.from_opencv"),
        ({"brdf": "gxx"}, "ggx"),
        ({"geometry": "dept"}, "the nearest is 'depth'"),
        ({"geometry": True, "axes": "opencl"}, "opencv"),
    ],
)
def test_a_wrong_setting_is_named(keywords, words):
    with pytest.raises(tessera.SettingError, match=words):
        tessera.Renderer("builtin:cube").render(**keywords)


def test_the_table_has_each_flag(command):
    usage = command("render", "--help")
    assert len(tessera.SETTINGS) > 80
    assert all(f"--{name.replace('_', '-')}" in usage for name in tessera.SETTINGS)
    assert tessera.SETTINGS["samples"].default == "4"


def test_arrays_are_not_copied_and_outlive_everything():
    renderer = tessera.Renderer("builtin:torus", **SMALL)
    picture = renderer.render(geometry=True)
    assert np.shares_memory(picture.rgba, np.asarray(picture)) and not picture.linear.flags.owndata
    held = [picture.rgba[1:], picture.linear, picture.geometry.depth]
    assert [(a.shape, a.dtype.name) for a in held] == [
        ((35, 48, 4), "uint8"),
        ((36, 48, 4), "float32"),
        ((36, 48), "float32"),
    ]
    copies = [array.copy() for array in held]
    del picture
    for turn in range(4):
        renderer.render(geometry=True, orbit=40 + turn, size=(48 + 20 * turn, 36))
    del renderer
    gc.collect()
    assert all(np.array_equal(array, copy) for array, copy in zip(held, copies, strict=True))


def test_memory_that_is_used_again_keeps_nothing_of_its_last_frame():
    renderer = tessera.Renderer("builtin:torus", **SMALL)
    first = renderer.render(geometry="uvs").hash
    scribbled = renderer.render(geometry="uvs", linear=False)
    scribbled.rgba[:] = 7
    with pytest.raises(AttributeError, match="linear=False"):
        _ = scribbled.hash
    del scribbled
    picture = renderer.render(geometry="depth")
    assert picture.hash == first
    with pytest.raises(AttributeError, match="uvs was not asked for"):
        _ = picture.geometry.uvs


def test_a_picture_saves_shows_and_pickles(command):
    picture = tessera.Renderer("builtin:torus").render(**SMALL, geometry=True)
    picture.save(Path("ours.png"))
    command("render", "builtin:torus", "--size=48x36", "--shadow-size=64", "-o", "theirs.png")
    assert Path("ours.png").read_bytes() == Path("theirs.png").read_bytes()
    assert np.array_equal(Image.open(io.BytesIO(picture._repr_png_())).convert("RGBA"), picture.rgba)
    copy = pickle.loads(pickle.dumps(picture))
    assert copy.hash == picture.hash and np.array_equal(copy.geometry.depth, picture.geometry.depth)
    with pytest.raises(OSError, match="no-folder"):
        picture.save("no-folder/ours.png")


def test_a_story_ends_in_the_pixel_and_keeps_names_as_text(command, renderer_of, square):
    renderer = tessera.Renderer("builtin:sphere", **SMALL)
    story = renderer.explain(20, 15)
    assert story.rgba == tuple(renderer.render().rgba[15, 20])
    assert str(story) in command("explain", "builtin:sphere", "--pixel=20,15", "--size=48x36", "--shadow-size=64")
    with pytest.raises(tessera.SettingError, match="the nearest is 'n-dot-l'"):
        story.values("ndotl")
    with pytest.raises(tessera.SettingError, match="outside"):
        renderer.explain(48, 0)

    story = renderer_of(**square, name="<script>").explain(24, 12, **SMALL, sun=(3, 0, 4))
    assert story.values("n-dot-l") == [pytest.approx(0.8)]
    assert "&lt;script&gt;" in story._repr_html_() and "<script>" not in story._repr_html_()
