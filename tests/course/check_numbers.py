#!/usr/bin/python3 -B
"""Works out the numbers in the chapters again, from theory or with the program: check_numbers.py PROGRAM

Each phrase below must stand in its chapter. A decimal, a percentage or an angle that no phrase holds is a fault too.
"""

import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import acos, asin, atan, cos, degrees, exp, hypot, log2, pi, radians, sqrt, tan
from pathlib import Path

from check_chapters import COURSE, FENCE

NEEDS_A_CHECK = re.compile(r"\d+\.\d+|\d+[%°]")
PLAIN_NUMBERS = {"0.5", "90°"}  # A half and a right angle are the results of nothing.
Point = tuple[float, float]


def run(*words: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(sys.argv[1]).resolve()
        return subprocess.run([program, *words], cwd=folder, capture_output=True, text=True, check=True).stdout


@cache
def measured(lesson: str) -> list[float]:
    """A lesson's numbers, in the order of its sheet."""
    return [float(value) for value in re.findall(r"^    [A-Z].*: (\d[\d.]*)$", run("lesson", lesson), re.M)]


def edges(p: Point) -> list[float]:
    corners = [(1, 9), (9, 9), (5, 1), (1, 9)]
    pairs = zip(corners, corners[1:], strict=False)
    return [(p[0] - a[0]) * (b[1] - a[1]) - (p[1] - a[1]) * (b[0] - a[0]) for a, b in pairs]


def decode(byte: float) -> float:
    return float(((byte / 255 + 0.055) / 1.055) ** 2.4)


def encode(light: float) -> float:
    return float(255 * (1.055 * light ** (1 / 2.4) - 0.055))


def single(x: float) -> float:
    return float(struct.unpack("f", struct.pack("f", x))[0])


def pixels() -> Iterator[str]:
    inside = sum(min(edges((x + 0.5, y + 0.5))) > 0 for x, y in product(range(10), repeat=2))
    assert inside == measured("pixels")[0]
    yield f"its area is {8 * 8 // 2}, and it holds {inside} centres"
    yield "(4.5, 6.5) in the grid above"
    yield "the values {:g}, {:g} and {:g}".format(*edges((4.5, 6.5)))
    yield f"They add up to {sum(edges((4.5, 6.5))):g}"


def shared_edges() -> Iterator[str]:
    ab, bc, ca = edges((4.5, 6.5))
    yield f"are {bc:g}/64 for $a$, {ca:g}/64 for $b$ and {ab:g}/64 for $c$"
    yield f"about {bc / 64:.0%} red, {ca / 64:.0%} green and {ab / 64:.0%} blue"


def transforms() -> Iterator[str]:
    tip, turn, move = 1j, 1j, 1.25  # A product with i is a quarter turn.
    yield f"moved {move} to the right, it is at ({(tip * turn + move).real:g}, 0)"
    last = (tip + move) * turn
    yield f"to ({move}, 1), the turn swings it round to ({last.real:g}, {last.imag:g})"


def perspective() -> Iterator[str]:
    yield f"90° gives $c$ = {1 / tan(radians(45)):g}, and one of 40° gives {1 / tan(radians(20)):.2f}"
    yield f"$s$ = 3 and the other -1, the cut is at $t$ = {3 / (3 + 1)}"


def depth() -> Iterator[str]:
    a, b = (100 + 0.1) / (0.1 - 100), 2 * 100 * 0.1 / (0.1 - 100)
    yield f"at 0.1 and the far one at 100, a point at the distance 1 already has the depth {(1 - a + b) / 2:.3f}"
    both, front = measured("culling")
    assert both == 2 * front
    yield "saves half of the fragments"


def interpolation() -> Iterator[str]:
    # The floor is 1 below the eye, from the distance 1 to 3.
    along = (1 / ((1 + 1 / 3) / 2) - 1) / (3 - 1)
    yield f"the true weights are {1 - along:g} and {along:g}"


def textures() -> Iterator[str]:
    yield f"At (0.25, 0.6), the lower left texel is the nearest, and gets the weight 0.75 × 0.6 = {0.75 * 0.6:g}"
    yield f"only {sum(0.25**level for level in range(1, 15)):.0%} more memory"
    yield f"6 texels gives the level {log2(6):.2f}"
    nearest, _, trilinear, anisotropic = measured("mipmaps")
    yield f"{nearest} for the nearest texel, {trilinear} for trilinear filtering and {anisotropic} for anisotropic"


def normals() -> Iterator[str]:
    yield f"leans by up to {degrees(acos((2 + 1 + 1) / sqrt(6 * 3))):.1f}°"
    yield f"as much as {degrees(atan(2) - atan(1 / 2)):.2f}°"
    length = cos(radians(30))
    yield f"For 60°, that is {length:.3f}"
    yield f"{length:.3f} to the power 32 is {length**32:.2f}"
    right, wrong, shortest = measured("normal-length")
    yield f"shorter than {shortest:.3f}, and yet the brightest pixel falls from {right:.2f} to {wrong:.2f}"


def light() -> Iterator[str]:
    yield f"At 60°, that is {cos(radians(60)):.0%}"
    yield f"128 gives only {decode(128):.0%} of the light of 255. Half of the light takes the byte {encode(0.5):.0f}"
    yield f"The true sum is {2 * decode(128):.0%}, which is the byte {encode(2 * decode(128)):.0f}"


def highlights() -> Iterator[str]:
    yield f"$s$ = 32, the lobe falls to half when $H$ is {degrees(acos(0.5 ** (1 / 32))):.1f}°"
    yield f"$s$ = 128, at {degrees(acos(0.5 ** (1 / 128))):.1f}°"
    normalised = {s: (s + 2 ** (-s / 2)) / (s + 4) for s in (8, 128)}  # The integral, for a light along N.
    bare = {s: share * 8 / (s + 2) for s, share in normalised.items()}
    yield f"from 8 to 128, the bare lobe's share of the light falls from {bare[8]:.0%} to {bare[128]:.0%}"
    yield f"reflects {normalised[8]:.0%} and {normalised[128]:.0%}"
    _, gouraud, phong, _ = measured("shading-rates")
    yield f"the brightest pixel is {gouraud} where it should be {phong}"


def normal_maps() -> Iterator[str]:
    x = 2 * decode(128) - 1
    yield f"it is {decode(128):.3f}, which makes $x$ and $y$ both {x:.3f}"
    yield f"flat parts by {degrees(asin(hypot(x, x) / hypot(x, x, 1))):.1f}°"
    yield "from {}° to {}°".format(*measured("normal-compression"))


def microfacets() -> Iterator[str]:
    alpha, angle = 0.3**2, radians(15)
    yield f"roughness of 0.3, that peak is {1 / (pi * alpha**2):.1f}"
    slope = (tan(angle) / alpha) ** 2  # The two distributions share every other factor.
    yield f"At 15° from the normal, GGX is {exp(slope) / (1 + slope) ** 2:.0f} times as high"
    f0 = (0.5 / 2.5) ** 2
    yield f"$n$ = 1.5, and so mirror {f0:.0%}"
    yield f"$F_0$ is {f0:.0%}"
    yield "it is {:.0%} at 60°, and {:.0%} at 80°".format(
        *(f0 + (1 - f0) * (1 - cos(radians(a))) ** 5 for a in (60, 80))
    )
    yield f"sends back {measured('masking')[3]:.1f} times"


def environment() -> Iterator[str]:
    smooth, _, rough, whole, *_ = measured("furnace")
    assert whole == 1
    yield f"returns {smooth:.0%} of the light at a roughness of 0.4, and only {rough:.0%} at a roughness of 1"


def shadows() -> Iterator[str]:
    yield f"That is {tan(radians(45)) / 2:g} at 45°, but {tan(radians(85)) / 2:.1f} at 85°"
    yield f"The near one gives {0.5:.0%} of its light"
    yield f"which leaves {0.5 * (1 - 0.5):.0%}"


def display() -> Iterator[str]:
    yield "the typical error from {} to {}, out of 255".format(*measured("antialiasing"))
    _, point, _, point_turned, _, wide, wide_turned = measured("specular-aliasing")
    yield f"its average light by {point_turned / point - 1:.0%}"
    yield f"With widened lobes, it changes by {abs(wide_turned / wide - 1):.0%}"
    yield "Our orange becomes ({:.2f}, {:.2f}, {:.2f})".format(*(x / (1 + x) for x in (4, 2, 0.5)))
    rounded = [round(100.3 + (i + 0.5) / 1000 - 0.5) for i in range(1000)]
    yield "the true value is 100.3"
    yield f"101 in {rounded.count(101) / 1000:.0%} of the pixels, so their average is {sum(rounded) / 1000}"


def speed() -> Iterator[str]:
    yield f"takes {1920 * 1080 * 4 * 16 / 1e6:.0f} million bytes"
    yield f"a tile takes {64 * 64 * 4 * 16 / 1e3:.0f} thousand bytes"
    yield f"(100000000 + 1) - 100000000 is {single(1e8 + 1) - 1e8:g}"
    assert measured("tiles") == [0]
    yield "they do not differ in a single pixel"


def materials() -> Iterator[str]:
    yield f"a film of index 1.8 and 150 nanometres, seen head on. Its detour is {2 * 1.8 * 150:.0f} nanometres"
    burley, ashikhmin_shirley = measured("coupled-diffuse")
    assert ashikhmin_shirley < 1
    yield f"returns {burley:.2f} times what it receives"
    yield "How thick must a film of index 1.8 be"


def traced_light() -> Iterator[str]:
    yield f"At a height of 2 that is {1 / 2**2:.0%}"
    yield f"With $a$ = 0.8, the room is {sum(0.8**n for n in range(200)):.0f} times as bright"


CHAPTERS: list[Callable[[], Iterator[str]]] = [
    pixels, shared_edges, transforms, perspective, depth, interpolation, textures, normals, light, highlights,
    normal_maps, microfacets, environment, shadows, display, speed, materials, traced_light,
]  # fmt: skip


def faults_in(page: Path, phrases: list[str]) -> Iterator[str]:
    text = " ".join(re.sub(r"\]\([^)]*\)", "]", FENCE.sub("", page.read_text())).replace("−", "-").split())
    for phrase in phrases:
        if phrase not in text:
            yield f'it should say "{phrase}"'
        text = text.replace(phrase, "...")
    yield from (f"nothing checks {number}" for number in NEEDS_A_CHECK.findall(text) if number not in PLAIN_NUMBERS)


def main() -> int:
    pages = zip(sorted(COURSE.glob("[0-9]*.md")), CHAPTERS, strict=True)
    faults = [f"{page}: {fault}" for page, phrases in pages for fault in faults_in(page, list(phrases()))]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
