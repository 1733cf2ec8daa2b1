"""The renderer."""

import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Doubles, matrix_rows
from ._camera import Camera
from ._errors import SettingError, unknown, warn
from ._explanation import Explanation, explanation_of
from ._geometry import Axes, Geometry, request
from ._material import Material, MaterialValue, native_material
from ._picture import Picture
from ._progress import Progress, reporting
from ._scene import Scene
from ._settings import CAMERA_SETTINGS, Flags, SettingValue
from ._turns import Turns


class _Names:
    """The nodes or the materials of a scene."""

    def __init__(self, kind: str, names: list[str]) -> None:
        self.kind = kind
        self.names = names
        self._numbers: dict[str, list[int]] = {}
        for number, name in enumerate(names):
            self._numbers.setdefault(name, []).append(number)

    def number(self, which: str | int) -> int:
        if not isinstance(which, str):
            if not 0 <= operator.index(which) < len(self.names):
                raise SettingError(f"there is no {self.kind} {which}: the scene has {len(self.names)}")
            return int(which)
        if which not in self._numbers:
            raise unknown(self.kind, which, self._numbers)
        if len(numbers := self._numbers[which]) > 1:
            raise SettingError(f"{which!r} names the {self.kind}s {numbers}; give one of these numbers")
        return numbers[0]


def _as_scene(source: object, threads: int) -> Scene:
    if isinstance(source, Scene):
        return source
    if isinstance(source, str | os.PathLike):
        return Scene.load(source, threads=threads)
    if isinstance(source, bytes | bytearray | memoryview):
        return Scene.from_bytes(source, threads=threads)
    return Scene.from_trimesh(source)


