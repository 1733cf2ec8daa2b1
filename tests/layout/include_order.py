"""Lists each #include that goes against the order in docs/architecture.md. Usage: include_order.py SOURCE_FOLDER"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# What each folder may include besides itself.
FOLDERS: dict[str, set[str]] = {
    "core": set(),
    "rasterizer": {"core"},
    "shading": {"core"},
    "scene": {"core", "rasterizer", "shading"},
    "renderer": {"core", "rasterizer", "shading", "scene"},
    "textbook": {"core", "rasterizer", "shading", "scene"},
    "apps": {"core", "rasterizer", "shading", "scene", "renderer", "textbook"},
    "examples": {"core", "rasterizer", "shading", "scene", "renderer", "textbook"},
}
# The renderer's stages. Each may include only those before it.
STAGES = ["tile", "paths", "prepare", "passes", "inspect", "cost"]
# All that prepare/ may know of tile/: the plain data that it fills in.
TILE_DATA = {"renderer/tile/frame.hpp"}

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]', re.MULTILINE)


def folder_of(path: str) -> str:
    return path.split("/")[0]


def stage_of(path: str) -> str | None:
    folder, stage, *_ = path.split("/")
    return stage if folder == "renderer" and stage in STAGES else None


class Project:
    """Paths are relative to the root, as in "core/error.hpp"."""

    def __init__(self, root: Path) -> None:
        self.root = root
        first_list = re.search(r"^set\(TESSERA_PUBLIC_HEADERS[^)]*", self.read("cmake/public_headers.cmake"), re.M)
        self.public = set(first_list[0].split()[1:] if first_list else [])
        self.for_textbook = {header for header in self.public if folder_of(header) in ("core", "scene")}
        unread = list(self.for_textbook)
        while unread:
            found = {header for _, header in self.includes(unread.pop())} & self.public - self.for_textbook
            self.for_textbook |= found
            unread += found

    def read(self, path: str) -> str:
        return (self.root / path).read_text(encoding="utf-8")

    def includes(self, source: str) -> Iterator[tuple[int, str]]:
        """The project's own headers that a file includes, however it spells them, each after its line number."""
        text = self.read(source)
        for match in INCLUDE.finditer(text):
            name = match[1].removeprefix("tessera/")
            for base in (os.path.dirname(source), "", "apps") if name == match[1] else ("",):
                header = os.path.normpath(os.path.join(base, name))
                if (self.root / header).is_file():
                    yield text.count("\n", 0, match.start()) + 1, header
                    break

    def objection(self, source: str, header: str) -> str | None:
        user, used = folder_of(source), folder_of(header)
        if user != used:
            if used not in FOLDERS[user]:
                return f"{user}/ may not use {used}/"
            if user in ("apps", "examples") and header not in self.public:
                return "it is not public"
            if user == "textbook" and header not in self.for_textbook:
                return "textbook/ may use only the public headers of core/ and scene/, and those that they include"
            return None
        stage, used_stage = stage_of(source), stage_of(header)
        if stage and used_stage and STAGES.index(used_stage) > STAGES.index(stage):
            return f"{stage}/ may not use {used_stage}/"
        if (stage, used_stage) == ("prepare", "tile") and header not in TILE_DATA:
            return "prepare/ may use only the plain data of tile/"
        return None

    def faults(self) -> Iterator[str]:
        for folder in FOLDERS:
            for path in sorted((self.root / folder).rglob("*.[ch]pp*")):
                source = path.relative_to(self.root).as_posix()
                for line, header in self.includes(source):
                    if objection := self.objection(source, header):
                        yield f"{source}:{line}: includes {header}, but {objection}"


if __name__ == "__main__":
    sys.exit("\n".join(Project(Path(sys.argv[1])).faults()) or 0)
