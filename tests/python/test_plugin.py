import pytest

SUITE = """
import os, pytest, tessera

def ring(**settings):
    return tessera.Renderer("builtin:torus").render(size=(24, 24), shadow_size=64, **settings)

def test_changing(golden):
    golden(ring(roughness=float(os.environ["ROUGHNESS"])))

class TestSteady:
    @pytest.mark.parametrize("name", ["a/b", "a_b"])
    def test_each(self, golden, name):
        golden(ring(metallic=float("/" in name)))
        golden(ring().rgb[::2])
        golden(ring(), "light.exr")
"""


@pytest.fixture
def run(pytester, monkeypatch):
    pytester.makepyfile(test_rings=SUITE)

    def run(*words, roughness=0.2):
        monkeypatch.setenv("ROUGHNESS", str(roughness))
        return pytester.runpytest_inprocess(*words)

    return run


def files_in(folder):
    return {str(path.relative_to(folder)): path.stat().st_mtime_ns for path in folder.rglob("*.*")}


def test_a_golden_is_written_only_when_told_to(run, pytester, monkeypatch):
    goldens = pytester.path / "goldens"
    run().assert_outcomes(failed=3)
    assert all(".actual." in name for name in files_in(goldens))

    result = run("--tessera-update")
    result.assert_outcomes(passed=3)
    written = files_in(goldens)
    assert len(written) == 6 and "test_rings/TestSteady.test_each[a%2Fb]-2.png" in written
    assert sorted(line for line in result.outlines if line.startswith("wrote")) == sorted(
        f"wrote {goldens / name}" for name in written
    )

    result = run(roughness=0.9)
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(
        ["*pixels differ*", "*roughness is 0.2 in golden, 0.9 in actual*", "*--tessera-update*"]
    )
    assert written.items() < files_in(goldens).items()

    monkeypatch.setenv("TESSERA_UPDATE_GOLDENS", "1")
    result = run(roughness=0.9)
    assert [line for line in result.outlines if "wrote" in line] == [f"rewrote {goldens}/test_rings/test_changing.png"]
    assert [name for name, time in files_in(goldens).items() if written.get(name) != time] == [
        "test_rings/test_changing.png"
    ]


def test_the_report_is_the_command_lines(run, pytester, command):
    run("--tessera-update")
    run("--tessera-html=out/report.html", "-k", "changing", roughness=0.5).assert_outcomes(failed=1)
    folder = pytester.path / "goldens/test_rings"
    (folder / "test_changing.png").rename(pytester.mkdir("golden") / "test_changing.png")
    (folder / "test_changing.actual.png").rename(pytester.mkdir("actual") / "test_changing.png")
    command("diff", "golden", "actual", "--html=expected.html", status=1, cwd=pytester.path)
    assert (pytester.path / "out/report.html").read_text() == (pytester.path / "expected.html").read_text()


def test_a_renderer_keeps_the_goldens_camera_and_says_what_changed(pytester, monkeypatch):
    pytester.makepyfile("""
        import os, numpy as np, tessera
        scene = tessera.Scene()
        scene.add_mesh(np.eye(3), name="sail", transform=np.diag([float(os.environ["SCALE"])] * 3 + [1]))
        renderer = tessera.Renderer(scene, shadows=False)
        def test_framed_afresh(golden): golden(renderer.render(size=(24, 24)))
        def test_pinned(golden): golden(renderer, size=(24, 24))
    """)

    def run(scale, *words):
        monkeypatch.setenv("SCALE", str(scale))
        return pytester.runpytest_inprocess(*words)

    run(1).assert_outcomes(failed=2)
    run(1, "--tessera-update").assert_outcomes(passed=2)
    result = run(2)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["E*changed*", 'E*the pixels show*"sail"*', "FAILED*test_pinned*"])
    run(2, "--tessera-update").assert_outcomes(passed=2)
    run(2).assert_outcomes(passed=2)


def test_one_level_in_one_pixel_fails_unless_it_is_tolerated(pytester):
    pytester.makepyfile("""
        import numpy as np
        grey = np.full((4, 4, 3), 100, np.uint8)
        speck = grey.copy()
        speck[1, 2, 0] += 1
        def test_first(golden): golden(grey, "grey")
        def test_level(golden): golden(speck, "grey", levels=1)
        def test_pixel(golden): golden(speck, "grey", pixels=1)
        def test_flip(golden): golden(speck, "grey", flip=0.1)
        def test_exact(golden): golden(speck, "grey")
    """)
    result = pytester.runpytest_inprocess("--tessera-update")
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines(["*same golden*", "FAILED*test_exact*"])
