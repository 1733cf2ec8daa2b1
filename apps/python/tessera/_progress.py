"""A progress bar that needs no other package."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[float], object]
_WIDTH = 30


class _Bar:
    """Grows in place on standard error, in a terminal and in a notebook."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._start = time.monotonic()
        self._percent = -1

    def __call__(self, done: float) -> None:
        percent = int(100 * done)
        if percent != self._percent:
            self._percent = percent
            bar = ("#" * int(_WIDTH * done)).ljust(_WIDTH, ".")
            seconds = time.monotonic() - self._start
            print(f"\r{self._label} [{bar}] {percent:3}% {seconds:.1f} s", end="", file=sys.stderr, flush=True)


@contextmanager
def reporting(progress: Progress, label: str) -> Iterator[Callable[[float], object]]:
    """Gives a function that takes the share of the work that is done."""
    if callable(progress):
        yield progress
    elif not progress:
        yield lambda done: None
    else:
        try:
            yield _Bar(label)
        finally:
            print(file=sys.stderr)
