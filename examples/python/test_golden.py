"""A golden test. Run it with pytest, and after a change that you meant, with pytest --tessera-update."""

import tessera
from tessera.pytest_plugin import Golden


def test_gold_ring(golden: Golden) -> None:
    golden(tessera.Renderer("builtin:torus").render(size=(96, 96), metal="gold"))
