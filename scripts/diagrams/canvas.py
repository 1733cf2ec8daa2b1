"""A small SVG writer. A point is a complex number: x + y * 1j, with y running down."""

import cmath
import math
from collections.abc import Callable, Iterable
from xml.sax.saxutils import escape

WIDTH = 400  # With 15-pixel letters, this is still legible when a phone shrinks it.
COLORS = {  # In light and in dark.
    "paper": ("#fbfaf7", "#16171b"),
    "ink": ("#22252b", "#e8e9ec"),
    "grey": ("#6d727c", "#9aa0ab"),
    "faint": ("#d5d5d2", "#383b43"),
    "orange": ("#c4500a", "#ff9a52"),
    "blue": ("#1763c6", "#6fb1ff"),
    "green": ("#1a7f42", "#5fd08a"),
    "gold": ("#946f00", "#ffd05e"),
}


def unit(v: complex) -> complex:
    return v / abs(v)


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def heading(degrees: float) -> complex:
    """The unit vector that is this far clockwise from straight up."""
    return cmath.rect(1, math.radians(degrees - 90))


def mix(a: complex, b: complex, t: float) -> complex:
    return a + (b - a) * t


def edge(a: complex, b: complex, p: complex) -> float:
    return (p - a).real * (b - a).imag - (p - a).imag * (b - a).real


def crossing(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the line through a and b meets the one through c and d."""
    return mix(a, b, edge(c, d, a) / (edge(c, d, a) - edge(c, d, b)))


def number(x: float) -> str:
    return f"{round(x + 1e-6, 1) + 0.0:g}"  # The nudge keeps ties from depending on the maths library.


def coordinates(points: Iterable[complex]) -> str:
    return " ".join(f"{number(p.real)},{number(p.imag)}" for p in points)


def color_rules(theme: int) -> str:
    return "".join(f".{name}{{color:{pair[theme]}}}" for name, pair in COLORS.items())


class Canvas:
    def __init__(self, height: int, title: str) -> None:
        self.height = height
        self.title = title
        self.shapes: list[str] = []
        self.fill([0, WIDTH, complex(WIDTH, height), height * 1j], "paper", 1)

    def line(self, points: Iterable[complex], color: str = "ink", width: float = 1.5, dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="4 4"' if dashed else ""
        self.shapes.append(f'<polyline class="{color}" stroke-width="{width}"{dashes} points="{coordinates(points)}"/>')

    def outline(self, points: list[complex], color: str = "ink", width: float = 1.5, dashed: bool = False) -> None:
        self.line([*points, points[0]], color, width, dashed)

    def fill(self, points: Iterable[complex], color: str, opacity: float = 0.22) -> None:
        self.shapes.append(f'<polygon class="{color}" opacity="{opacity:.2g}" points="{coordinates(points)}"/>')

    def dot(self, at: complex, color: str = "ink", radius: float = 3.5) -> None:
        self.shapes.append(f'<circle class="{color}" cx="{number(at.real)}" cy="{number(at.imag)}" r="{radius}"/>')

    def text(self, at: complex, words: str, color: str = "ink", anchor: str = "middle") -> None:
        place = f'x="{number(at.real)}" y="{number(at.imag + 5)}"'
        self.shapes.append(f'<text class="{color}" {place} text-anchor="{anchor}">{escape(words)}</text>')

    def arrow(self, start: complex, end: complex, color: str = "ink", label: str = "", width: float = 2) -> None:
        along = unit(end - start)
        self.line([start, end - 6 * along], color, width)
        self.fill([end, end - along * (9 + 4j), end - along * (9 - 4j)], color, 1)
        if label:
            self.text(end + 13 * along, label, color)

    def arc(self, centre: complex, radius: float, start: float, end: float, color: str = "grey") -> None:
        self.line([centre + radius * heading(start + (end - start) * i / 48) for i in range(49)], color, 1.2)

    def grid(self, origin: complex, cell: float, columns: int, rows: int, color: str = "faint") -> None:
        for x in range(columns + 1):
            self.line([origin + x * cell, origin + complex(x, rows) * cell], color, 1)
        for y in range(rows + 1):
            self.line([origin + y * cell * 1j, origin + complex(columns, y) * cell], color, 1)

    def svg(self) -> str:
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.height}" '
                f'width="{WIDTH * 1.3:g}" height="{self.height * 1.3:g}" role="img">',
                f"<title>{escape(self.title)}</title>",
                "<style>polyline{fill:none;stroke:currentColor;stroke-linejoin:round;stroke-linecap:round}",
                "polygon,circle,text{fill:currentColor}text{font-family:sans-serif;font-size:15px}",
                color_rules(0),
                f"@media (prefers-color-scheme:dark){{{color_rules(1)}}}</style>",
                *self.shapes,
                "</svg>\n",
            ]
        )


def box(corner: complex, size: complex) -> list[complex]:
    return [corner, corner + size.real, corner + size, corner + size.imag * 1j]


class Graph:
    """Axes on a canvas, from (0, 0) to `top`, with room for a caption above and below."""

    def __init__(self, canvas: Canvas, top: complex, x_label: str, y_label: str) -> None:
        self.canvas = canvas
        self.top = top
        self.origin = complex(55, canvas.height - 52)
        canvas.line([self.at(0, top.imag), self.origin, self.at(top.real, 0)], "grey")
        canvas.text(complex(215, canvas.height - 15), x_label, "grey")
        canvas.text(12 + 17j, y_label, "grey", "start")

    def at(self, x: float, y: float) -> complex:
        return self.origin + complex(320 * x / self.top.real, (42 - self.origin.imag) * y / self.top.imag)

    def ticks(self, xs: list[float], ys: list[float]) -> None:
        for x in xs:
            self.canvas.line([self.at(x, 0), self.at(x, 0) + 4j], "grey")
            self.canvas.text(self.at(x, 0) + 15j, f"{x:g}", "grey")
        for y in ys:
            self.canvas.line([self.at(0, y), self.at(0, y) - 4], "grey")
            self.canvas.text(self.at(0, y) - 8, f"{y:g}", "grey", "end")

    def curve(self, function: Callable[[float], float], color: str, start: float = 0) -> None:
        xs = [start + (self.top.real - start) * i / 160 for i in range(161)]
        self.canvas.line([self.at(x, function(x)) for x in xs], color, 2.5)
