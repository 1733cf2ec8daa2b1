#!/usr/bin/python3 -B
"""Checks the links, the quoted functions and the conventions of the course. --update refreshes the quotations."""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

COURSE = Path(__file__).resolve().parents[2] / "course"
FENCE = re.compile(r"^```.*?^```$", re.M | re.S)
QUOTE = re.compile(r"(\[`(\w+)`\]\(([^)]+)\):\n\n```cpp\n)(.*?)(?=^```$)", re.M | re.S)
FIGURE = re.compile(r'\[!\[[^\]]+\]\(figures/([\w-]+)\.jpg\)\]\((lessons/\d+-\1\.toml) "[^"]+"\)')
EXERCISE = re.compile(r"^- \[([\w-]+)\]\((exercises/\d+-\1\.toml)\)", re.M)


def definition(name: str, source: Path) -> str:
    """A function at the top level of a file, from its first line to its closing brace."""
    start = rf"^(?:template .*\n)?\w[^\n(=]* {name}\([^;{{]*\{{"
    found = re.search(rf"{start}(?:[^\n]*\}}|\n(?:.*\n)*?\}})\n", source.read_text(), re.M)
    return found[0] if found else f"// {source.name} does not define {name}.\n"


def with_fresh_quotes(page: Path) -> str:
    return QUOTE.sub(lambda quote: quote[1] + definition(quote[2], page.parent / quote[3]), page.read_text())


def link_faults(page: Path) -> Iterator[str]:
    prose = re.sub(r"(?<!\[)`\[[^`]*`", "", FENCE.sub("", page.read_text()))
    for target in re.findall(r"\]\(([^) ]+)", prose):
        if not (page.parent / target.partition("#")[0]).exists():
            yield f"{target} does not exist"
    for name, target in re.findall(r"\[`(\w+)`\]\(([^)]+)\)", prose):
        if (page.parent / target).is_file() and not re.search(rf"\b{name}\(", (page.parent / target).read_text()):
            yield f"{target} has no function {name}"


def chapter_faults(page: Path) -> Iterator[str]:
    text = page.read_text()
    for quote in QUOTE.finditer(text):
        if quote[4] != definition(quote[2], page.parent / quote[3]) or quote[4].startswith("//"):
            yield f"{quote[2]} differs from its source: run {Path(__file__).name} --update"
    if not 0 < len(QUOTE.findall(text)) == text.count("```cpp"):
        yield "it needs a quoted function, and a link before each"

    figures = [FIGURE.fullmatch(paragraph) for paragraph in text.split("\n\n") if "](figures/" in paragraph]
    if not figures or not all(figures):
        yield "it needs a figure, each in a paragraph of its own that links the still to its lesson, with a hint"
    elif figures[0]:
        lesson = (COURSE / figures[0][2]).read_text()
        names_its_lights = re.search(r"--env none|--sun|-light", tomllib.loads(lesson)["settings"])
        if re.search(r"--env (?!none)", lesson) or not names_its_lights:
            yield "its first figure is lit by an environment, and so is slow to start"
    if "](diagrams/" not in text:
        yield "it needs a diagram"

    exercises = text.partition("\n## Exercises\n")[2].partition("\n## In the engine\n")
    if not exercises[1]:
        yield 'it must end with the sections "Exercises" and "In the engine"'
    if len(EXERCISE.findall(exercises[0])) != text.count("](exercises/"):
        yield 'an exercise must be a list item under "Exercises" that starts with its name'


def unused_files(chapters: list[Path]) -> Iterator[str]:
    text = "".join(page.read_text() for page in [*chapters, COURSE / "README.md"])
    for pattern in ("[0-9]*.md", "lessons/*.toml", "exercises/[0-9]*.toml", "figures/*", "diagrams/*"):
        for path in COURSE.glob(pattern):
            if f"]({path.relative_to(COURSE)}" not in text:
                yield f"{path}: no chapter links to it"


def main() -> int:
    chapters = sorted(COURSE.glob("[0-9]*.md"))
    if "--update" in sys.argv:
        for page in chapters:
            page.write_text(with_fresh_quotes(page))
    faults = [f"{page}: {fault}" for page in COURSE.rglob("*.md") for fault in link_faults(page)]
    faults += [f"{page}: {fault}" for page in chapters for fault in chapter_faults(page)]
    faults += unused_files(chapters)
    print(*faults, f"{len(faults)} faults in {len(chapters)} chapters", sep="\n")
    return 1 if faults or not chapters else 0


if __name__ == "__main__":
    sys.exit(main())
