"""Reads trimesh's objects by their attributes, so that trimesh need not be installed."""

# ruff: noqa: ANN401

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import LINEAR_OF_SRGB, Array, matrix_rows
from ._errors import warn
from ._images import Texture
from ._material import MAPS, Material

if TYPE_CHECKING:
    from ._scene import Scene


def _gltf_material(source: Any) -> Material:
    """trimesh leaves out what a glTF file left out, and keeps the linear base colour as bytes."""

    def given(attribute: str, default: Any) -> Any:
        value = getattr(source, attribute)
        return default if value is None else value

    color = np.asarray(given("baseColorFactor", [255] * 4)) / 255
    material = Material(
        name=given("name", ""),
        base_color=color[:3],
        alpha=color[3],
        metallic=given("metallicFactor", 1),
        roughness=given("roughnessFactor", 1),
        emissive=given("emissiveFactor", 0),
        alpha_mode=given("alphaMode", "opaque").lower(),
        alpha_cutoff=given("alphaCutoff", 0.5),
        double_sided=given("doubleSided", False),
        base_color_map=source.baseColorTexture,
        normal_map=source.normalTexture,
        emissive_map=source.emissiveTexture,
        occlusion_map=source.occlusionTexture,
    )
    if source.metallicRoughnessTexture is not None:
        both = Texture(source.metallicRoughnessTexture)._native
        material._native.set_map(MAPS["roughness_map"], both, 1)
        material._native.set_map(MAPS["metallic_map"], both, 2)
    return material


def _material(source: Any) -> Material:
    if hasattr(source, "baseColorFactor"):
        return _gltf_material(source)
    name = getattr(source, "name", None) or ""
    if getattr(source, "image", None) is not None:
        return Material(name=name, base_color_map=source.image)
    return Material(name=name, base_color=LINEAR_OF_SRGB[source.main_color[:3]])


def _colored(colors: Array) -> dict[str, Any]:
    mode = "blend" if (colors[:, 3] < 255).any() else "opaque"
    return {"colors": colors, "material": Material(base_color=1, alpha_mode=mode)}


def _mesh_arguments(mesh: Any, materials: dict[int, Material]) -> dict[str, Any]:
    arguments = {"vertices": mesh.vertices, "faces": mesh.faces}
    # As in trimesh's own exports, normals count if it has them already. New ones would round off every edge.
    if "vertex_normals" in mesh._cache:
        arguments["normals"] = mesh.vertex_normals
    visual = mesh.visual
    if visual.kind == "vertex":
        return arguments | _colored(visual.vertex_colors)
    if visual.kind == "face":
        corners = {key: array[mesh.faces.ravel()] for key, array in arguments.items() if key != "faces"}
        return corners | _colored(np.repeat(visual.face_colors, 3, axis=0))
    if visual.kind == "texture":
        if id(visual.material) not in materials:
            materials[id(visual.material)] = _material(visual.material)
        arguments["material"] = materials[id(visual.material)]
        if visual.uv is not None:
            arguments["uvs"] = visual.uv * [1, -1] + [0, 1]  # trimesh's v runs up.
    return arguments


def _product(a: Array, b: Array) -> Array:
    """Unlike `a @ b`, this rounds the same way on every machine."""
    product: Array = sum((np.outer(a[:, i], b[i]) for i in range(4)), np.zeros((4, 4)))
    return product


def add_trimesh(scene: "Scene", source: Any, transform: ArrayLike, name: str) -> None:
    placement = np.reshape(matrix_rows(transform, "transform"), (4, 4))
    if hasattr(source, "graph"):
        nodes = ((node, *source.graph[node]) for node in sorted(source.graph.nodes_geometry, key=str))
        parts = [(f"{name}{node}", _product(placement, pose), source.geometry[key]) for node, pose, key in nodes]
    elif hasattr(source, "vertices"):
        parts = [(name, placement, source)]
    else:
        raise TypeError(f"expected a path, bytes, a tessera.Scene or a trimesh object, not {type(source).__name__}")

    materials: dict[int, Material] = {}
    for node, pose, part in parts:
        if len(getattr(part, "faces", ())) > 0:
            scene.add_mesh(**_mesh_arguments(part, materials), transform=pose, name=node)
        elif hasattr(part, "entities") or hasattr(part, "faces"):
            warn([f"{node!r} is left out: it is a {type(part).__name__} with no faces"])
        else:
            colors = part.colors if len(part.colors) == len(part.vertices) else None
            scene.add_points(part.vertices, colors=colors, transform=pose, name=node)
