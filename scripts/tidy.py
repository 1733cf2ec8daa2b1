#!/usr/bin/python3
"""Runs clang-tidy once on each source: tidy.py BUILD_FOLDER SOURCE...

Most of clang-tidy's time goes on the library headers, so sources with the same flags are checked as one translation
unit. If that fails, perhaps only because their private names clash, the ones that the messages name are checked alone.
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
BATCH_SIZE = 12
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--extra-arg=-Wno-unknown-warning-option"]

Flags = tuple[str, ...]


def read_flags(build: Path) -> dict[Path, Flags]:
    """A kernel is compiled once per instruction set. Its AVX2 build stands for all."""
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        source = Path(entry["file"]).resolve()
        if source not in flags or "-DTESSERA_LANES_AVX2" in words:
            flags[source] = tuple(word for word in words[1 : words.index("-o")] if not word.startswith("-O"))
    return flags


def run_tidy(arguments: list[str]) -> str:
    """What clang-tidy said, or nothing if it passed."""
    run = subprocess.run(TIDY + arguments, capture_output=True, text=True, check=False)
    return f"{run.stdout}{run.stderr}" or "clang-tidy failed" if run.returncode else ""


def check_together(sources: list[Path], flags: Flags) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
        unit.flush()
        return run_tidy([unit.name, "--header-filter=.*", "--", *flags])


def check(sources: list[Path], flags: Flags) -> str:
    findings = check_together(sources, flags)
    if not findings or len(sources) == 1:
        return findings
    named = [source for source in sources if re.search(rf"^{re.escape(str(source))}:\d+:\d+: error", findings, re.M)]
    if not named:
        return check(sources[::2], flags) + check(sources[1::2], flags)
    others = [source for source in sources if source not in named]
    return "".join(check([source], flags) for source in named) + (check(others, flags) if others else "")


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
        jobs += [pool.submit(run_tidy, ["-p", str(build), str(source)]) for source in sources if source not in flags]
    findings = "".join(job.result() for job in jobs)
    print(findings or f"clang-tidy found nothing in {len(sources)} sources")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
