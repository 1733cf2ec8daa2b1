#!/usr/bin/python3
"""Runs clang-tidy once on each source: tidy.py BUILD_FOLDER SOURCE...

Most of clang-tidy's time goes on the library headers, so many sources are checked as one translation unit, with all
their targets' flags. Those whose private names clash there move to another unit.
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
BATCH_SIZE = 64
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--header-filter=.*"]
ENTRY_POINTS = ["main", "LLVMFuzzerTestOneInput"]


def sources_in(unit: Path) -> list[Path]:
    """A unit of CMake's unity build includes several."""
    names = re.findall(r'#include "(.+)"', unit.read_text()) if unit.parent.name == "Unity" else [str(unit)]
    return [Path(name).resolve() for name in names]


def read_flags(build: Path) -> dict[Path, list[str]]:
    """The flags that matter for parsing. A kernel is compiled once per instruction set, and AVX2 stands for all."""
    flags: dict[Path, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        for source in sources_in(Path(entry["file"])):
            if source not in flags or "-DTESSERA_LANES_AVX2" in words:
                flags[source] = [word for word in words if word.startswith(("-D", "-I", "-isystem", "-m"))]
    return flags


def lanes_of(flags: list[str]) -> str:
    return next((flag for flag in flags if flag.startswith("-DTESSERA_LANES_")), "")


def joint_flags(each: list[list[str]]) -> list[str]:
    """The builds report compiler warnings. Skipping unused template bodies halves the time, but breaks xsimd."""
    flags = list(dict.fromkeys(flag for own in each for flag in own))
    delay = [] if lanes_of(flags) else ["-fdelayed-template-parsing"]
    return ["-std=c++20", "-w", "-ferror-limit=0", *flags, *delay]


def run(command: list[str]) -> str:
    """What the command said, or nothing if it passed."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"{command[0]} failed:\n{result.stdout}{result.stderr}" if result.returncode else ""


def check(sources: list[Path], flags: list[str]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        for number, source in enumerate(sources):
            unit.writelines(f"#define {name} {name.lower()}_{number}  // NOLINT\n" for name in ENTRY_POINTS)
            unit.write(f'#include "{source}"  // NOLINT\n')
        unit.flush()
        errors = run(["clang++", "-fsyntax-only", *flags, unit.name]) if len(sources) > 1 else ""
        if not errors:
            return run([*TIDY, unit.name, "--", *flags])
    named = [source for source in sources if re.search(rf"^{re.escape(str(source))}:\d+:\d+: error", errors, re.M)]
    apart = named if 0 < len(named) < len(sources) else sources[::2]
    return check([source for source in sources if source not in apart], flags) + check(apart, flags)


def main() -> int:
    flags = read_flags(Path(sys.argv[1]))
    sources = [Path(name).resolve() for name in sys.argv[2:]]
    # A source outside this build, such as a fuzzer, joins those that use no lanes.
    groups: dict[str, list[Path]] = defaultdict(list)
    for source in sources:
        groups[lanes_of(flags.get(source, []))].append(source)
    batches = [
        (group[start : start + BATCH_SIZE], joint_flags([own for own in flags.values() if lanes_of(own) == lanes]))
        for lanes, group in groups.items()
        for start in range(0, len(group), BATCH_SIZE)
    ]
    batches.sort(key=lambda batch: -len(batch[0]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(pool.map(lambda batch: check(*batch), batches))
    print(findings or f"clang-tidy found nothing in {len(sources)} sources")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
