"""A private X server with the viewer on it, and the means to work its mouse and keys and to read its screen."""

import os
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Only a test that has failed waits this long.
PATIENCE_SECONDS = 180

Point = tuple[int, int]


class Desktop:
    def __init__(self, folder: Path, size: Point) -> None:
        self.folder = folder
        self.viewer: subprocess.Popen[bytes] | None = None
        self.window = ""
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", str(folder)]
            # Without key repeat, a slow machine cannot turn one press into several.
            # The server would draw the pointer into the screen that the tests read.
            + ["-nolisten", "tcp", "-noreset", "-r", "-nocursor"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.server.stdout is not None
        number = self.server.stdout.readline().decode().strip()
        assert number, "Xvfb did not start"
        self.environment = os.environ | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "LC_ALL": "C.UTF-8"}

    def close(self) -> None:
        if self.viewer is not None:
            self.viewer.kill()
            self.viewer.wait()
        self.server.terminate()
        self.server.communicate()

    def run(self, *command: str) -> str:
        """The standard output of a program on this display."""
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, timeout=PATIENCE_SECONDS, check=False
        )
        return done.stdout.decode().strip()

    def until(self, what: str, look: Callable[[], T | None]) -> T:
        """The first thing that `look` finds."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := look()):
            assert self.viewer is not None and self.viewer.poll() is None, f"the viewer ended: {self.messages()}"
            assert time.monotonic() < deadline, f"still waiting for {what}: {self.messages()}"
            time.sleep(0.05)
        return found

    def start(self, *command: str) -> None:
        with (self.folder / "messages.txt").open("wb") as messages:
            self.viewer = subprocess.Popen(command, env=self.environment, cwd=self.folder, stderr=messages)
        self.window = self.until("the window", lambda: self.run("xdotool", "search", "--name", " - Tessera$"))
        self.run("xdotool", "windowmove", self.window, "0", "0", "windowfocus", "--sync", self.window)

    def messages(self) -> str:
        return (self.folder / "messages.txt").read_text()

    def title(self) -> str:
        return self.run("xdotool", "getwindowname", self.window)

    def keys(self, *keys: str) -> None:
        self.run("xdotool", "key", *keys)

    def enter(self, text: str) -> None:
        self.run("xdotool", "type", text)
        self.keys("Return")

    def click(self, at: Point) -> None:
        self.run("xdotool", "mousemove", *map(str, at), "click", "1")

    def drag(self, start: Point, end: Point, button: str = "1") -> None:
        self.run("xdotool", "mousemove", *map(str, start), "mousedown", button)
        self.run("xdotool", "mousemove", *map(str, end), "mouseup", button)

    def clipboard(self) -> str:
        return self.run("xclip", "-selection", "clipboard", "-out")

    def screen(self, corner: Point, size: Point) -> bytes:
        """The RGB bytes of a rectangle. Xvfb keeps the screen in an XWD file, as rows of BGRX."""
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", data)
        pitch = header[12]
        start = header[0] + 12 * header[19] + corner[1] * pitch + 4 * corner[0]
        bgrx = b"".join(data[row : row + 4 * size[0]] for row in range(start, start + size[1] * pitch, pitch))
        rgb = bytearray(3 * size[0] * size[1])
        rgb[0::3], rgb[1::3], rgb[2::3] = bgrx[2::4], bgrx[1::4], bgrx[0::4]
        return bytes(rgb)