class Renderer:
    """Draws one scene. Keep it for many frames, since it keeps what it has prepared.

    `source` is a path, a name such as "builtin:torus", the bytes of a .glb file, a trimesh object, or a `Scene`. Later
    changes to that scene do not reach the renderer, nor the other way round.

    Settings are the command line's, with `_` for `-`, and `tessera.SETTINGS` lists them. Those given here hold for
    every call, on top of a scene file's own. A call's settings hold for that call alone.

    Drawing releases the GIL. Threads that share a renderer take turns, and separate renderers run at once.
    """

    def __init__(self, source: object, /, **settings: SettingValue) -> None:
        self._flags = Flags().plus(settings)
        self._flags.check()  # A wrong value fails now, and not after a long load.
        scene = _as_scene(source, self._flags.threads)
        self._nodes = _Names("node", scene.nodes)
        self._materials = _Names("material", scene.materials)
        self._turn = Turns(_core.Renderer(scene._native)).take

    def _draw(
        self, flags: Flags, buffers: tuple[set[str], int], linear: bool, tell: Callable[[float], object]
    ) -> Picture:
        with self._turn() as native:
            picture, geometry = native.render(flags.for_scene(native.scene()), linear, *buffers, tell)
        warn(picture.warnings())
        return Picture(picture, Geometry(geometry) if geometry else None)

    def _draw_golden(self, settings: Mapping[str, SettingValue]) -> Picture:
        """A picture that also records what is in the scene."""
        flags = self._flags.plus(settings)
        with self._turn() as native:
            picture = native.render_golden(flags.for_scene(native.scene()))
        warn(picture.warnings())
        return Picture(picture)

    def _check_golden(
        self, settings: Mapping[str, SettingValue], golden: bytes, tolerance: _core.Tolerance
    ) -> tuple[Picture, "_core.Verdict"]:
        """Draws with the golden's camera, and compares."""
        flags = self._flags.plus(settings)
        with self._turn() as native:
            picture, verdict = native.check_golden(flags.for_scene(native.scene()), golden, tolerance)
        warn(picture.warnings())
        return Picture(picture), verdict

    def render(
        self,
        *,
        geometry: bool | str | Iterable[str] = False,
        axes: Axes = "world",
        linear: bool = True,
        progress: Progress = False,
        **settings: SettingValue,
    ) -> Picture:
        """Draws a picture, as in `render(size=(640, 480), sun=(1, 2, 3), roughness=0.3)`. Ctrl+C stops it.

        geometry  The buffers to fill in the same pass, for `Picture.geometry`. True is depth, normals and objects
        axes      As for `geometry()`
        linear    False leaves out `Picture.linear` and `Picture.hash`, which saves four fifths of a picture's memory
        progress  True shows a bar. A function is given the share that is done, and what it raises stops the render
        """
        flags, buffers = self._flags.plus(settings), request(geometry, axes)
        with reporting(progress, "picture") as tell:
            picture = self._draw(flags, buffers, linear, tell)
            tell(1.0)
        return picture

    def render_views(
        self,
        views: Iterable[Camera | Mapping[str, SettingValue]],
        *,
        geometry: bool | str | Iterable[str] = False,
        axes: Axes = "world",
        linear: bool = True,
        progress: Progress = True,
        **settings: SettingValue,
    ) -> Iterator[Picture]:
        """Gives a picture for each view, with a progress bar. The keywords are those of `render`.

        A view is a `Camera`, or a dictionary of settings such as `{"orbit": 30}`. Each picture is drawn when it is
        asked for, so a loop over many needs little memory; `list` keeps them all.
        """
        shared, buffers = self._flags.plus(settings), request(geometry, axes)
        # A camera brings a size and clip planes, which the call's own settings override.
        overrides = {name: value for name, value in settings.items() if name in CAMERA_SETTINGS}
        each = [shared.plus(_view_settings(view, overrides)) for view in views]

        def pictures() -> Iterator[Picture]:
            with reporting(progress, f"{len(each)} views") as tell:
                for number, flags in enumerate(each):
                    picture = self._draw(flags, buffers, linear, partial(_tell_share, tell, number, len(each)))
                    tell((number + 1) / len(each))
                    yield picture

        return pictures()

    def geometry(self, *buffers: str, axes: Axes = "world", **settings: SettingValue) -> Geometry:
        """Draws buffers, and no picture: depth, normals and objects, or else those that are named.

        The others are "triangles", "face_normals", "positions" and "uvs". Positions and normals are in the world,
        unless `axes` asks for the camera's own: "opencv" has y down and looks along +z, and "opengl" has y up and
        looks along -z.
        """
        flags, wanted = self._flags.plus(settings), request(buffers or True, axes)
        with self._turn() as native:
            return Geometry(native.geometry(flags.for_scene(native.scene()), *wanted))

    def explain(self, x: int, y: int, **settings: SettingValue) -> Explanation:
        """The story of the pixel `rgba[y, x]` of the picture that these settings give."""
        flags, pixel = self._flags.plus(settings), (operator.index(x), operator.index(y))
        with self._turn() as native:
            return explanation_of(pixel, native.explain(flags.for_scene(native.scene()), *pixel))

    def camera(self, **settings: SettingValue) -> Camera:
        """The camera that these settings give. Unlike automatic framing, it stays where it is when nodes move."""
        flags = self._flags.plus(settings)
        with self._turn() as native:
            return Camera(native.camera(flags.for_scene(native.scene())))

    @property
    def nodes(self) -> list[str]:
        """The name of each node, in the order of their numbers."""
        return list(self._nodes.names)

    @property
    def materials(self) -> list[str]:
        """The name of each material, in the order of their numbers."""
        return list(self._materials.names)

    def transform(self, node: str | int) -> Doubles:
        """The 4x4 matrix that `set_transform` replaces."""
        with self._turn() as native:
            return np.reshape(native.scene().transform(self._nodes.number(node)), (4, 4))

    def set_transform(self, node: str | int, matrix: ArrayLike) -> None:
        """Places a node, given by name or number, in its parent. Its children, light and camera follow.

        A glTF node's own translation, rotation, scale and animation still apply first. To move any node from where it
        is, give `move @ renderer.transform(node)`.
        """
        with self._turn() as native:
            native.set_transform(self._nodes.number(node), matrix_rows(matrix, "matrix"))

    def material(self, which: str | int) -> Material:
        """A material as it is now, by name or number."""
        with self._turn() as native:
            return Material._copy_of(native.scene().material(self._materials.number(which)))

    def set_material(self, which: str | int, material: Material | None = None, /, **keys: MaterialValue) -> None:
        """Changes keys of a material, as in `set_material("paint", roughness=0.1)`, or replaces all but its name."""
        number = self._materials.number(which)
        with self._turn() as native:
            start = native.scene().material(number) if material is None else native_material(material)
            changed = Material._copy_of(start).replace(**keys | {"name": self._materials.names[number]})
            native.set_material(number, changed._native)

    def __repr__(self) -> str:
        return f"<tessera.Renderer with {len(self._nodes.names)} nodes and {len(self._materials.names)} materials>"


def _view_settings(view: object, overrides: dict[str, SettingValue]) -> Mapping[str, SettingValue]:
    if isinstance(view, Camera):
        return overrides | {"camera": view}
    if isinstance(view, Mapping):
        return overrides | dict(view)
    raise TypeError(
        f"a view is a Camera or a dictionary of settings, not {type(view).__name__}; "
        "Camera.from_opencv and Camera.from_opengl take a pose"
    )


def _tell_share(tell: Callable[[float], object], finished: int, count: int, done: float) -> None:
    tell((finished + done) / count)
