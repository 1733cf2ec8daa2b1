"""One thread at a time may use the library's renderer."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from . import _core
from ._errors import Error


class Turns:
    def __init__(self, renderer: _core.Renderer) -> None:
        self._renderer = renderer
        self._lock = threading.Lock()
        self._holder: int | None = None
        self._is_abandoned = False
        _everyone.add(self)

    @contextmanager
    def take(self) -> Iterator[_core.Renderer]:
        """Waits for the renderer, unless that would be for ever."""
        if self._is_abandoned:
            raise Error("this process was forked while the renderer was drawing; make a new Renderer here")
        if self._holder == threading.get_ident():
            raise Error("a progress function cannot use the renderer that called it")
        with self._lock:
            try:
                self._holder = threading.get_ident()
                yield self._renderer
            finally:
                self._holder = None


def _abandon_busy_renderers() -> None:
    """The threads that were using them do not exist in a fork's child."""
    for turns in _everyone:
        turns._is_abandoned = turns._lock.locked()


_everyone: weakref.WeakSet[Turns] = weakref.WeakSet()
os.register_at_fork(after_in_child=_abandon_busy_renderers)
