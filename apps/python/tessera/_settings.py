"""From keywords to settings. Each value becomes the text of a flag, so it means what it does on the command line."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import path_bytes
from ._camera import Camera
from ._errors import SettingError, unknown
from ._images import Environment, ImageSource, Texture, as_texture
from ._material import MAPS

SettingValue: TypeAlias = ImageSource | Camera | Texture | Environment | Sequence[ArrayLike] | None


class Setting(NamedTuple):
    """A row of the settings table, in words."""

    group: str
    values: str
    default: str
    help: str


#: Every setting, by its keyword.
SETTINGS: Mapping[str, Setting] = MappingProxyType(
    {row[0].replace("-", "_"): Setting(*row[1:5]) for row in _core.SETTINGS}
)
_LIGHTS = {row[0].replace("-", "_") for row in _core.SETTINGS if row[5]}
CAMERA_SETTINGS = {"size"} | {name for name, setting in SETTINGS.items() if setting.group == "Camera"}


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or np.ndim(value) > 0  # type: ignore[arg-type]


def _text(name: str, value: Any, separators: str) -> str:  # noqa: ANN401
    """`separators` part the items of a list, and then those of the lists in it."""
    if isinstance(value, str):
        return value
    if _is_list(value):
        if not separators:
            raise SettingError(f"{name}: expected {SETTINGS[name].values}, not a list of lists")
        return separators[0].join(_text(name, item, separators[1:]) for item in value)
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    try:
        return repr(float(value)).removesuffix(".0")
    except (TypeError, OverflowError):
        raise SettingError(f"{name}: expected {SETTINGS[name].values}, not {value!r}") from None


def _setting_text(name: str, value: Any) -> bytes:  # noqa: ANN401
    if isinstance(value, os.PathLike):
        return path_bytes(value)
    separators = {"size": "x", "hemisphere": ":,"}.get(name, ",")
    if name in _LIGHTS and _is_list(value):
        if len(value) == 0:
            return b"auto"
        if isinstance(value[0], str) or _is_list(value[0]):
            separators = ";,"
    return path_bytes(_text(name, value, separators))


def light(
    numbers: ArrayLike, *, color: ArrayLike | None = None, shadow: bool = True, cone: ArrayLike | None = None
) -> str:
    """A light with options, for the settings `sun`, `point_light` and `spot_light`.

    `numbers` are those that the setting takes alone. `cone` is a spot light's (inner, outer) angles, in degrees.
    """
    options = {"color": color, "shadow": None if shadow else "off", "cone": cone}
    given = (f":{key}={_text('spot_light', value, ',')}" for key, value in options.items() if value is not None)
    return _text("spot_light", numbers, ",") + "".join(given)


@dataclass
class Flags:
    """Settings, before they meet a scene's own. Images are converted once, as they come in."""

    texts: dict[str, bytes] = field(default_factory=dict)
    maps: dict[int, _core.Texture] = field(default_factory=dict)
    environment: _core.Environment | None = None

    def plus(self, keywords: Mapping[str, SettingValue]) -> "Flags":
        flags = Flags(dict(self.texts), dict(self.maps), self.environment)
        if isinstance(camera := keywords.get("camera"), Camera):
            flags.texts |= {name: text.encode() for name, text in camera._texts.items()}
        for name, value in keywords.items():
            if name not in SETTINGS:
                raise unknown("setting", name, SETTINGS)
            if value is not None and not (name == "camera" and isinstance(value, Camera)):
                flags._set(name, value)
        return flags

    def _set(self, name: str, value: Any) -> None:  # noqa: ANN401
        key, is_text = name.replace("_", "-"), isinstance(value, str | os.PathLike)
        if name == "env":
            self.environment = None
            if not is_text:
                self.environment = (value if isinstance(value, Environment) else Environment(value))._native
                return
        elif name in MAPS:
            self.maps.pop(MAPS[name], None)
            if not is_text:
                self.maps[MAPS[name]] = as_texture(value)._native
                return
        elif name == "camera" and _is_list(value):
            raise SettingError("camera: expected a name or a Camera; Camera.from_opencv and from_opengl take matrices")
        self.texts[key] = _setting_text(name, value)

    @property
    def threads(self) -> int:
        """Raises SettingError for a value that is not allowed."""
        text = self.texts.get("threads", b"0")
        Flags({"threads": text}).check()
        return int(text)

    def check(self) -> None:
        """Raises SettingError for a value that is not allowed."""
        self.for_scene(_core.Scene())

    def for_scene(self, scene: _core.Scene) -> _core.Settings:
        return _core.Settings(scene, self.texts, self.maps, self.environment)
