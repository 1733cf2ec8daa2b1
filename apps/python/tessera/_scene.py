"""Scenes from files, bytes and arrays."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import LINEAR_OF_SRGB, Array, Bytes, PathLike, matrix_rows, packed, path_bytes, rows, with_alpha, within
from ._errors import DataError, warn
from ._material import Material, native_material
from ._settings import Flags
from ._trimesh import add_trimesh


def _indices(faces: ArrayLike, vertex_count: int) -> tuple[int, Array]:
    """The corners of each line or triangle, and their indices."""
    array = rows(faces, "faces", 3, 4, 2)
    if array.size == 0:
        raise DataError("faces: there are none; add_points draws vertices alone")
    is_wrong = ~((array >= 0) & (array < vertex_count))
    if array.dtype.kind == "f":
        is_wrong |= array != np.floor(array)
    if is_wrong.any():
        face, corner = np.argwhere(is_wrong)[0]
        raise DataError(
            f"faces: face {face} has the index {array[face, corner]}, but there are {vertex_count} vertices"
        )
    if array.shape[1] == 4:
        array = array[:, [0, 1, 2, 0, 2, 3]]
    return min(array.shape[1], 3), packed(array, np.uint32)


def _linear_colors(colors: Array) -> Array:
    if colors.dtype.kind == "f":
        return with_alpha(within(colors, 1, "colors"))
    levels = within(colors, 255, "colors").astype(np.uint8)
    return with_alpha(np.column_stack([LINEAR_OF_SRGB[levels[:, :3]], levels[:, 3:] / 255]))


def _per_vertex(value: ArrayLike, name: str, count: int, *widths: int) -> Array:
    array = rows(value, name, *widths)
    if len(array) != count:
        raise DataError(f"{name}: expected a row for each of the {count} vertices, not {len(array)} rows")
    return array


class Scene:
    """Models, materials, lights and cameras, for a `Renderer` to draw. `Scene()` is empty."""

    def __init__(self) -> None:
        self._native = _core.Scene()

    @classmethod
    def _loaded(
        cls, path: PathLike, memory: dict[bytes, memoryview], which: str | int, asset_root: PathLike, threads: int
    ) -> "Scene":
        threads = Flags().plus({"threads": threads}).threads
        scene = cls()
        scene._native = _core.Scene.load(path_bytes(path), memory, str(which), path_bytes(asset_root), threads)
        warn(scene._native.warnings())
        return scene

    @classmethod
    def load(cls, path: PathLike, *, scene: str | int = "", asset_root: PathLike = "", threads: int = 0) -> "Scene":
        """Reads a .gltf, .glb, .obj, .stl, .ply or .toml file, or makes a built-in scene such as "builtin:torus".

        `scene` picks one of a glTF file's scenes. With `asset_root`, every file that the scene names must lie in that
        folder. `threads` is 0 for one per core.
        """
        return cls._loaded(path, {}, scene, asset_root, threads)

    @classmethod
    def from_bytes(
        cls,
        data: Bytes,
        name: str = "model.glb",
        *,
        files: Mapping[str, Bytes] | None = None,
        scene: str | int = "",
        threads: int = 0,
    ) -> "Scene":
        """Reads a model from memory, and nothing from the disk.

        The extension of `name` gives its format. `files` holds the buffers, textures and libraries that it names.
        """
        memory = {path_bytes(key): memoryview(contents) for key, contents in {**(files or {}), name: data}.items()}
        return cls._loaded(name, memory, scene, "", threads)

    @classmethod
    def from_trimesh(cls, source: object) -> "Scene":
        """A new scene with what `add_trimesh` would add."""
        scene = cls()
        scene.add_trimesh(source)
        return scene

    def add_mesh(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        material: Material | None = None,
        transform: ArrayLike | None = None,
        name: str = "",
    ) -> int:
        """Adds a node with a copy of a mesh, and returns the node's number.

        vertices   (N, 3), kept as float32
        faces      (M, 3) triangles, counter-clockwise from the front; (M, 4) quadrilaterals, each of which becomes two
                   triangles; or (M, 2) lines. Without them, every three vertices are a triangle
        normals    (N, 3). Without them, they are made as the setting `crease_angle` says
        colors     (N, 3) or (N, 4), which multiply the base colour: linear floats up to 1, or sRGB integers up to 255
        uvs        (N, 2), with (0, 0) at the top left of a texture
        material   Grey without one, or white under `colors`
        transform  4x4, from the mesh to the world
        name       Of the node, and of the material if that has none
        """
        positions = rows(vertices, "vertices", 3)
        corners, indices = (3, None) if faces is None else _indices(faces, len(positions))
        return self._add(corners, indices, positions, normals, colors, uvs, material, transform, name)

    def add_points(
        self,
        points: ArrayLike,
        *,
        colors: ArrayLike | None = None,
        material: Material | None = None,
        transform: ArrayLike | None = None,
        name: str = "",
    ) -> int:
        """As `add_mesh`, for a point cloud. The setting `line_width` gives the points' size in pixels."""
        return self._add(1, None, rows(points, "points", 3), None, colors, None, material, transform, name)

    def add_trimesh(self, source: object, *, transform: ArrayLike | None = None, name: str = "") -> None:
        """Adds a trimesh `Trimesh`, `PointCloud` or `Scene`, with its colours, textures and materials.

        Each geometry of a `Scene` becomes a node of its own, with its name in the graph after `name`.
        """
        add_trimesh(self, source, np.eye(4) if transform is None else transform, name)

    def _add(
        self,
        corners: int,
        indices: Array | None,
        positions: Array,
        normals: ArrayLike | None,
        colors: ArrayLike | None,
        uvs: ArrayLike | None,
        material: Material | None,
        transform: ArrayLike | None,
        name: str,
    ) -> int:
        count = len(positions)
        arrays = (
            indices,
            packed(positions, np.float32),
            None if normals is None else packed(_per_vertex(normals, "normals", count, 3), np.float32),
            None if colors is None else _linear_colors(_per_vertex(colors, "colors", count, 3, 4)),
            None if uvs is None else packed(_per_vertex(uvs, "uvs", count, 2), np.float32),
        )
        if material is None:
            material = Material() if colors is None else Material(base_color=1)
        placement = matrix_rows(np.eye(4) if transform is None else transform, "transform")
        return self._native.add_mesh(corners, arrays, native_material(material), placement, str(name))

    @property
    def nodes(self) -> list[str]:
        """The name of each node, in the order of their numbers."""
        return self._native.nodes()

    @property
    def materials(self) -> list[str]:
        """The name of each material, in the order of their numbers."""
        return self._native.materials()

    def __repr__(self) -> str:
        return f"<tessera.Scene with {len(self.nodes)} nodes and {len(self.materials)} materials>"
