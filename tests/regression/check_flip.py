#!/usr/bin/python3
"""One FLIP limit must pass a compressed model and stop a small blot: check_flip.py TESSERA MODEL"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT = "--flip=0.7"


def main() -> int:
    tessera, model = (Path(word).resolve() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:

        def run(*words: str | Path) -> str:
            result = subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
            if result.returncode != 0 and words[1] != "diff":
                sys.exit(f"{words} failed")
            return result.stdout

        def status_of(picture: str) -> str:
            found = json.loads(run(tessera, "diff", "golden.png", picture, LIMIT, "--json"))["pictures"][0]
            print(f"{picture}: {found['differing_pixels']} pixels differ, FLIP {found['flip']['max']:.3f} at most")
            return str(found["status"])

        run("gltfpack", "-cc", "-i", model, "-o", "packed.glb")
        run(tessera, "render", model, "--size=512x512", "-o", "golden.png")
        run(tessera, "render", "packed.glb", "--size=512x512", "--camera-from=golden.png", "-o", "packed.png")
        paste = "i = Image.open('golden.png'); i.paste('red', (250, 250, 258, 257)); i.save('blot.png')"
        run(sys.executable, "-c", f"from PIL import Image; {paste}")
        return 0 if [status_of("packed.png"), status_of("blot.png")] == ["tolerated", "different"] else 1


if __name__ == "__main__":
    sys.exit(main())
