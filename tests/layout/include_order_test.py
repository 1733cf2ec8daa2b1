"""Runs include_order.py on small projects that each have one #include to judge."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = {
    "cmake/public_headers.cmake": """set(TESSERA_PUBLIC_HEADERS
  core/error.hpp
  renderer/renderer.hpp
  scene/scene.hpp
  shading/material.hpp
  shading/microfacet.hpp
)
list(APPEND TESSERA_PUBLIC_HEADERS
  core/lanes/wide.hpp
)""",
    "apps/common/help.hpp": "",
    "core/error.hpp": "",
    "core/lanes/wide.hpp": "",
    "rasterizer/mesh.hpp": "",
    "renderer/cost/experiments.hpp": "",
    "renderer/inspect/explain.hpp": "",
    "renderer/passes/blur.hpp": "",
    "renderer/prepare/framing.hpp": "",
    "renderer/renderer.hpp": "",
    "renderer/tile/frame.hpp": "",
    "renderer/tile/pipeline.hpp": "",
    "scene/gltf/json.hpp": "",
    "scene/scene.hpp": "#include <tessera/shading/material.hpp>",
    "shading/material.hpp": "",
    "shading/microfacet.hpp": "",
}

ALLOWED = [
    ("core", "<vector>"),
    ("shading", "<tessera/core/lanes/wide.hpp>"),
    ("scene", "<tessera/rasterizer/mesh.hpp>"),
    ("renderer/passes", "<tessera/renderer/prepare/framing.hpp>"),
    ("renderer/passes", "<tessera/renderer/tile/pipeline.hpp>"),
    ("renderer/prepare", "<tessera/renderer/tile/frame.hpp>"),
    ("textbook", "<tessera/scene/scene.hpp>"),
    ("textbook", "<tessera/shading/material.hpp>"),
    ("apps/cli", '"common/help.hpp"'),
    ("examples", "<tessera/renderer/renderer.hpp>"),
]

FORBIDDEN = [
    ("core", "<tessera/shading/material.hpp>"),
    ("core/io", '"../../scene/scene.hpp"'),
    ("rasterizer", "<tessera/shading/material.hpp>"),
    ("shading", "<tessera/rasterizer/mesh.hpp>"),
    ("shading", "<tessera/scene/scene.hpp>"),
    ("scene", "<tessera/renderer/renderer.hpp>"),
    ("renderer", '"common/help.hpp"'),
    ("renderer/tile", "<tessera/renderer/prepare/framing.hpp>"),
    ("renderer/prepare", "<tessera/renderer/passes/blur.hpp>"),
    ("renderer/prepare", "<tessera/renderer/tile/pipeline.hpp>"),
    ("renderer/passes", "<tessera/renderer/inspect/explain.hpp>"),
    ("renderer/passes", "<tessera/renderer/cost/experiments.hpp>"),
    ("textbook", "<tessera/renderer/renderer.hpp>"),
    ("textbook", "<tessera/scene/gltf/json.hpp>"),
    ("textbook", "<tessera/shading/microfacet.hpp>"),
    ("apps/cli", "<tessera/scene/gltf/json.hpp>"),
    ("examples", "<tessera/core/lanes/wide.hpp>"),
]


def check(folder: str, header: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, text in (PROJECT | {f"{folder}/new.cpp": f"// A new file.\n#include {header}\n"}).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        script = Path(__file__).with_name("include_order.py")
        return subprocess.run([sys.executable, script, root], capture_output=True, text=True)


class IncludeOrder(unittest.TestCase):
    def test_passes_what_is_allowed(self) -> None:
        for folder, header in ALLOWED:
            with self.subTest(folder=folder, header=header):
                result = check(folder, header)
                self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_names_the_line_of_each_fault(self) -> None:
        for folder, header in FORBIDDEN:
            with self.subTest(folder=folder, header=header):
                result = check(folder, header)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, rf"^{folder}/new.cpp:2: includes .*\n$")


if __name__ == "__main__":
    unittest.main()
