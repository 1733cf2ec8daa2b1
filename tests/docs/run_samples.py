#!/usr/bin/python3
"""Checks each fenced block of a page, in order, in one scratch folder: run_samples.py BUILD_FOLDER PAGE

sh          Each command is run. One that builds or tests the project must stand in a script that CI runs.
            A script under bench/ needs another release, pyrender or a browser, so it need only exist.
toml        It loads as a scene file, or as a suite if it has [[models]].
json        It loads as a file of poses.
yaml        The flags that it gives `tessera test` exist.
cpp, cmake  It is an excerpt of a file that the build uses.
usage       Each command exists, and its --help lists each flag.
output      The block before it printed exactly this.
text        It holds no command, and is not checked.

Any other block or command is a fault, unless the page's samples of that kind are run by another test.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
RUNNABLE = re.compile(r"(xvfb-run .* )?tessera |build/release/|cmake --install |cpack |mkdir ")
BENCH_SCRIPT = re.compile(r"(?:python |node )?(bench/\S+)")
# The last value of a flag counts, so these cut a long run short and leave its own flags to be read.
SHORTCUTS = {
    r"tessera bench ": "--frames=1 --size=320x180",
    r"tessera cost\b": "--seconds=0.01",
    r"tessera view\b": "--size=64x64 --measure-orbit=2",
    r"tessera-peer\b": "--scenes=fill --frames=1 --size=64x64",
    r"^cpack ": "-G TGZ",
}
SEEDS = ROOT / "tests/fuzz/seeds/gltf"
STAND_INS = {
    ".glb": (SEEDS / "jpeg.glb").read_bytes(),
    ".gltf": (SEEDS / "rotation.gltf").read_bytes(),
    ".obj": b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    ".stl": b"solid\nfacet normal 0 0 1\nouter loop\n"
    b"vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n",
    ".ply": b"ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
    b"end_header\n0 0 0\n1 1 0\n",
    ".png": (ROOT / "tests/exactness/pattern.png").read_bytes(),
    ".hdr": b"#?RADIANCE\n\n-Y 1 +X 2\n" + bytes([128] * 8),
    ".txt": b"pixel-revision 0\nnew builtin:triangle --size=8x8 --env=none\n",
}


def project_files(*patterns: str) -> list[Path]:
    folders = [path for path in ROOT.iterdir() if path.is_dir() and path.name != "build" and path.name[0] != "."]
    return [path for pattern in patterns for folder in folders for path in folder.rglob(pattern)]


def cmake_files() -> list[Path]:
    return [ROOT / "CMakeLists.txt", *project_files("CMakeLists.txt", "*.cmake")]


def compiled_files() -> list[Path]:
    named = set(re.findall(r"\w+", "".join(path.read_text() for path in cmake_files())))
    return project_files("*.hpp") + [path for path in project_files("*.cpp") if path.stem in named]


def is_excerpt(sample: str, files: list[Path]) -> bool:
    def unindented(text: str) -> str:
        return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"

    return any(unindented(sample) in unindented(path.read_text()) for path in files)


def commands_of(script: str) -> list[str]:
    lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in re.sub(r"\s*\\\n\s*", " ", script).splitlines())
    return [command for line in lines if line for command in line.split(" && ")]


def ci_commands(script: Path = ROOT / ".ci/run") -> list[str]:
    commands = commands_of(script.read_text())
    called = [ROOT / command.split()[0] for command in commands if re.match(r"[\w/-]+\.sh\b", command)]
    return commands + [command for path in called for command in ci_commands(path)]


def is_checked_elsewhere(page: Path, kind: str, sample: str) -> bool:
    """These tests read their samples from the page itself, apart from the fuzzers, which never end by themselves."""
    if page.name == "debugging.md":
        return kind == "gdb" or sample.startswith("scripts/debug-pixel.sh ")  # tests/debugger/check_tour.py
    if page.name == "python.md":
        return kind == "python"  # tests/python/test_examples.py
    if page.name == "javascript.md":
        return kind == "js"  # apps/web/tests/module/manual.test.js
    if page.name == "installing.md" and kind == "cmake":
        tried = [command.split()[1] for command in ci_commands() if command.startswith("configure_consumer ")]
        return any(f"{call}(" in sample for call in tried)
    if fuzzer := re.fullmatch(r"cmake --build build/fuzz --target run_fuzz_(\w+)", sample):
        return is_excerpt(f"tessera_add_fuzzer({fuzzer[1]})", cmake_files())
    preset = re.fullmatch(r"cmake --preset (\S+)", sample)
    return preset is not None and f'"name": "{preset[1]}"' in (ROOT / "CMakePresets.json").read_text()


class Reader:
    """Follows a page as a user would, with the programs on the path and the build at build/release."""

    def __init__(self, page: Path, build: Path, folder: Path) -> None:
        self.page = page
        self.folder = folder
        self.environment = os.environ | {"PATH": f"{build}:{os.environ['PATH']}", "HOME": str(folder)}
        self.stand_ins = dict(STAND_INS)
        self.printed = ""
        (folder / "build").mkdir()
        (folder / "examples").symlink_to(ROOT / "examples")
        (folder / "build/release").symlink_to(build)

    def supply(self, names: list[str]) -> None:
        for path in (self.folder / name for name in names):
            if path.suffix in self.stand_ins and not path.exists() and path.resolve().is_relative_to(self.folder):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(self.stand_ins[path.suffix])

    def shell(self, command: str) -> subprocess.CompletedProcess[str]:
        words = ["bash", "-o", "pipefail", "-c", command]
        return subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True, text=True, check=False)

    def run(self, command: str) -> Iterator[str]:
        # What diff compares, the page must have made.
        if not command.startswith("tessera diff "):
            inputs = re.sub(r" (-o|--output|>)[ =]\S+", "", command)
            self.supply([word.rpartition("=")[2] for word in shlex.split(inputs)])
        program, pipe, rest = command.partition(" | ")
        flags = "".join(f" {flags}" for pattern, flags in SHORTCUTS.items() if re.search(pattern, program))
        display = "xvfb-run -a " if command.startswith("tessera view") else ""
        result = self.shell(display + program + flags + pipe + rest)
        self.printed += result.stdout
        has_findings = result.returncode == 1 and command.startswith(
            ("tessera diff ", "tessera check ", "tessera grade ")
        )
        if result.returncode != 0 and not has_findings:
            yield f"`{command}` exits with {result.returncode}: {result.stderr.strip()}"

    def check_commands(self, script: str) -> Iterator[str]:
        self.printed = ""
        for command in commands_of(script):
            if command.startswith("build/release/tessera-rays ") and not (self.folder / command.split()[0]).exists():
                print(f"skipped: `{command}` is built only where Embree is installed")
            elif RUNNABLE.match(command):
                yield from self.run(command)
            elif bench := BENCH_SCRIPT.match(command):
                if not (ROOT / bench[1]).is_file():
                    yield f"there is no {bench[1]}"
            elif not any(f"{line} ".startswith(f"{command} ") for line in ci_commands()) and not is_checked_elsewhere(
                self.page, "sh", command
            ):
                yield f"nothing runs `{command}`"

    def check_scene(self, sample: str) -> Iterator[str]:
        if "[[model]]" in sample:
            self.stand_ins[".toml"] = sample.encode()
        else:
            # A fragment gets a model for each material that it names.
            version = "" if "version = " in sample else "version = 1\n"
            sample = version + sample + '[[model]]\nsource = "builtin:cube"\n'
            for name in re.findall(r'^material = "(.+)"', sample, re.M):
                sample += f'[[model]]\nsource = "builtin:cube"\nmaterial = "{name}"\n[material.{name}]\n'
        self.supply(re.findall(r'"([^"]+)"', sample))
        (self.folder / "sample.toml").write_text(sample)
        yield from self.run("tessera info sample.toml")

    def check_suite(self, sample: str) -> Iterator[str]:
        self.supply([name for name in re.findall(r'"([^"]+)"', sample) if "*" not in name])
        (self.folder / "suite.toml").write_text(sample)
        yield from self.run("tessera test suite.toml --list")

    def check_usage(self, sample: str) -> Iterator[str]:
        for line in sample.splitlines():
            result = self.shell(" ".join(line.split()[:2]) + " --help")
            unknown = set(re.findall(r"(?<![\w-])--?[a-z-]+", line)) - set(re.findall(r"--?[a-z-]+", result.stdout))
            if result.returncode != 0 or unknown:
                yield f"--help does not bear out `{line}`"

    def check(self, kind: str, sample: str) -> Iterator[str]:
        if kind == "sh":
            yield from self.check_commands(sample)
        elif kind == "toml":
            yield from self.check_suite(sample) if "[[models]]" in sample else self.check_scene(sample)
        elif kind == "json" and '"poses"' in sample:
            (self.folder / "poses.json").write_text(sample)
            yield from self.run("tessera render builtin:cube --poses poses.json --hash --strict")
        elif kind == "yaml" and (calls := re.findall(r"tessera test .*", sample)):
            yield from self.check_usage("\n".join(calls))
        elif kind == "usage":
            yield from self.check_usage(sample)
        elif kind == "output":
            if sample != self.printed:
                yield f"the commands printed this instead:\n{self.printed}"
        elif kind == "text":
            yield from (f"`{line}` belongs in an sh block" for line in sample.splitlines() if RUNNABLE.match(line))
        elif not is_checked_elsewhere(self.page, kind, sample):
            if kind not in ("cpp", "cmake"):
                yield f"nothing checks a block of the kind '{kind}'"
            elif not is_excerpt(sample, compiled_files() if kind == "cpp" else cmake_files()):
                yield "this is not an excerpt of a file that the build uses"


def main() -> int:
    build, page = (Path(word).resolve() for word in sys.argv[1:])
    text = page.read_text()
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(page, build, Path(folder).resolve())
        for block in BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            for fault in reader.check(block[1], block[2]):
                print(f"{page}:{line}: {fault}")
                faults += 1
    print(f"{faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
