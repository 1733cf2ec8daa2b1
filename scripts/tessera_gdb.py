"""Makes gdb print Tessera's vectors, columns and lanes as plain numbers, and step over their plumbing.

Load it with `source scripts/tessera_gdb.py`. `print -raw-values -- NAME` bypasses the printers.
"""

import re
from collections.abc import Callable

import gdb  # type: ignore[import]

PLUMBING_FILES = ["core/lanes/*.hpp", "core/lanes.hpp", "core/vector.hpp", "core/platform/*.hpp", "core/probe.hpp"]
PLUMBING_FUNCTIONS = "^(std|__gnu_cxx|fmt|glm|xsimd)::"


def number_text(value: gdb.Value) -> str:
    """A byte is a number here, never a character."""
    is_integer = value.type.strip_typedefs().code == gdb.TYPE_CODE_INT
    return str(int(value) if is_integer else value)


def vector_text(value: gdb.Value, size: int) -> str:
    return "(" + ", ".join(number_text(value[axis]) for axis in "xyzw"[:size]) + ")"


def lanes_text(register: gdb.Value, lane_type: str) -> str:
    lane = gdb.lookup_type(lane_type)
    count = register.type.sizeof // lane.sizeof
    lanes = register.cast(lane.vector(count - 1))
    return "[" + ", ".join(number_text(lanes[i]) for i in range(count)) + "]"


def mask_text(bits: gdb.Value) -> str:
    """AVX-512 has a bit per lane, and the others a whole lane of ones."""
    if bits.type.strip_typedefs().code == gdb.TYPE_CODE_INT:
        return "[" + ", ".join(str(int(bits) >> lane & 1) for lane in range(8 * bits.type.sizeof)) + "]"
    return lanes_text(bits, "int").replace("-1", "1")


FORMATS: dict[str, Callable[[gdb.Value], str]] = {
    r"(tessera::Vec|glm::vec<)2.*>": lambda value: vector_text(value, 2),
    r"(tessera::Vec|glm::vec<)3.*>": lambda value: vector_text(value, 3),
    r"(tessera::Vec|glm::vec<)4.*>": lambda value: vector_text(value, 4),
    # After explain_begin a batch holds one pixel. `print column.at` shows a whole batch.
    r"tessera::Column": lambda value: number_text(value["at"][0]),
    r"tessera::\w+::WideFloat": lambda value: lanes_text(value["lanes"], "float"),
    r"tessera::\w+::WideInt": lambda value: lanes_text(value["lanes"], "int"),
    r"tessera::\w+::WideMask": lambda value: mask_text(value["bits"]),
}


class Printer:
    def __init__(self, value: gdb.Value, to_text: Callable[[gdb.Value], str]) -> None:
        self._value = value
        self._to_text = to_text

    def to_string(self) -> str:
        return self._to_text(self._value)


def find_printer(value: gdb.Value) -> Printer | None:
    if value.type.code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    name = value.type.strip_typedefs().unqualified().tag or ""
    return next((Printer(value, to_text) for pattern, to_text in FORMATS.items() if re.fullmatch(pattern, name)), None)


def finish_prologue() -> None:
    """Where several objects hold a copy of a template, gdb may stop before its arguments are in place."""
    try:
        frame = gdb.newest_frame()
        block = frame.block()
    except (gdb.error, RuntimeError):
        return  # The program has ended, or this code has no debug information.
    if frame.pc() == block.start and block.function is not None and "tessera::scalar::" in block.function.name:
        for stop in gdb.breakpoints():
            if stop.temporary and stop.hit_count > 0:
                stop.delete()
        gdb.execute("with print frame-info source-and-location -- next")


gdb.execute("define hook-stop\npython finish_prologue()\nend")
gdb.pretty_printers.append(find_printer)
# The functions to stop in are in a shared library, which is not loaded until the program runs.
gdb.execute("set breakpoint pending on")
# The pager would swallow the rest of a pasted block.
gdb.execute("set pagination off")
for file in PLUMBING_FILES:
    gdb.execute(f"skip -gfile {file}", to_string=True)
gdb.execute(f"skip -rfunction {PLUMBING_FUNCTIONS}", to_string=True)
