"""Answers the grader's calls with a learner's function. The grader starts it as

    python -c SCRIPT FILE FUNCTION SIGNATURE SECONDS RESULT_TYPE PARAMETER_TYPE...

with a socket as file 3. A request is a count of calls, and then their inputs. A reply is how many of them were answered
and the length of a complaint, then the results, and then the complaint. Counts are int32 and values float32, and a
matrix goes column by column. Two replies come unasked. The first has the count -1 if this Python cannot grade at all,
and the second says whether the file loaded.
"""

# ruff: noqa: E402

from __future__ import annotations

import sys

# With -c the current folder is on the path, and a learner's random.py there would hide Python's own.
sys.path[:] = [folder for folder in sys.path if folder]

import math
import os
import signal
import socket
import struct
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

FILE, FUNCTION, SIGNATURE, SECONDS, *TYPES = sys.argv[1:]
#: By ValueType, whose first is a boolean.
SHAPES = [(), (), (2,), (3,), (4,), (3, 3), (4, 4)]
RESULT, *PARAMETERS = map(int, TYPES)
LOOKS_A_SECOND = 4
grader = socket.socket(fileno=3).makefile("rwb")
results: list[Any] = []


def reply(complaint: str = "", count: int | None = None) -> None:
    values = np.array(results, np.float32).reshape(-1, *SHAPES[RESULT]) if results else None
    if values is not None and values.ndim == 3:
        values = values.transpose(0, 2, 1)
    text = complaint.encode(errors="replace")
    grader.write(struct.pack("ii", len(results) if count is None else count, len(text)))
    grader.write((b"" if values is None else values.tobytes()) + text)
    grader.flush()
    results.clear()


def give_up(complaint: str, count: int | None = None) -> NoReturn:
    sys.stdout.flush()
    reply(complaint, count)
    os._exit(0)


try:
    import numpy as np
except ImportError:
    give_up(f"{sys.executable} has no NumPy; install it, or name another Python in TESSERA_PYTHON", -1)


class Watch:
    """Stops a call that takes too much processor time, which does not depend on how busy the machine is."""

    looks = 0

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        signal.signal(signal.SIGPROF, self.look)
        if seconds > 0:
            signal.setitimer(signal.ITIMER_PROF, 1 / LOOKS_A_SECOND, 1 / LOOKS_A_SECOND)

    def look(self, *_: object) -> None:
        self.looks += 1
        if self.looks > self.seconds * LOOKS_A_SECOND:
            give_up(f"was stopped after {self.seconds} seconds: look for a loop that never ends")


def describe(error: BaseException) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    return f"raised {type(error).__name__}{f' in line {lines[-1]}' if lines else ''}: {error}".removesuffix(": ")


def load() -> Callable[..., Any]:
    sys.dont_write_bytecode = True
    sys.path.append(os.path.dirname(os.path.abspath(FILE)))
    module = sys.modules["answer"] = type(sys)("answer")
    module.__file__ = FILE
    try:
        with open(FILE, "rb") as file:
            exec(compile(file.read(), FILE, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        give_up(f"has a syntax error in line {error.lineno}: {error.msg}")
    except BaseException as error:
        give_up(describe(error))
    function: Callable[..., Any] | None = getattr(module, FUNCTION, None)
    if not callable(function):
        give_up(f"must define {SIGNATURE}")
    return function


def arguments_of(count: int) -> list[Any]:
    """A column for each parameter. Numbers stay NumPy's, so that 1 / 0 is infinite, as it is in the renderer."""
    widths = [math.prod(SHAPES[kind]) for kind in PARAMETERS]
    inputs = np.frombuffer(grader.read(4 * count * sum(widths)), np.float32).reshape(count, -1).astype(np.float64)
    columns = []
    for kind, part in zip(PARAMETERS, np.split(inputs, np.cumsum(widths)[:-1], axis=1), strict=True):
        column = part.reshape(count, *SHAPES[kind])
        columns.append((column != 0).tolist() if kind == 0 else column.swapaxes(1, 2) if column.ndim == 3 else column)
    return columns


def checked(value: object) -> object:
    """A copy, for the function may use its array again."""
    shape = SHAPES[RESULT]
    try:
        array = np.array(value)
    except ValueError:
        array = np.array(None)
    if array.dtype.kind not in "biuf" or array.shape != shape:
        wanted = "True or False" if RESULT == 0 else f"an array of shape {shape}" if shape else "a number"
        given = f"an array of shape {array.shape}" if array.ndim and array.shape != shape else repr(value)[:60]
        give_up(f"returned {given}, and must return {wanted}")
    return array != 0 if RESULT == 0 else array


def main() -> None:
    np.seterr(all="ignore")
    reply()
    # Loading has time to import a large package.
    watch = Watch(5 * int(SECONDS))
    function = load()
    watch.seconds = int(SECONDS)
    reply()
    while request := grader.read(4):
        for arguments in zip(*arguments_of(*struct.unpack("i", request)), strict=True):
            watch.looks = 0
            try:
                results.append(checked(function(*arguments)))
            except BaseException as error:
                give_up(describe(error))
        sys.stdout.flush()
        reply()


main()
