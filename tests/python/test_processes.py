import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import tessera

SMALL = {"size": (160, 130), "shadow_size": 64, "threads": 3}
#: It would take many minutes.
ENDLESS = {"size": (1500, 1500), "supersample": 1024, "isa": "scalar", "shadow_size": 64}
inherited = tessera.Renderer("builtin:torus", **SMALL)


def draw(turn):
    return inherited.render(orbit=turn, geometry=True)


class Stop(Exception):
    pass


def test_threads_may_share_a_renderer_or_have_their_own():
    expected = [draw(turn).hash for turn in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert [picture.hash for picture in pool.map(draw, range(12))] == expected
        own = pool.map(lambda turn: tessera.Renderer("builtin:torus").render(**SMALL, orbit=turn).hash, range(12))
        assert list(own) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_draw_the_same_and_send_back_pictures_and_errors(method):
    expected = [draw(turn).hash for turn in range(4)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [picture.hash for picture in pool.map(draw, range(4))] == expected
        with pytest.raises(tessera.SettingError, match="orbit"):
            pool.apply(draw, ["left"])


def test_python_runs_while_a_thread_draws_and_a_fork_then_says_what_to_do():
    renderer, started, done = tessera.Renderer("builtin:torus"), threading.Event(), threading.Event()

    def progress(share):
        started.set()
        if done.is_set():
            raise Stop

    def in_child():
        with pytest.raises(tessera.Error, match="make a new Renderer"):
            renderer.render(**SMALL)
        assert tessera.Renderer("builtin:torus").render(**SMALL).hash == expected

    expected = inherited.render().hash
    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(renderer.render, **ENDLESS, progress=progress)
        started.wait()
        child = multiprocessing.get_context("fork").Process(target=in_child)
        child.start()
        child.join()
        done.set()
        assert isinstance(drawing.exception(), Stop) and child.exitcode == 0
    assert renderer.render(**SMALL).hash == expected


def test_a_progress_function_cannot_use_its_renderer():
    renderer = tessera.Renderer("builtin:torus")
    with pytest.raises(tessera.Error, match="progress function"):
        renderer.render(**ENDLESS, progress=lambda share: renderer.render())


def test_ctrl_c_stops_a_render():
    # `print` runs no Python code, so only the renderer can notice the signal.
    script = f"""
import functools, signal, tessera
signal.signal(signal.SIGINT, signal.default_int_handler)
renderer = tessera.Renderer("builtin:torus")
try:
    renderer.render(**{ENDLESS}, progress=functools.partial(print, flush=True))
except KeyboardInterrupt:
    print(renderer.render(**{SMALL}).hash)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().split()[-1] == inherited.render().hash


def test_python_may_exit_while_a_daemon_thread_draws(python):
    script = f"""
import sys, threading, time, tessera
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)
sys.modules["lingering"] = Lingering()
started = threading.Event()
keywords = {ENDLESS} | {{"progress": lambda share: started.set()}}
threading.Thread(target=tessera.Renderer("builtin:torus").render, kwargs=keywords, daemon=True).start()
started.wait()
"""
    assert python("-c", script).stderr == ""


def test_ten_thousand_renders_do_not_grow_the_process(renderer_of, square):
    def resident_bytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    renderer, placement = renderer_of(**square, name="card"), np.eye(4)
    sizes = []
    for frame in range(11001):
        if frame % 1000 == 0:
            sizes.append(resident_bytes())
        placement[2, 3] = frame / 11000
        renderer.set_transform("card", placement)
        if frame % 10 == 0:
            renderer.set_material("card", base_color_map=np.full((8, 8), frame % 256))
        picture = renderer.render(size=(16, 16), orbit=frame / 1000, shadow_size=16, geometry=True, threads=1)
        assert picture.geometry.depth[8, 8] > 0
    # A heap may grow by a step now and then. A leak shows in every thousand, with at least 16 bytes a render.
    growth = np.diff(sizes[1:])
    assert np.median(growth) < 8 * 1024
    assert growth.sum() < 2 * 1024 * 1024
