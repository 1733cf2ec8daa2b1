import io
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

import tessera

SMALL = {"size": (32, 32), "shadow_size": 64}
TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
#: Red and green above, blue and white below.
QUARTERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]], np.uint8)


def quarters_of(picture):
    return picture.rgb[2::4, 2::4].tolist()


def png_of(texels):
    file = io.BytesIO()
    Image.fromarray(texels).save(file, "png")
    return file.getvalue()


def test_bytes_give_the_picture_of_the_file():
    library, model = b"newmtl red\nKd 1 0 0\n", b"mtllib m.mtl\nusemtl red\n" + TRIANGLE
    from_memory = tessera.Scene.from_bytes(bytearray(model), "m.obj", files={"m.mtl": library})
    Path("m.obj").write_bytes(model)
    Path("m.mtl").write_bytes(library)
    assert tessera.Renderer(from_memory).render(**SMALL).hash == tessera.Renderer("m.obj").render(**SMALL).hash


def test_a_loader_warns_at_the_callers_line():
    Path("m.obj").write_bytes(b"mtllib lost.mtl\n" + TRIANGLE)
    with pytest.warns(tessera.TesseraWarning, match="lost.mtl") as caught:
        tessera.Renderer("m.obj")
    assert caught[0].filename == __file__


def test_loading_has_the_settings_limit_on_threads():
    with pytest.raises(tessera.SettingError, match="from 0 to 1024"):
        tessera.Scene.load("builtin:cube", threads=1025)


def test_a_name_need_not_be_utf8():
    scene = tessera.Scene.from_bytes(b"o caf\xe9\n" + TRIANGLE, "m.obj")
    assert tessera.Renderer(scene).geometry(**SMALL).names[0].mesh == r"caf\xe9"
    with pytest.raises(tessera.FileError, match="caf"):
        tessera.Renderer("caf\udce9.glb")


@pytest.mark.parametrize(
    ("source", "error"),
    [("lost.glb", tessera.FileError), ("a\0.glb", tessera.FileError), (b"glTF\2\0", tessera.DataError), (5, TypeError)],
)
def test_a_bad_source_has_its_own_exception(source, error):
    with pytest.raises(error):
        tessera.Renderer(source)


@pytest.mark.parametrize(
    "arrange",
    [
        lambda a: a.astype(np.int8),
        lambda a: a.astype(np.float16),
        lambda a: a.astype(">f4"),
        lambda a: a.astype(">i8"),
        np.asfortranarray,
        lambda a: a[::-1].copy()[::-1],
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        lambda a: np.frombuffer(b"x" + a.astype("f4").tobytes(), "f4", offset=1).reshape(a.shape),
    ],
)
def test_any_dtype_and_stride_give_the_same_picture(renderer_of, square, arrange):
    material = tessera.Material(base_color_map=QUARTERS)
    arranged = {name: arrange(np.array(values)) for name, values in square.items()}
    assert (
        renderer_of(**arranged, material=material).render(**SMALL).hash
        == renderer_of(**square, material=material).render(**SMALL).hash
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"vertices": np.zeros((3, 4))}, r"vertices: expected the shape \(N, 3\), not \(3, 4\)"),
        ({"vertices": [[0, 0, 0], [1]]}, "vertices"),
        ({"vertices": "mesh.obj"}, "real numbers"),
        ({"vertices": np.full((4, 3), np.nan)}, "finite"),
        ({"vertices": np.full((4, 3), 1e300)}, "finite"),
        ({"faces": [[0, 1, 2], [0, 2, 4]]}, "face 1 has the index 4, but there are 4 vertices"),
        ({"faces": [[0, 1, -1]]}, "index -1"),
        ({"faces": [[0, 1, 2**32 + 2]]}, "index 4294967298"),
        ({"faces": [[0, 1, 1.5]]}, "index 1.5"),
        ({"faces": [[0, 1, np.nan]]}, "index nan"),
        ({"faces": np.zeros((0, 3), int)}, "there are none"),
        ({"faces": None}, "4"),
        ({"normals": np.ones((0, 3))}, "each of the 4 vertices"),
        ({"colors": np.full((4, 3), 255.0)}, "from 0 to 1"),
        ({"colors": np.full((4, 3), 256)}, "from 0 to 255"),
        ({"transform": np.eye(3)}, "4x4"),
        ({"transform": np.array([[1, 0, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]).T}, "transform"),
    ],
)
def test_a_bad_array_is_refused_and_adds_nothing(square, change, words):
    scene = tessera.Scene()
    with pytest.raises(tessera.DataError, match=words):
        scene.add_mesh(**square | change)
    assert scene.nodes == scene.materials == []


