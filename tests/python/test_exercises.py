import json
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def attempt(command):
    def write(exercise, body, folder="."):
        command("exercise", exercise, "--language", "python", "-o", folder)
        file = Path(folder, f"{exercise}.py")
        file.write_text(file.read_text().rpartition("    return ")[0] + f"    {body}\n")
        return file

    return write


def test_each_solution_passes(command):
    names = [line.split()[0] for line in command("exercise").splitlines()]
    for name in names:
        command("exercise", name, "--language=python", "--solution", "-o", "class")
    grades = json.loads(command("grade", "class", "--json"))
    assert sorted(grade["exercise"] for grade in grades if grade["passed"]) == sorted(names)
    assert not any("m[column]" in file.read_text() for file in Path("class").glob("*.py"))


def test_a_mistake_gets_the_grade_that_it_gets_in_cpp(command, attempt):
    attempt("lambert", "return max(N @ L, 0)")
    command("exercise", "lambert", "-o", "cpp")
    cpp = Path("cpp/lambert.cpp")
    cpp.write_text(cpp.read_text().replace("return 0;", "return max(dot(N, L), 0.0f);"))
    ours, theirs = (json.loads(command("grade", file, "--json", status=1)) for file in ("lambert.py", cpp))
    assert "pi is lost" in ours["diagnosis"] and ours["diagnosis"] == theirs["diagnosis"]
    for field in ("pixel", "inputs", "expected"):
        assert ours["first_difference"][field] == theirs["first_difference"][field]
    assert Image.open(ours["picture"]).size == Image.open(theirs["picture"]).size
    command("exercise", "lambert", "--language=python", status=2)


@pytest.mark.parametrize(
    ("exercise", "body", "words"),
    [
        ("model-matrix", "return np.zeros((4, 4))", "as the starter does"),
        ("lambert", "pass", "returned None, and must return a number"),
        ("lambert", "return N * L", "an array of shape (3,), and must return a number"),
        ("face-normal", "return [1, [2]]", "must return an array of shape (3,)"),
        ("lambert", "return N[3]", "raised IndexError in line"),
        ("lambert", "return (", "syntax error in line"),
        ("lambert", "return 0\nimport numpi", "raised ModuleNotFoundError in line"),
        ("lambert", "return 0\ndel lambert", "must define def lambert(N: Vector, L: Vector) -> float"),
        ("lambert", "return input()", "raised EOFError"),
        ("lambert", "import os; os._exit(0)", "ended the program"),
        ("lambert", "while True: pass", "a loop that never ends"),
    ],
)
def test_a_broken_answer_is_explained(command, attempt, exercise, body, words):
    assert words in json.loads(command("grade", attempt(exercise, body), "--json", status=1))["diagnosis"]


def test_a_failing_call_can_be_made_alone_under_the_debugger(command, attempt):
    attempt("srgb", "print('seen'); assert linear < 0.5; return 0")
    difference = json.loads(command("grade", "srgb.py", "--json", status=1))["first_difference"]
    assert difference["inputs"]["linear"] >= 0.5 and difference["yours"] is None
    Path("srgb.py").write_text("def encode_srgb(linear):\n    breakpoint()\n    return 0\n")
    assert "True" in command("grade", "srgb.py", "--call", difference["call"], input="p linear >= 0.5\ncontinue\n")


def test_a_file_from_windows_beside_a_module_that_python_has_too(command):
    command("exercise", "clipping", "--language=python", "--solution")
    Path("my answer.PY").write_text(Path("clipping.py").read_text(), encoding="utf-8-sig", newline="\r\n")
    Path("socket.py").write_text("raise SystemExit")
    assert "--language python" in command("grade", "my answer.PY")


def test_a_missing_python_is_an_error_and_not_a_grade(python, attempt, monkeypatch):
    monkeypatch.setenv("TESSERA_PYTHON", "no-such-python")
    assert "TESSERA_PYTHON" in python("-m", "tessera", "grade", attempt("srgb", "return 0"), status=2).stderr
