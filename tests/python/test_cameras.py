import numpy as np
import pytest
from trimesh.transformations import euler_matrix

import tessera

SIZE = (40, 30)
K = np.array([[50, 0, 12.25], [0, 70, 20.5], [0, 0, 1]])
TO_OPENGL = np.diag([1, -1, -1, 1])
EVERYTHING = ("depth", "normals", "face_normals", "positions", "uvs", "objects", "triangles")


def pose_at(*angles):
    """An OpenCV pose, 5 from the origin and facing it."""
    pose = euler_matrix(*angles) @ TO_OPENGL
    pose[:3, 3] = -5 * pose[:3, 2]
    return pose


@pytest.fixture
def wall(renderer_of, square):
    return renderer_of(**square, normals=[[0.6, 0, 0.8]] * 4, transform=np.diag([8, 8, 8, 1]), name="wall")


def test_every_buffer_agrees_with_a_ray_through_the_pinhole(wall):
    pose = pose_at(0.3, -0.2, 1)
    rays = np.dstack([*np.meshgrid(np.arange(40), np.arange(30)), np.ones((30, 40))]) @ np.linalg.inv(K).T
    depth = -pose[2, 3] / (rays @ pose[2, :3])
    points = (rays * depth[..., None]) @ pose[:3, :3].T + pose[:3, 3]

    camera = tessera.Camera.from_opencv(K, SIZE, camera_from_world=np.linalg.inv(pose)[:3])
    seen = wall.geometry(*EVERYTHING, camera=camera)
    assert seen.depth == pytest.approx(depth, rel=1e-4)
    assert seen.positions == pytest.approx(points, abs=1e-3)
    assert seen.uvs == pytest.approx(points[..., :2] * [1, -1] / 16 + 0.5, abs=1e-4)
    assert np.allclose(seen.normals, [0.6, 0, 0.8], atol=1e-5) and np.allclose(seen.face_normals, [0, 0, 1], atol=1e-5)
    assert np.array_equal(seen.triangles, points[..., 1] > points[..., 0])
    assert seen.names[seen.objects[0, 0]] == ("wall", "wall", "wall", 0, 0)

    own = wall.render(geometry=EVERYTHING, camera=camera, axes="opencv").geometry
    assert own.positions == pytest.approx(rays * depth[..., None], abs=1e-3)
    assert np.allclose(own.face_normals, pose[2, :3], atol=1e-5)
    assert np.allclose(wall.geometry(camera=camera, axes="opengl").normals, own.normals * [1, -1, -1], atol=1e-5)


def test_opengl_matrices_send_each_point_to_its_pixel(wall):
    pose = pose_at(0.1, 0.3, 0) @ TO_OPENGL
    perspective = [[2, 0, 0.1, 0], [0, 3, -0.2, 0], [0, 0, -1.02, -0.2], [0, 0, -1, 0]]
    orthographic = [[0.5, 0, 0, 0.1], [0, 0.4, 0, 0], [0, 0, -0.1, -1.01], [0, 0, 0, 1]]
    for projection in (perspective, orthographic):
        camera = tessera.Camera.from_opengl(projection, SIZE, world_from_camera=pose)
        clip = projection @ np.linalg.inv(pose) @ [*wall.geometry("positions", camera=camera).positions[7, 31], 1]
        assert (clip[:2] / clip[3] * [1, -1] + 1) / 2 * SIZE == pytest.approx([31.5, 7.5], abs=0.01)


def test_a_pose_may_be_rounded_to_three_decimals():
    for angles in np.random.default_rng(1).uniform(-3, 3, (500, 3)):
        pose = pose_at(*angles)
        for given in ({"world_from_camera": pose.round(3)}, {"camera_from_world": np.linalg.inv(pose).round(3)}):
            assert tessera.Camera.from_opencv(K, SIZE, **given).opencv_pose == pytest.approx(pose, abs=0.01)


def test_a_camera_can_be_read_back(wall):
    assert tessera.Camera.from_opencv(K, SIZE, world_from_camera=np.eye(4)).intrinsics == pytest.approx(K)
    framed = wall.camera(size=SIZE, orbit=(20, 10))
    again = tessera.Camera.from_opencv(framed.intrinsics, framed.size, world_from_camera=framed.opencv_pose)
    expected = wall.geometry(size=SIZE, orbit=(20, 10)).depth
    assert wall.geometry(camera=framed).depth == pytest.approx(expected, rel=1e-5)
    assert wall.geometry(camera=again).depth == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"intrinsics": K.T}, tessera.SettingError, "fx, 0, cx"),
        ({"intrinsics": np.eye(4)}, tessera.DataError, "3x3"),
        ({"intrinsics": (0, 0, 1, 1)}, tessera.SettingError, "focal"),
        ({"size": (480, 640, 3)}, tessera.SettingError, "width, height"),
        ({"world_from_camera": pose_at(1, 2, 3).T}, tessera.SettingError, "last column"),
        ({"world_from_camera": np.diag([2, 2, 2, 1])}, tessera.SettingError, "a rotation"),
        ({"world_from_camera": np.zeros((4, 4))}, tessera.SettingError, "a rotation"),
        ({"camera_from_world": np.eye(4)}, TypeError, "either"),
    ],
)
def test_a_wrong_camera_is_named(change, error, words):
    with pytest.raises(error, match=words):
        tessera.Camera.from_opencv(**{"intrinsics": K, "size": SIZE, "world_from_camera": np.eye(4)} | change)


def test_masks_by_name(square, facing):
    scene = tessera.Scene()
    scene.add_mesh(**square, name="left", transform=[[0.25, 0, 0, -0.75], [0, 1, 0, 0], [0, 0, 1, 0]])
    scene.add_mesh(**square, name="right", transform=[[0.5, 0, 0, 0.5], [0, 1, 0, 0], [0, 0, 1, 0]])
    seen = tessera.Renderer(scene).geometry(**facing)
    assert seen.objects[0].tolist() == [0, 0, -1, -1, 1, 1, 1, 1]
    assert np.array_equal(seen.mask("right"), seen.objects == 1) and np.array_equal(seen.mask(), seen.depth > 0)
    with pytest.raises(tessera.SettingError, match="the nearest is 'left'"):
        seen.mask("lift")


def test_many_views_are_those_of_single_calls(capsys):
    renderer = tessera.Renderer("builtin:torus", shadow_size=64)
    cameras = [tessera.Camera.from_opencv(K, SIZE, world_from_camera=pose_at(0, turn, 0)) for turn in (0, 1)]
    pictures = list(renderer.render_views([*cameras, {"orbit": 30}], size=(20, 15), metal="gold"))
    assert "3 views [" + "#" * 30 + "] 100%" in capsys.readouterr().err
    views = [{"camera": cameras[0]}, {"camera": cameras[1]}, {"orbit": 30}]
    assert [p.hash for p in pictures] == [renderer.render(**view, size=(20, 15), metal="gold").hash for view in views]
    with pytest.raises(TypeError, match="Camera.from_opencv"):
        renderer.render_views([np.eye(4)])
