#!/usr/bin/python3
"""Drives gdb through the tour in docs/debugging.md: check_tour.py GDB PROGRAM

PROGRAM is a Debug build of explain_values.cpp.
"""

import re
import struct
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/debugging.md").read_text()
ARGUMENTS = re.findall(r"^scripts/debug-pixel\.sh (.+)$", PAGE, re.M)[0].split()
TOUR = "".join(re.findall(r"^```gdb\n(.*?)^```", PAGE, re.M | re.S)).splitlines()
GDB, PROGRAM = sys.argv[1:]


def debug(commands: list[str], settings: tuple[str, ...] = ()) -> list[str]:
    """Runs the commands from explain_begin on, and returns what each printed."""
    lines = [line for command in commands for line in (r"echo \n@@\n", command) if not line.startswith("#")]
    script = [word for line in lines for word in ("-ex", line)]
    start = ["-x", str(ROOT / "scripts/tessera_gdb.py"), "-ex", "tbreak explain_begin", "-ex", "run"]
    session = [GDB, "--batch", "--nx", *start, *script, "--args", PROGRAM, *ARGUMENTS, *settings]
    output = subprocess.run(session, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False).stdout
    return output.split("\n@@\n")[1:]


def floats(text: str) -> list[bytes]:
    return [struct.pack("f", float(number)) for number in re.findall(r"-?\d[\d.]*(?:e[-+]\d+)?", text)]


class Tour(unittest.TestCase):
    def test_each_stop_is_reached_in_order_and_prints_what_explain_reports(self) -> None:
        *outputs, story = debug([*TOUR, "continue"])
        self.assertEqual(TOUR[-2], "# bytes")
        reported = dict(reversed(re.findall(r"^explain (\S+) (.+)$", story, re.M)))
        for previous, command, output in zip(["", *TOUR], TOUR, outputs, strict=False):
            with self.subTest(after=previous, command=command):
                if command == "continue":
                    self.assertRegex(
                        output, rf"Temporary breakpoint [\d.]+, .*tessera::scalar::{previous.split()[1]}\b"
                    )
                if command.startswith("print"):
                    self.assertEqual(floats(output.partition("=")[2]), floats(reported[previous[2:]]), output)

    def test_every_function_on_the_page_exists(self) -> None:
        rows = PAGE.partition("## Other places to stop")[2].partition("##")[0]
        functions = re.findall(r"`(\w+)`", rows)
        self.assertGreater(len(functions), 5)
        for function, output in zip(functions, debug([f"break {name}" for name in functions]), strict=True):
            self.assertRegex(output, r"^Breakpoint \d+ at", function)

    def test_only_the_pixel_runs_on_the_first_thread_and_on_floats(self) -> None:
        stops = debug(["break project_vertex", "break find_normals", *["continue"] * 7], ("--supersample=3",))[2:]
        where = [re.findall(r"Breakpoint [\d.]+, .*?tessera::scalar::(\w+)<float", s) for s in stops]
        self.assertEqual(where, [["project_vertex"]] * 3 + [["find_normals"]] * 3 + [[]])
        self.assertNotIn("Switching to Thread", "".join(stops[:-1]))
        self.assertIn("explain bytes", stops[-1])

    def test_step_passes_over_the_plumbing(self) -> None:
        frames = debug(["tbreak find_normals", "continue", *["step", "info source"] * 12])[3::2]
        files = {Path(re.findall(r"Current source file is (\S+)", frame)[0]).parent.parent.name for frame in frames}
        self.assertEqual(files, {"shading"})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
