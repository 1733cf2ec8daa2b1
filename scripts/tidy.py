#!/usr/bin/python3
"""Runs clang-tidy once on each source: tidy.py BUILD_FOLDER SOURCE...

Most of clang-tidy's time goes on the library headers, so sources with the same flags are checked as one translation
unit. Those whose private names clash there move to a unit of their own.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BATCH_SIZE = 24
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]

Flags = tuple[str, ...]


def sources_in(unit: Path) -> list[Path]:
    """A unit of CMake's unity build includes several."""
    names = re.findall(r'#include "(.+)"', unit.read_text()) if unit.parent.name == "Unity" else [str(unit)]
    return [Path(name).resolve() for name in names]


def parsing_flags(words: list[str]) -> Flags:
    """The builds report compiler warnings. Skipping unused template bodies halves the time, but breaks xsimd."""
    has_lanes = any(word.startswith("-DTESSERA_LANES_") for word in words)
    delay = [] if has_lanes else ["-fdelayed-template-parsing"]
    return (*(word for word in words if not word.startswith("-O")), "-w", "-ferror-limit=0", *delay)


def read_flags(build: Path) -> dict[Path, Flags]:
    """A kernel is compiled once per instruction set. Its AVX2 build stands for all."""
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        for source in sources_in(Path(entry["file"])):
            if source not in flags or "-DTESSERA_LANES_AVX2" in words:
                flags[source] = parsing_flags(words[1 : words.index("-o")])
    return flags


def run(command: list[str]) -> str:
    """What the command said, or nothing if it passed."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"{command[0]} failed:\n{result.stdout}{result.stderr}" if result.returncode else ""


def check(sources: list[Path], flags: Flags) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
        unit.flush()
        errors = run(["clang++", "-fsyntax-only", *flags, unit.name]) if len(sources) > 1 else ""
        if not errors:
            return run([*TIDY, unit.name, "--header-filter=.*", "--", *flags])
    named = [source for source in sources if re.search(rf"^{re.escape(str(source))}:\d+:\d+: error", errors, re.M)]
    apart = named if 0 < len(named) < len(sources) else sources[::2]
    return check([source for source in sources if source not in apart], flags) + check(apart, flags)


def main() -> int:
    build = Path(sys.argv[1])
    sources = [Path(name).resolve() for name in sys.argv[2:]]
    flags = read_flags(build)
    groups: dict[Flags, list[Path]] = defaultdict(list)
    for source in sources:
        if source in flags:
            groups[flags[source]].append(source)
    batches = [
        (group[start : start + BATCH_SIZE], key)
        for key, group in groups.items()
        for start in range(0, len(group), BATCH_SIZE)
    ]
    batches.sort(key=lambda batch: -len(batch[0]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = [pool.submit(check, *batch) for batch in batches]
        # For a source outside this build, such as a fuzzer, clang-tidy borrows a neighbour's flags.
        jobs += [pool.submit(run, [*TIDY, "-p", str(build), str(source)]) for source in sources if source not in flags]
    findings = "".join(job.result() for job in jobs)
    print(findings or f"clang-tidy found nothing in {len(sources)} sources")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
