"""A pixel's story, as data, as text and as a notebook's output."""

from dataclasses import dataclass
from html import escape
from typing import TypeAlias

from . import _core
from ._errors import unknown

Value: TypeAlias = float | tuple[float, ...]


@dataclass(frozen=True)
class Candidate:
    """A triangle whose bounding box holds the pixel."""

    object: int
    triangle: int
    node: str
    mesh: str
    material: str
    fates: list[str]  #: One for each sample, such as "visible", "behind" or "outside edge 1".
    values: dict[str, Value]  #: Its vertices in each space, and its edge values and depth at each sample.


@dataclass(frozen=True)
class Stage:
    """A step of the pipeline. One that runs for each triangle, texture or light has that as its `subject`."""

    name: str
    subject: str
    values: dict[str, Value]


@dataclass(frozen=True, repr=False)
class Explanation:
    """How a pixel got its colour, recorded from the pipeline that draws it. `print` gives the command line's text."""

    pixel: tuple[int, int]
    rgba: tuple[int, int, int, int]
    candidates: list[Candidate]
    stages: list[Stage]
    _text: str

    def values(self, name: str) -> list[Value]:
        """Each value of this name, such as "n-dot-l", in the order of the stages."""
        found = [stage.values[name] for stage in self.stages if name in stage.values]
        if not found:
            raise unknown("value", name, (each for stage in self.stages for each in stage.values))
        return found

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<tessera.Explanation of pixel {self.pixel}, which is {self.rgba}>"

    def _repr_html_(self) -> str:
        red, green, blue, alpha = self.rgba
        swatch = (
            '<span style="display:inline-block;width:2em;height:2em;margin-right:.5em;vertical-align:middle;'
            f'border:1px solid grey;background:rgba({red},{green},{blue},{alpha / 255:.3f})"></span>'
        )
        parts = [f"<p>{swatch}Pixel <b>{self.pixel}</b> is <b>{self.rgba}</b>.</p>"]
        for each in self.candidates:
            fates = ", ".join(dict.fromkeys(each.fates))
            parts.append(_section(f"triangle {each.triangle}", f"of {each.node or each.mesh}: {fates}", each.values))
        parts += [_section(stage.name, stage.subject, stage.values) for stage in self.stages]
        return f"<div>{''.join(parts)}</div>"


def _section(title: str, subject: str, values: dict[str, Value]) -> str:
    def cell(text: str) -> str:
        return f'<td style="text-align:left;padding:0 1em">{escape(text)}</td>'

    def digits(value: Value) -> str:
        return ", ".join(f"{number:.6g}" for number in (value if isinstance(value, tuple) else (value,)))

    lines = "".join(f"<tr>{cell(name)}{cell(digits(value))}</tr>" for name, value in values.items())
    summary = f'<summary style="display:list-item"><b>{escape(title)}</b> {escape(subject)}</summary>'
    return f"<details>{summary}<table>{lines}</table></details>"


def _named(values: "_core.Values") -> dict[str, Value]:
    return {name: numbers[0] if len(numbers) == 1 else tuple(numbers) for name, numbers in values}


def explanation_of(pixel: tuple[int, int], story: "_core.Story") -> Explanation:
    rgba, text, candidates, stages = story
    return Explanation(
        pixel,
        rgba,
        [Candidate(*row[:6], _named(row[6])) for row in candidates],
        [Stage(name, subject, _named(values)) for name, subject, values in stages],
        text,
    )
