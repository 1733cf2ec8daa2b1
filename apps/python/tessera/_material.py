"""Materials, with the keys of a scene file."""

import re
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _core
from ._arrays import LINEAR_OF_SRGB, numbers
from ._errors import SettingError, choose, unknown
from ._images import ImageSource, Texture, as_texture

MaterialValue: TypeAlias = ImageSource | Texture | None


class _Field(NamedTuple):
    key: str
    is_color: bool
    least: float
    most: float
    map: int


_FIELDS = {row[0].replace("-", "_"): _Field(*row) for row in _core.MATERIAL_FIELDS}
MAPS = {"lightmap" if name == "light" else f"{name.replace('-', '_')}_map": i for i, name in enumerate(_core.MAPS)}
_KEYS = (*_FIELDS, *MAPS, "name", "metal", "alpha_mode", "double_sided", "unlit", "uv_scale")
_ALPHA_MODES = ("opaque", "mask", "blend")
_METALLIC_ROUGHNESS, _UNLIT = 0, 3
_ALPHA_CHANNEL = 3


def _triple(name: str, value: object) -> list[float]:
    field = _FIELDS[name]
    if field.is_color and isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value):
        value = LINEAR_OF_SRGB[list(bytes.fromhex(value[1:]))]
    array = None if isinstance(value, str) else numbers(value, name)
    if array is None or array.shape not in ((), (3,) if field.is_color else ()):
        wanted = "a linear (R, G, B), one grey or '#rrggbb'" if field.is_color else "a number"
        raise SettingError(f"{name}: expected {wanted}, not {value!r}")
    if not np.all((array >= field.least) & (array <= field.most)):
        raise SettingError(f"{name}: expected values from {field.least:g} to {field.most:g}, not {value!r}")
    return [float(number) for number in np.broadcast_to(array, 3)]


def _put_maps(material: _core.Material, keys: dict[str, Any]) -> None:
    for name, index in MAPS.items():
        if name not in keys:
            continue
        texture = None if keys[name] is None else as_texture(keys[name])
        material.set_map(index, texture._native if texture else None, 0)
        if name == "base_color_map" and "alpha_map" not in keys:
            alpha = texture._native if texture and texture.shape[2] in (2, 4) else None
            material.set_map(MAPS["alpha_map"], alpha, _ALPHA_CHANNEL)
        # A map stands alone, unless a number is given with it. Only heights have no scale of their own.
        for field in _FIELDS.values():
            if texture and field.map == index and name != "height_map":
                material.set(field.key, [1, 1, 1])
    if "uv_scale" in keys:
        scale = numbers(keys["uv_scale"], "uv_scale")
        if scale.shape not in ((), (2,)):
            raise SettingError(f"uv_scale: expected one number or two, not {keys['uv_scale']!r}")
        material.repeat_maps(*np.broadcast_to(scale, 2).tolist())


def _put_numbers(material: _core.Material, keys: dict[str, Any]) -> None:
    if "metal" in keys:
        choose("metal", keys["metal"], tuple(_core.METALS))
        keys = {"base_color": _core.METALS[keys["metal"]], "metallic": 1} | keys
    for name, field in _FIELDS.items():
        if name in keys:
            material.set(field.key, _triple(name, keys[name]))


def _put_modes(material: _core.Material, keys: dict[str, Any]) -> None:
    if "alpha_mode" in keys:
        material.alpha_mode = choose("alpha_mode", keys["alpha_mode"], _ALPHA_MODES)
    elif "alpha_cutoff" in keys:
        material.alpha_mode = _ALPHA_MODES.index("mask")
    elif _ALPHA_MODES[material.alpha_mode] == "opaque" and (
        keys.get("alpha", 1) < 1 or keys.get("alpha_map") is not None
    ):
        material.alpha_mode = _ALPHA_MODES.index("blend")
    material.name = str(keys.get("name", material.name))
    material.double_sided = bool(keys.get("double_sided", material.double_sided))
    if keys.get("unlit"):
        material.workflow = _UNLIT
    # An OBJ's classic material, or a specular-glossiness one, would not heed these.
    elif keys.keys() & ({"unlit"} if material.workflow == _UNLIT else {"metal", "metallic", "roughness"}):
        material.workflow = _METALLIC_ROUGHNESS


class Material:
    """A surface. It never changes; `replace` gives a changed copy.

    It starts as a grey dielectric, and takes the keys of a scene file's material, with `_` for `-`:

    - numbers and colours, such as `base_color`, `metallic`, `roughness`, `emissive`, `alpha` and `clearcoat`. A colour
      is a linear (R, G, B), one grey, or "#rrggbb" in sRGB. Each can be read back as an attribute;
    - maps, such as `base_color_map` and `normal_map`: a `Texture`, whatever makes one, or None. A map stands alone,
      or is multiplied by its number if that is given with it. The alpha of `base_color_map` counts under the
      `alpha_mode` "mask" or "blend";
    - `name`, `metal`, `alpha_mode`, `double_sided`, `unlit` and `uv_scale`.
    """

    __slots__ = ("_native",)

    def __init__(self, **keys: MaterialValue) -> None:
        self._native = _core.Material()
        _put_numbers(self._native, {"base_color": 0.5, "roughness": 0.4})
        self._put(keys)

    @classmethod
    def _copy_of(cls, native: _core.Material) -> "Material":
        material = cls.__new__(cls)
        material._native = _core.Material(native)
        return material

    def _put(self, keys: dict[str, Any]) -> None:
        for key in keys:
            if key not in _KEYS:
                raise unknown("material key", key, _KEYS)
        _put_maps(self._native, keys)
        _put_numbers(self._native, keys)
        _put_modes(self._native, keys)

    def replace(self, **keys: MaterialValue) -> "Material":
        """A copy in which these keys differ."""
        material = self._copy_of(self._native)
        material._put(keys)
        return material

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def alpha_mode(self) -> str:
        return _ALPHA_MODES[self._native.alpha_mode]

    @property
    def double_sided(self) -> bool:
        return self._native.double_sided

    @property
    def unlit(self) -> bool:
        return self._native.workflow == _UNLIT

    def __getattr__(self, name: str) -> float | tuple[float, float, float]:
        if name not in _FIELDS:
            raise AttributeError(str(unknown("material field", name, _FIELDS)))
        value = self._native.get(_FIELDS[name].key)
        return value if _FIELDS[name].is_color else value[0]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_FIELDS]

    def __repr__(self) -> str:
        color = ", ".join(f"{channel:.3g}" for channel in self._native.get("base-color"))
        return (
            f"<tessera.Material {self.name!r}: ({color}), metallic {self.metallic:.3g}, roughness {self.roughness:.3g}>"
        )


def native_material(material: Material) -> _core.Material:
    if not isinstance(material, Material):
        raise TypeError(f"material: expected a tessera.Material, not {type(material).__name__}")
    return material._native