def test_quadrilaterals_lines_and_points(renderer_of, square, facing):
    assert renderer_of(**square | {"faces": [[0, 1, 2, 3]]}).geometry(**facing).mask().all()
    diagonal = renderer_of(**square | {"faces": [[3, 1]]}).geometry(**facing, line_width=0.5)
    assert np.array_equal(diagonal.mask(), np.eye(8, dtype=bool))
    scene = tessera.Scene()
    scene.add_points([[0.125, 0.375, 0]])
    assert np.argwhere(tessera.Renderer(scene).geometry(**facing, line_width=1).mask()).tolist() == [[2, 4]]


def test_integer_colours_are_srgb_and_floats_are_linear(renderer_of, square, facing):
    assert renderer_of(**square, colors=[[200, 100, 50]] * 4).render(**facing).rgb[4, 4].tolist() == [200, 100, 50]
    assert renderer_of(**square, colors=[[0.5, 0.25, 1]] * 4).render(**facing).linear[4, 4, :3] == pytest.approx(
        [0.5, 0.25, 1]
    )


@pytest.mark.parametrize(
    "source",
    [
        QUARTERS,
        QUARTERS.tolist(),
        QUARTERS / 255,
        QUARTERS > 0,
        (QUARTERS.astype(np.uint16) * 257).astype(">u2"),
        QUARTERS[..., ::-1].copy()[..., ::-1],
        png_of(QUARTERS),
        Image.fromarray(QUARTERS).convert("P"),
        Path("quarters.png"),
    ],
    ids=lambda source: type(source).__name__,
)
def test_a_texture_comes_from_anywhere(renderer_of, square, facing, source):
    Path("quarters.png").write_bytes(png_of(QUARTERS))
    own = renderer_of(**square, material=tessera.Material(base_color_map=source)).render(**facing)
    loose = renderer_of(**square, material=tessera.Material(base_color=1)).render(**facing, base_color_map=source)
    assert quarters_of(own) == quarters_of(loose) == QUARTERS.tolist()


@pytest.mark.parametrize(
    "texels", [np.zeros(4), np.zeros((3, 8, 8)), np.zeros((0, 4)), [[2.0]], [[np.nan]], [[-1]], b"x"]
)
def test_a_bad_texture_is_refused(texels):
    with pytest.raises(tessera.DataError):
        tessera.Texture(texels)


def test_a_textures_alpha_cuts_only_when_asked(renderer_of, square, facing):
    renderer = renderer_of(**square, material=tessera.Material(base_color_map=[[[9, 255], [9, 0]]]))
    assert renderer.geometry(**facing).mask().all()
    renderer.set_material(0, alpha_mode="mask")
    assert renderer.geometry(**facing).mask()[0].tolist() == [True] * 4 + [False] * 4


def test_an_environment_from_an_array_bytes_or_a_file():
    sky = np.random.default_rng(1).random((4, 8, 3), np.float32)
    pfm = b"PF\n8 4\n-1\n" + sky[::-1].tobytes()
    Path("sky.pfm").write_bytes(pfm)
    renderer = tessera.Renderer("builtin:sphere", **SMALL, env=np.ones((2, 4)))
    sources = ["sky.pfm", Path("sky.pfm"), pfm, sky.astype(np.float64), tessera.Environment("sky.pfm")]
    assert len({renderer.render(env=source).hash for source in sources}) == 1
    # Under even light, a matte ball sends back its own colour.
    assert renderer.render(brdf="lambert", base_color=0.25).linear[16, 16, :3] == pytest.approx([0.25] * 3, rel=0.01)
    with pytest.raises(tessera.DataError, match="floats"):
        tessera.Environment(QUARTERS)
    with pytest.raises(tessera.DataError, match="finite"):
        tessera.Environment(sky * np.nan)


def test_a_material_has_the_keys_of_a_scene_file():
    Path("quarters.png").write_bytes(png_of(QUARTERS))
    start = 'version = 1\n[[model]]\nsource = "builtin:sphere"\nmaterial = "m"\n[material.m]\n'
    Path("plain.toml").write_text(start)
    Path("fancy.toml").write_text(
        start
        + 'metal = "gold"\nsheen-color = "#40a0ff"\nroughness-map = "quarters.png"\nuv-scale = [2, 3]\nalpha = 0.5\n'
    )
    keys = {"metal": "gold", "sheen_color": "#40a0ff", "roughness_map": QUARTERS, "uv_scale": (2, 3), "alpha": 0.5}
    renderer = tessera.Renderer("plain.toml", **SMALL)
    plain = renderer.render().hash
    renderer.set_material("m", **keys)
    assert renderer.render().hash == tessera.Renderer("fancy.toml").render(**SMALL).hash
    assert (renderer.material("m").metallic, renderer.material("m").alpha_mode) == (1, "blend")
    renderer.set_material("m", tessera.Material())
    assert renderer.render().hash == plain and renderer.material("m").name == "m"


