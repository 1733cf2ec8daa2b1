#!/usr/bin/python3
"""Works the real window with mouse and keys, and compares its pixels with those of the command that it copies.

Usage: window_test.py PATH_OF_TESSERA
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from desktop import PATIENCE_SECONDS, Desktop, Point
from PIL import Image  # type: ignore[import]

TESSERA = str(Path(sys.argv[1]).resolve())

# The window fills the screen. These places follow from its layout at --ui-scale=1.
SCREEN = (760, 480)
PICTURE_CORNER = (0, 40)
PICTURE_SIZE = (370, 400)
MIDDLE = (185, 240)
FIRST_SETTING_RIGHT_END = (735, 177)
METALLIC_SLIDER = (690, 198)
PIXEL_SWATCH = (400, 95)
COPY_EXPLAIN = (690, 87)
FIRST_LESSON = (500, 122)


class WindowTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="viewer's test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.desktop = Desktop(self.folder, SCREEN)
        self.addCleanup(self.desktop.close)
        self.copied = ""

    def start(self, scene: str, name: str) -> None:
        self.desktop.start(TESSERA, "view", scene, "--ui-scale=1")
        self.wait_for_scene(name)

    def wait_for_scene(self, name: str) -> None:
        self.desktop.until(name, lambda: self.desktop.title() == f"{name} - Tessera")

    def new_command(self) -> list[str]:
        """The words after `tessera`, once the clipboard has changed."""
        self.desktop.until("a new command", lambda: self.desktop.clipboard() not in ("", self.copied))
        self.copied = self.desktop.clipboard()
        program, *words = shlex.split(self.copied)
        self.assertEqual(program, "tessera")
        return words

    def render(self, *words: str) -> Image.Image:
        subprocess.run([TESSERA, *words], cwd=self.folder, check=True)
        with Image.open(self.folder / words[-1]) as picture:
            return picture.convert("RGB")

    def copy_and_render(self) -> Image.Image:
        self.desktop.keys("ctrl+c")
        picture = self.render(*self.new_command())
        # This closes the notice that lies over the picture.
        self.desktop.keys("Escape")
        return picture

    def wait_for_pixels(self, picture: Image.Image, corner: Point = PICTURE_CORNER) -> None:
        expected: bytes = picture.tobytes()
        self.desktop.until(self.copied, lambda: self.desktop.screen(corner, picture.size) == expected)

    def check_picture(self) -> Image.Image:
        """Checks that the copied command draws what the window shows."""
        picture = self.copy_and_render()
        self.assertEqual(picture.size, PICTURE_SIZE)
        self.wait_for_pixels(picture)
        return picture

    def change_setting(self, search: str) -> None:
        self.desktop.keys("ctrl+f")
        self.desktop.enter(search)
        self.desktop.click(FIRST_SETTING_RIGHT_END)

    def open(self, name: str) -> None:
        self.desktop.keys("ctrl+o")
        self.desktop.enter(name)

    def test_a_visit(self) -> None:
        desktop = self.desktop
        self.start("builtin:torus", "torus")
        first = self.check_picture()

        desktop.drag(MIDDLE, (MIDDLE[0] + 100, MIDDLE[1] + 50))
        orbited = self.check_picture()
        self.assertIn("--eye=", self.copied)
        self.assertNotEqual(orbited, first)

        desktop.drag(MIDDLE, (MIDDLE[0] + 150, MIDDLE[1]), button="3")
        relit = self.check_picture()
        self.assertRegex(self.copied, "--env=studio --sun=")
        self.assertNotEqual(relit, orbited)

        self.change_setting("per vertex")
        flat = self.check_picture()
        self.assertIn("--shading=flat", self.copied)
        self.assertNotEqual(flat, relit)

        pixel = (185, 110)
        desktop.click((PICTURE_CORNER[0] + pixel[0], PICTURE_CORNER[1] + pixel[1]))
        color = flat.crop((*pixel, pixel[0] + 1, pixel[1] + 1))
        self.wait_for_pixels(color.resize((8, 8)), PIXEL_SWATCH)
        desktop.click(COPY_EXPLAIN)
        story = json.loads(desktop.run(TESSERA, *self.new_command(), "--json"))
        self.assertIn("--pixel=185,110", self.copied)
        self.assertEqual(bytes(story["rgba"][:3]), color.tobytes())

        desktop.keys("5")
        desktop.click(FIRST_LESSON)
        lesson = desktop.run(TESSERA, "lesson").split()[0]
        self.wait_for_scene(lesson)
        shown = self.copy_and_render()
        zoom = min(PICTURE_SIZE[0] // shown.width, PICTURE_SIZE[1] // shown.height)
        shown = shown.resize((shown.width * zoom, shown.height * zoom), Image.Resampling.NEAREST)
        corner = ((PICTURE_SIZE[0] - shown.width) // 2, PICTURE_CORNER[1] + (PICTURE_SIZE[1] - shown.height) // 2)
        self.wait_for_pixels(shown, corner)

        (self.folder / "bad.glb").write_text("This is no model.")
        self.open("bad.glb")
        desktop.until("the error", lambda: "bad.glb" in desktop.messages())
        desktop.until("its notice", lambda: bytes((255, 118, 112)) in desktop.screen(PICTURE_CORNER, PICTURE_SIZE))
        self.wait_for_scene(lesson)
        desktop.keys("Escape")
        self.wait_for_pixels(shown, corner)

        desktop.keys("ctrl+q")
        assert desktop.viewer is not None
        self.assertEqual(desktop.viewer.wait(PATIENCE_SECONDS), 0)

    def test_edits_survive_a_reload_and_reach_the_command(self) -> None:
        scene = self.folder / "models" / "my scene.toml"
        scene.parent.mkdir()
        Image.new("RGB", (2, 2), (200, 90, 40)).save(scene.parent / "paint.png")
        text = "version = 1\nenv = 'sky'\n[[model]]\nsource = 'builtin:{}'\nmaterial.base-color-map = 'paint.png'\n"
        scene.write_text(text.format("sphere"))
        self.start(str(scene), "my scene")
        plain = self.check_picture()

        self.desktop.keys("2")
        self.desktop.click(METALLIC_SLIDER)
        edited = self.check_picture()
        self.assertNotEqual(edited, plain)
        saved = self.folder / "my scene-view.toml"
        self.assertIn("[[edit]]\nmaterial = 0\nmetallic = 0.", saved.read_text())

        saved.write_text(saved.read_text().replace("builtin:sphere", "builtin:torus"))
        scene.write_text(text.format("torus"))
        self.wait_for_pixels(self.render("render", str(saved), "-o", "reloaded.png"))

    def test_a_shader_follows_its_file(self) -> None:
        shader = self.folder / "my shader.cpp"
        text = (Path(__file__).parents[3] / "examples/waves_shader.cpp").read_text()
        red = bytes((255, 118, 112))
        shader.write_text(text.replace("probe.note", "if (phase > 1) probe.note"))
        flags = ["builtin:torus", f"--shader={shader.name}", "--shader-parameters=0.1,0.7"]
        self.desktop.start(TESSERA, "view", *flags, "--ui-scale=1")
        self.wait_for_scene("torus")
        self.desktop.until("the error", lambda: red in self.desktop.screen(PICTURE_CORNER, PICTURE_SIZE))
        self.assertRegex(self.desktop.messages(), r"my shader.cpp:\d+.*select\(")

        shader.write_text(text)
        waved = self.render("render", *flags, "--size={}x{}".format(*PICTURE_SIZE), "-o", "waved.png")
        self.wait_for_pixels(waved)
        self.desktop.keys("ctrl+c")
        self.assertEqual(self.new_command()[-4:-2], [f"--shader={shader}", flags[2]])

    def test_a_split_shows_both_sides(self) -> None:
        self.start("builtin:sphere:segments=12", "sphere")
        smooth = self.check_picture()
        self.change_setting("per vertex")
        flat = self.check_picture()
        self.desktop.keys("c")
        # The reset mark of the same setting, on side B.
        self.desktop.click((387, FIRST_SETTING_RIGHT_END[1] + 29))
        self.desktop.drag(MIDDLE, (120, MIDDLE[1]))
        self.wait_for_pixels(flat.crop((0, 100, 100, 400)), (0, 140))
        self.wait_for_pixels(smooth.crop((145, 100, 370, 400)), (145, 140))


class NoDisplayTest(unittest.TestCase):
    def test_no_display_points_to_render(self) -> None:
        environment = {"PATH": os.environ["PATH"]}
        done = subprocess.run(
            [TESSERA, "view"], env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
        )
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, "no display.*tessera render")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
