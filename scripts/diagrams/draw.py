#!/usr/bin/python3 -B
"""Writes the diagrams in course/diagrams/. With --check, it only names those that are out of date."""

import sys
from pathlib import Path

import lighting
import rasterizing

FOLDER = Path(__file__).resolve().parents[2] / "course/diagrams"


def main() -> int:
    stale = 0
    for diagram in rasterizing.DIAGRAMS + lighting.DIAGRAMS:
        path = FOLDER / f"{diagram.__name__.replace('_', '-')}.svg"
        text = diagram().svg()
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date: run scripts/diagrams/draw.py")
            stale += 1
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
