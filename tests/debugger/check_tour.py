#!/usr/bin/python3
"""Runs the commands of docs/debugging.md in a terminal, and pastes its tours into gdb: check_tour.py PROGRAM [TEST...]

PROGRAM is a Debug build of the command line.
"""

import json
import os
import pty
import re
import select
import struct
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/debugging.md").read_text()
ENGINE_PART = PAGE[PAGE.rindex("```sh\nscripts/debug-pixel.sh ") :]
TEXTBOOK_PART = PAGE.removesuffix(ENGINE_PART)
ARGUMENTS = ENGINE_PART.splitlines()[1].split()[1:]
PROGRAM = sys.argv[1]
PROMPT = "(gdb) "
ASKS_FOR_BRACKETED_PASTE = "\x1b[?2004h"


def blocks(text: str) -> list[str]:
    return re.findall(r"^```gdb\n(.*?)^```", text, re.M | re.S)


def floats(text: str) -> list[bytes]:
    return [struct.pack("f", float(number)) for number in re.findall(r"-?\d[\d.]*(?:e[-+]\d+)?", text)]


def reported_values(scene: str, pixel: str, *settings: str) -> dict[str, str]:
    """The first value of each name in the pixel's explanation."""
    story = json.loads(subprocess.check_output([PROGRAM, "explain", scene, "--pixel", pixel, "--json", *settings]))
    parts = reversed(story["candidates"] + story["stages"])
    return {name: str(value) for part in parts for name, value in part["values"].items()}


class Tour(unittest.TestCase):
    def start(self, *arguments: str) -> None:
        """Runs debug-pixel.sh in a terminal of its own, up to gdb's first prompt."""
        environment = os.environ | {"TESSERA_PROGRAM": PROGRAM, "TERM": "xterm", "LINES": "24", "COLUMNS": "80"}
        environment |= {"HOME": os.devnull, "XDG_CONFIG_HOME": os.devnull, "DEBUGINFOD_URLS": ""}
        process, self.terminal = pty.fork()
        if process == 0:
            os.execve(ROOT / "scripts/debug-pixel.sh", ["debug-pixel.sh", *arguments], environment)
        self.addCleanup(os.waitpid, process, 0)
        self.addCleanup(os.close, self.terminal)  # gdb ends when its terminal hangs up.
        self.read_until_prompt(1)

    def read_until_prompt(self, count: int) -> list[str]:
        text = ""
        while text.count(PROMPT) < count:
            self.assertTrue(select.select([self.terminal], [], [], 600)[0], f"gdb is stuck after: {text}")
            text += os.read(self.terminal, 65536).decode(errors="replace")
        self.assertNotIn(ASKS_FOR_BRACKETED_PASTE, text, "gdb would take a pasted block for one command")
        return re.sub(r"\x1b\[[\d;]*m|\r", "", text).split(PROMPT)[:count]

    def paste(self, *lines: str) -> list[str]:
        """Enters all the lines at once, and returns what each printed."""
        os.write(self.terminal, "".join(line + "\n" for line in lines).encode())
        return [output.partition("\n")[2] for output in self.read_until_prompt(len(lines))]

    def test_the_textbook_tour_prints_what_the_page_says_at_most_six_frames_deep(self) -> None:
        self.start("--textbook")
        self.assertIn("print edges", "".join(blocks(TEXTBOOK_PART)))
        for block in blocks(TEXTBOOK_PART):
            lines = block.splitlines()
            for previous, command, output in zip(["", *lines], lines, self.paste(*lines), strict=False):
                with self.subTest(after=previous, command=command):
                    if command == "continue":
                        self.assertIn(f"tessera::{previous.split()[1]} ", output)
                    if command.startswith("print"):
                        for printed, stated in zip(floats(output.partition("=")[2]), floats(previous), strict=True):
                            got, wanted = struct.unpack("2f", printed + stated)
                            self.assertAlmostEqual(got, wanted, places=5)
            self.assertLessEqual(len(re.findall(r"^#\d", self.paste("backtrace")[0], re.M)), 6)

    def test_each_stop_is_reached_in_order_and_prints_what_explain_reports(self) -> None:
        reported = reported_values(*ARGUMENTS)
        self.start(*ARGUMENTS)
        self.assertIn("# bytes", blocks(ENGINE_PART)[-1])
        for block in blocks(ENGINE_PART):
            lines = block.splitlines()
            for previous, command, output in zip(["", *lines], lines, self.paste(*lines), strict=False):
                with self.subTest(after=previous, command=command):
                    if command == "continue":
                        self.assertRegex(output, rf"tessera::scalar::{previous.split()[1]}\b")
                    if command.startswith("print"):
                        self.assertEqual(floats(output.partition("=")[2]), floats(reported[previous[2:]]), output)
        self.assertIn("RGBA", self.paste("continue")[0])

    def test_every_function_on_the_page_exists(self) -> None:
        rows = PAGE.partition("## Other places to stop")[2].partition("##")[0]
        functions = re.findall(r"`(\w+)`", rows)
        self.assertGreater(len(functions), 5)
        self.start(*ARGUMENTS)
        for function, output in zip(functions, self.paste(*(f"break {name}" for name in functions)), strict=True):
            self.assertRegex(output, r"^Breakpoint \d+ at", function)

    def test_only_the_pixel_runs_on_the_first_thread_and_on_floats(self) -> None:
        self.start(*ARGUMENTS, "--supersample=3")
        stops = self.paste("break project_vertex", "break find_normals", *["continue"] * 7)[2:]
        where = [re.findall(r"tessera::scalar::(\w+)<float", stop) for stop in stops]
        self.assertEqual(where, [["project_vertex"]] * 3 + [["find_normals"]] * 3 + [[]])
        self.assertNotIn("Switching to Thread", "".join(stops[:-1]))
        self.assertIn("RGBA", stops[-1])

    def test_step_passes_over_the_libraries_and_the_plumbing(self) -> None:
        self.start(*ARGUMENTS)

        def files_of_steps(count: int) -> set[Path]:
            show_file = "python print(gdb.selected_frame().find_sal().symtab.fullname())"
            return {Path(self.paste("step", show_file)[1].strip()).resolve() for _ in range(count)}

        files = files_of_steps(150)
        self.assertIn(ROOT / "rasterizer/geometry/projection.hpp", files)
        self.assertEqual([file for file in files if not file.is_relative_to(ROOT)], [])
        self.paste("tbreak find_normals", "continue")
        self.assertEqual({file.relative_to(ROOT).parts[0] for file in files_of_steps(12)}, {"shading"})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
