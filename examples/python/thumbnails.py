"""A catalogue picture of each model in a folder and below it: thumbnails.py MODELS FOLDER"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tessera

FORMATS = {".glb", ".gltf", ".obj", ".ply", ".stl"}


def make_thumbnail(model: Path, thumbnail: Path) -> None:
    # Loading is most of the work, so a process for each core beats a team of threads for each model.
    picture = tessera.Renderer(model, threads=1).render(preset="product", size=(256, 256))
    thumbnail.parent.mkdir(parents=True, exist_ok=True)
    picture.save(thumbnail)


def main(models: Path, output: Path) -> int:
    found = sorted(path for path in models.rglob("[!.]*") if path.suffix.lower() in FORMATS and path.is_file())
    failures = 0
    with ProcessPoolExecutor() as pool:
        jobs = {path: pool.submit(make_thumbnail, path, output / f"{path.relative_to(models)}.png") for path in found}
        for path, job in jobs.items():
            try:
                job.result()
            except tessera.Error as error:
                failures += 1
                print(f"{path}: {error}", file=sys.stderr)
    print(f"{len(found) - failures} of {len(found)} thumbnails are in {output}")
    return 1 if failures or not found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])) if len(sys.argv) == 3 else __doc__)
