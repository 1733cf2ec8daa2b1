"""Times Tessera and pyrender on one model, light and size. Both must be installed.

Each run is a fresh process, the two take turns, and the medians are reported.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Run(NamedTuple):
    name: str
    seconds_to_first: float
    views_a_second: float


def run_once(renderer: str, options: argparse.Namespace) -> Run:
    words = (
        Path(__file__).with_name("one_run.py"),
        renderer,
        options.model,
        options.distance,
        options.views,
        options.pictures,
    )
    start = time.monotonic()
    name, first, rate = subprocess.check_output([sys.executable, *map(str, words)], text=True).splitlines()
    return Run(name, float(first) - start, float(rate))


def describe_agreement(folder: Path) -> str:
    ours, theirs = (np.load(folder / f"{renderer}.npz")["depth"] for renderer in ("tessera", "pyrender"))
    both, either = (ours > 0) & (theirs > 0), (ours > 0) | (theirs > 0)
    return (
        f"The model covers {either.mean():.0%} of the first picture. "
        f"The two outlines share {both.sum() / either.sum():.1%} of their pixels, "
        f"and the median difference in depth is {np.median(np.abs(ours[both] / theirs[both] - 1)):.3%}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model about the origin")
    parser.add_argument("--distance", type=float, default=3, help="from the camera to the origin")
    parser.add_argument("--views", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--pictures", type=Path, default=Path("build"), help="where each one's first picture goes")
    options = parser.parse_args()
    options.pictures.mkdir(parents=True, exist_ok=True)

    pairs = [(run_once("tessera", options), run_once("pyrender", options)) for _ in range(options.runs)]
    rates, firsts = [], []
    for runs in zip(*pairs, strict=True):
        rates.append(statistics.median(run.views_a_second for run in runs))
        firsts.append(statistics.median(run.seconds_to_first for run in runs))
        print(f"{runs[0].name}: {rates[-1]:.1f} views a second, first picture after {firsts[-1]:.2f} s")
    print(f"Tessera draws {rates[0] / rates[1]:.1f} times as many views a second.")
    print(f"Its first picture comes {firsts[1] / firsts[0]:.1f} times as soon.")
    print(describe_agreement(options.pictures))


if __name__ == "__main__":
    main()
