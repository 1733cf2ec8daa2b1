#!/usr/bin/python3
"""Races two builds of the command line in turns, and prints how many times as fast the second is."""

import argparse
import functools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SCENES = Path(__file__).resolve().parent / "scenes"
HELMET = "DamagedHelmet/glTF-Binary/DamagedHelmet.glb"
SPONZA = "Sponza/glTF/Sponza.gltf"
FULL_HD = "--size=1920x1080"
IN_SPONZA = "--eye=-9,2,-0.3 --target=0,2.5,-0.3 --fov=45"
AT_HELMET = "--eye=1,0.3,2.2 --target=0,0,0 --fov=45"
MOVING = f"{FULL_HD} --orbit-step=0.5"
# The settings of bench/peer/scenes.cpp.
PEER = (
    f"{FULL_HD} --sun=0.4,0.7,0.6,3 --ambient=0.03 --tonemap=aces --multiscatter=off --filter=trilinear --shadows=off "
    "--specular-aa=off --dither=off --background=0,0,0"
)


@dataclass(frozen=True)
class Job:
    """`group` is "command", which times a whole process, or a group of frames."""

    group: str
    name: str
    scene: str
    flags: str


JOBS = [
    Job("command", "cube", "builtin:cube", "--size=64x64"),
    Job("command", "helmet", HELMET, FULL_HD),
    Job("command", "sponza", SPONZA, f"{FULL_HD} {IN_SPONZA}"),
    Job("command", "flight-helmet", "FlightHelmet/glTF/FlightHelmet.gltf", FULL_HD),
    Job("default", "helmet", HELMET, MOVING),
    Job("default", "sponza", SPONZA, f"{MOVING} {IN_SPONZA}"),
    Job("default", "showcase", "builtin:showcase", MOVING),
    Job("default", "ground", HELMET, f"{MOVING} --ground=on --orbit=30,20"),
    Job("peer", "fill", str(SCENES / "fill.toml"), f"{PEER} --samples=1"),
    Job("peer", "spheres", str(SCENES / "spheres.toml"), f"{PEER} --samples=1"),
    Job("peer", "dense", str(SCENES / "dense.toml"), f"{PEER} --samples=1"),
    Job("peer", "helmet", HELMET, f"{PEER} --samples=1 {AT_HELMET}"),
    Job("peer", "sponza", SPONZA, f"{PEER} --samples=1 {IN_SPONZA}"),
    Job("peer", "helmet-env", HELMET, f"{PEER} --env=studio {AT_HELMET}"),
    Job("peer", "sponza-env", SPONZA, f"{PEER} --env=studio {IN_SPONZA}"),
    Job("effect", "bloom", HELMET, f"{MOVING} --bloom=0.1"),
    Job("effect", "glass", "ToyCar/glTF/ToyCar.gltf", f"{MOVING} --camera=auto"),
]


@dataclass(frozen=True)
class Lap:
    milliseconds: float
    mebibytes: float


def run(command: list[str]) -> tuple[bytes, Lap]:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"race.py: this failed: {' '.join(command)}")
    return output, Lap((time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024)


def time_command(tessera: str, arguments: list[str]) -> Lap:
    with tempfile.TemporaryDirectory() as folder:
        return run([tessera, "render", *arguments, "-o", f"{folder}/picture.png"])[1]


def time_frames(tessera: str, arguments: list[str]) -> Lap:
    output, lap = run([tessera, "bench", *arguments, "--frames=10", "--json"])
    return Lap(json.loads(output)["frame_ms"]["median"], lap.mebibytes)


def race(builds: list[str], measure: Callable[[str], Lap], rounds: int) -> list[list[Lap]]:
    """Each build's laps. Which goes first changes from round to round, so that a drift favours neither."""
    laps: list[list[Lap]] = [[], []]
    for number in range(rounds):
        for side in (number % 2, 1 - number % 2):
            laps[side].append(measure(builds[side]))
    return laps


def report(job: Job, old: list[Lap], new: list[Lap]) -> float:
    """Prints a row, and returns the middle ratio."""
    ratios = [before.milliseconds / after.milliseconds for before, after in zip(old, new, strict=True)]
    times = "".join(f"{statistics.median(lap.milliseconds for lap in laps):9.1f}" for laps in (old, new))
    memory = "".join(f"{max(lap.mebibytes for lap in laps):9.0f}" for laps in (old, new))
    middle = statistics.median(ratios)
    print(
        f"{job.group + '/' + job.name:22}{times}{middle:7.2f}  {min(ratios):.2f} to {max(ratios):.2f}{memory}",
        flush=True,
    )
    return middle


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Any other flag, such as --isa=avx2, goes to both builds."
    )
    parser.add_argument("old", help="one build's tessera")
    parser.add_argument("new", help="the other's")
    parser.add_argument(
        "models", type=Path, help="a folder of Khronos's sample models; a job whose model is not there is skipped"
    )
    parser.add_argument("--only", default="", help="run the jobs whose names hold one of these words, parted by commas")
    parser.add_argument("--rounds", type=int, default=3, help="how often each build runs each job")
    options, shared_flags = parser.parse_known_args()

    print(f"{'job':22}{'old ms':>9}{'new ms':>9}{'ratio':>7}  {'range':12}{'old MiB':>9}{'new MiB':>9}")
    defaults = []
    for job in JOBS:
        if not any(word in f"{job.group}/{job.name}" for word in options.only.split(",")):
            continue
        scene = job.scene if job.scene.startswith("builtin:") else str(options.models / job.scene)
        if scene != job.scene and not Path(scene).exists():
            print(f"{job.group + '/' + job.name:22}skipped: there is no {scene}")
            continue
        timer = time_command if job.group == "command" else time_frames
        measure = functools.partial(timer, arguments=[scene, *job.flags.split(), *shared_flags])
        ratio = report(job, *race([options.old, options.new], measure, options.rounds))
        if job.group == "default":
            defaults.append(ratio)
    if len(defaults) > 1:
        print(f"The geometric mean of the default frames' ratios is {statistics.geometric_mean(defaults):.2f}.")


if __name__ == "__main__":
    main()
