"""Views of a model from OpenCV poses, with depth and masks: data_set.py MODEL FOLDER [VIEWS]"""

import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import tessera

SIZE = (640, 480)
K = np.array([[525, 0, 319.5], [0, 525, 239.5], [0, 0, 1]])


def looking_at(target: NDArray[np.float64], eye: NDArray[np.float64]) -> NDArray[np.float64]:
    """A pose in OpenCV's conventions. Its columns are the camera's right, down and forward, and its place."""
    forward = (target - eye) / np.linalg.norm(target - eye)
    right = np.array([-forward[2], 0, forward[0]]) / np.hypot(forward[0], forward[2])
    return np.vstack([np.column_stack([right, np.cross(forward, right), forward, eye]), [0, 0, 0, 1]])


def main(model: str, output: str, views: str = "100") -> None:
    renderer = tessera.Renderer(model)

    # A first look tells where the model is, and how large.
    seen = renderer.geometry("positions", "objects", size=(128, 128), camera="auto")
    points = seen.positions[seen.mask()].astype(np.float64)
    centre, distance = (points.min(0) + points.max(0)) / 2, 1.6 * np.linalg.norm(np.ptp(points, axis=0))
    turns = np.linspace(0, 2 * np.pi, int(views), endpoint=False)
    poses = [looking_at(centre, centre + distance * np.array([np.sin(turn), 0.4, np.cos(turn)])) for turn in turns]

    folder = Path(output)
    folder.mkdir(parents=True, exist_ok=True)
    cameras = [tessera.Camera.from_opencv(K, SIZE, world_from_camera=pose) for pose in poses]
    for number, picture in enumerate(renderer.render_views(cameras, geometry=True, axes="opencv", linear=False)):
        buffers = picture.geometry
        picture.save(folder / f"{number:04}.png")
        np.savez(folder / f"{number:04}.npz", depth=buffers.depth, normals=buffers.normals, objects=buffers.objects)

    objects = [names._asdict() for names in seen.names]
    labels = {"size": SIZE, "K": K.tolist(), "world_from_camera": np.array(poses).tolist(), "objects": objects}
    (folder / "labels.json").write_text(json.dumps(labels, indent=1))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