def test_roughness_changes_a_classic_material_too():
    scene = tessera.Scene.from_bytes(b"mtllib m\nusemtl a\n" + TRIANGLE, "m.obj", files={"m": b"newmtl a\nKd 1 0 0\n"})
    renderer = tessera.Renderer(scene, **SMALL)
    renderer.set_material("a", roughness=0.25)
    assert renderer.explain(12, 20).values("roughness")[0] == pytest.approx(0.25)


def test_changes_by_name_give_the_picture_of_a_scene_built_that_way(square):
    def scene_with(transform, **keys):
        scene = tessera.Scene()
        scene.add_mesh(**square, name="wall")
        scene.add_mesh(**square, name="door", transform=transform, material=tessera.Material(**keys))
        return scene

    moved = np.array([[0.5, 0, 0, 0.2], [0, 0.7, 0, 0], [0, 0, 1, 0.4], [0, 0, 0, 1]])
    renderer = tessera.Renderer(scene_with(None), **SMALL)
    renderer.render()
    renderer.set_transform("door", moved[:3])
    renderer.set_material("door", base_color=(1, 0, 0))
    assert renderer.render().hash == tessera.Renderer(scene_with(moved, base_color=(1, 0, 0))).render(**SMALL).hash
    assert np.array_equal(renderer.transform("door"), moved)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda r: r.set_transform("dor", np.eye(4)), "unknown node 'dor'; the nearest is 'door'"),
        (lambda r: r.set_transform("twin", np.eye(4)), r"nodes \[1, 2\]"),
        (lambda r: r.set_transform(3, np.eye(4)), "no node 3: the scene has 3"),
        (lambda r: r.material(-1), "no material -1"),
        (lambda r: r.set_material("door", metallic=1, roughnes=1), "the nearest is 'roughness'"),
        (lambda r: r.set_material("door", metallic=1, roughness=2), "roughness: expected values from 0 to 1"),
        (lambda r: r.set_material("door", base_color=(255, 0, 0)), "base_color: expected values from 0 to 1"),
        (lambda r: r.set_material("door", base_color="red"), "#rrggbb"),
        (lambda r: r.set_material("door", metal="glod"), "the nearest is 'gold'"),
    ],
)
def test_a_wrong_change_is_named_and_changes_nothing(square, change, words):
    scene = tessera.Scene()
    for name in ("door", "twin", "twin"):
        scene.add_mesh(**square, name=name)
    renderer = tessera.Renderer(scene)
    with pytest.raises(tessera.SettingError, match=words):
        change(renderer)
    assert renderer.material("door").metallic == 0


def test_trimesh_colours_and_textures(square, facing):
    def mesh(**visual):
        return trimesh.Trimesh(square["vertices"], square["faces"], process=False, **visual)

    def picture(source):
        return tessera.Renderer(source).render(**facing)

    assert picture(mesh(vertex_colors=[[200, 100, 50]] * 4)).rgb[4, 4].tolist() == [200, 100, 50]
    halves = picture(mesh(face_colors=[[255, 0, 0], [0, 0, 255]])).rgb
    assert (halves[7, 7].tolist(), halves[0, 0].tolist()) == ([255, 0, 0], [0, 0, 255])
    upright = trimesh.visual.TextureVisuals([[0, 0], [1, 0], [1, 1], [0, 1]], image=Image.fromarray(QUARTERS))
    assert quarters_of(picture(mesh(visual=upright))) == QUARTERS.tolist()
    assert picture(trimesh.PointCloud([[0.125, 0.375, 0]], [[0, 255, 0, 255]])).rgb[2, 4].tolist() == [0, 255, 0]


def test_a_trimesh_scene_looks_as_its_own_export_does(square):
    noise = [Image.fromarray(image) for image in np.random.default_rng(1).integers(0, 256, (2, 4, 4, 3), np.uint8)]
    material = trimesh.visual.material.PBRMaterial(
        "tiles", baseColorTexture=noise[0], metallicRoughnessTexture=noise[1], baseColorFactor=[255, 102, 51, 255]
    )
    visual = trimesh.visual.TextureVisuals(square["uvs"], material=material)
    scene = trimesh.Scene()
    mesh = trimesh.Trimesh(square["vertices"], square["faces"], visual=visual, process=False)
    scene.add_geometry(mesh, node_name="floor", transform=trimesh.transformations.rotation_matrix(0.5, [1, 1, 0]))
    direct = tessera.Renderer(scene)
    assert (direct.nodes, direct.materials) == (["floor"], ["tiles"])
    exported = tessera.Renderer(scene.export(file_type="glb"))
    assert np.abs(direct.render(**SMALL).rgba.astype(int) - exported.render(**SMALL).rgba).max() <= 1
