"""What Tessera raises, and how it warns."""

import sys
import warnings
from collections.abc import Iterable

from . import _core


class Error(Exception):
    """The base of all that Tessera raises for bad input."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class DataError(Error, ValueError):
    """A file or an array holds damaged data, or needs something that Tessera does not support."""


class LimitError(Error):
    """The input is too large."""


class SettingError(Error, ValueError):
    """A setting or a name is unknown, or a value is not allowed."""


class TesseraWarning(UserWarning):
    """Something in a file was repaired or left out, or a picture is probably not what was meant."""


def unknown(kind: str, name: object, known: Iterable[str]) -> SettingError:
    nearest = _core.nearest_name(str(name).encode(errors="replace"), [each for each in known if each])
    hint = f"the nearest is {nearest!r}" if nearest else f"no {kind} has a name"
    return SettingError(f"unknown {kind} {name!r}; {hint}")


def choose(kind: str, name: object, known: tuple[str, ...]) -> int:
    """The place of a word among those that are allowed."""
    if not isinstance(name, str) or name not in known:
        raise SettingError(f"{unknown(kind, name, known)}, of {', '.join(known)}")
    return known.index(name)


def warn(messages: Iterable[str]) -> None:
    """Each warning points at the line that called into the package."""
    for message in messages:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(message, TesseraWarning, stacklevel=level)
