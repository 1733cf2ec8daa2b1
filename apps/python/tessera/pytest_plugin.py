"""The pytest fixture `golden`, which compares a picture with a stored one. Installing Tessera registers it."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import numpy as np
import pytest

from tessera_command import PROGRAM

from . import _core
from ._arrays import Array, PathLike, path_bytes
from ._errors import DataError, FileError, SettingError
from ._picture import Picture, from_arrays
from ._renderer import Renderer
from ._settings import SettingValue

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

__all__ = ["Golden"]

# Outcomes travel in a test's report, under this name, so that they reach the main process under pytest-xdist too.
_PROPERTY = "tessera-golden"
_FORMATS = (".png", ".exr", ".pfm")
_accepted = pytest.StashKey[set[Path]]()


def _actual_path(golden: Path) -> Path:
    return golden.with_suffix(".actual" + golden.suffix)


def _as_picture(picture: Picture | Array) -> Picture:
    if isinstance(picture, Picture):
        return picture
    array = np.asarray(picture)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4) or array.size == 0:
        raise DataError(f"expected a Picture, or uint8 of shape (H, W, 3 or 4), not {array.dtype} of {array.shape}")
    return from_arrays(np.pad(array, ((0, 0), (0, 0), (0, 4 - array.shape[2])), constant_values=255), None)


def _new_golden(subject: Renderer | Picture, settings: Mapping[str, SettingValue]) -> Picture:
    return subject._draw_golden(settings) if isinstance(subject, Renderer) else subject


def _judge(
    subject: Renderer | Picture, settings: Mapping[str, SettingValue], golden: Path, tolerance: _core.Tolerance
) -> tuple[Picture, "_core.Verdict"]:
    try:
        if isinstance(subject, Renderer):
            return subject._check_golden(settings, path_bytes(golden), tolerance)
        return subject, subject._native.compare(path_bytes(golden), tolerance)
    except (FileError, DataError) as error:
        # The golden is missing or damaged. A fault in the scene is raised again by drawing it.
        return _new_golden(subject, settings), (False, 0, f"{error}\n")


class Golden:
    """What the fixture `golden` gives."""

    def __init__(self, _request: pytest.FixtureRequest) -> None:
        self._test = _request.node
        self._updates = _request.config.getoption("tessera_update") or os.environ.get("TESSERA_UPDATE_GOLDENS") == "1"
        self._accepted = _request.config.stash.setdefault(_accepted, set[Path]())
        self._unnamed = 0

    def _path(self, name: PathLike | None) -> Path:
        folder: Path = self._test.path.parent / "goldens"
        if name is not None:
            return folder / (name if Path(name).suffix.lower() in _FORMATS else f"{name}.png")
        self._unnamed += 1
        classes = [node.name for node in self._test.listchain() if isinstance(node, pytest.Class)]
        stem = quote(".".join([*classes, self._test.name]), safe="[]=,+ ")
        count = f"-{self._unnamed}" if self._unnamed > 1 else ""
        return folder / str(self._test.path.stem) / f"{stem}{count}.png"

    def __call__(
        self,
        subject: Renderer | Picture | Array,
        name: PathLike | None = None,
        *,
        levels: float = 0,
        linear: float = 0,
        flip: float | None = None,
        pixels: int = 0,
        **settings: SettingValue,
    ) -> None:
        """Fails the test unless a picture has exactly the pixels of its golden.

        A renderer draws it with these settings and with the golden's camera, so that a change of size or place shows,
        and a failure names the nodes and materials that changed.

        The golden is goldens/FILE/TEST.png beside the test's file, or goldens/NAME. A name that ends in .exr or .pfm
        holds the linear light. A channel may be off by `levels` of 255, or by `linear`; a pixel may have the FLIP error
        `flip`; and so many `pixels` may be off by more.
        """
        __tracebackhide__ = True
        path, tolerance = self._path(name), _core.Tolerance(levels, linear, pixels, flip)
        if not isinstance(subject, Renderer):
            subject = _as_picture(subject)
            if settings:
                raise TypeError(f"{', '.join(settings)}: settings go with a Renderer, and this picture is drawn")
            if path.suffix.lower() != ".png" and subject._native.linear() is None:
                raise SettingError(f"{path.name} holds linear light, and this picture has none")
        actual, (matches, differing, reason) = _judge(subject, settings, path, tolerance)

        outcome = "tolerated" if differing else "same"
        if not matches:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Rewriting a golden that an earlier test relies on would pass now, and fail on the next run.
            if not self._updates or path in self._accepted:
                actual.save(_actual_path(path))
                self._test.user_properties.append((_PROPERTY, f"failed {path}"))
                advice = (
                    "Another picture in this run has the same golden; give each its own name."
                    if path in self._accepted
                    else "If that is right, run again with --tessera-update."
                )
                pytest.fail(f"{path}: {reason}The actual picture is {_actual_path(path)}.\n{advice}")
            outcome = "rewrote" if path.exists() else "wrote"
            _new_golden(subject, settings).save(path)
        _actual_path(path).unlink(missing_ok=True)
        self._accepted.add(path)
        self._test.user_properties.append((_PROPERTY, f"{outcome} {path}"))


@pytest.fixture
def golden(request: pytest.FixtureRequest) -> Golden:
    """`golden(picture)` or `golden(renderer, **settings)` fails unless the pixels are exactly the stored ones."""
    return Golden(request)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tessera", "golden pictures")
    group.addoption("--tessera-update", action="store_true", help="Write each golden that is missing or differs.")
    group.addoption("--tessera-html", metavar="FILE", help="Write the report of `tessera diff` to this .html file.")


def _write_report(report: Path, outcomes: dict[Path, str], tell: Callable[[str], object]) -> None:
    """Lays the pictures out as two folders for `tessera diff`, which knows nothing of each test's tolerance."""
    shown = {path: outcome for path, outcome in outcomes.items() if outcome != "tolerated"}
    if not shown:
        tell(f"no picture was compared exactly, so {report} is not written")
        return
    top = os.path.commonpath([path.parent for path in shown])
    with tempfile.TemporaryDirectory() as scratch:
        for path, outcome in shown.items():
            for side, source in (("golden", path), ("actual", _actual_path(path) if outcome == "failed" else path)):
                copy = Path(scratch, side, path.relative_to(top))
                copy.parent.mkdir(parents=True, exist_ok=True)
                if source.is_file():
                    shutil.copyfile(source, copy)
        report.parent.mkdir(parents=True, exist_ok=True)
        command = [PROGRAM, "diff", "golden", "actual", f"--html={report}"]
        result = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace", check=False)
    tell(result.stderr.strip() if result.returncode > 1 else f"the report is {report}")


def pytest_terminal_summary(terminalreporter: "TerminalReporter", config: pytest.Config) -> None:
    reports: list[Any] = [report for group in terminalreporter.stats.values() for report in group]
    outcomes: dict[Path, str] = {}
    for key, text in (pair for report in reports for pair in getattr(report, "user_properties", ())):
        if key == _PROPERTY:
            outcome, path = text.split(" ", 1)
            if outcomes.get(Path(path), "same") in ("same", "tolerated") or outcome == "failed":
                outcomes[Path(path)] = outcome
    written = sorted(f"{outcome} {path}" for path, outcome in outcomes.items() if outcome in ("wrote", "rewrote"))
    report = config.getoption("tessera_html")
    if written or report:
        terminalreporter.section("golden pictures")
    for line in written:
        terminalreporter.write_line(line)
    if report:
        _write_report(config.invocation_params.dir / report, outcomes, terminalreporter.write_line)
