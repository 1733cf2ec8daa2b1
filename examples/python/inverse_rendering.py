"""Recovers a ball's colour, roughness and metalness from its picture: inverse_rendering.py [R G B ROUGHNESS METALLIC]

A render has no noise, and its linear light is not rounded to bytes. So the difference between two renders is a clean
derivative, and Levenberg and Marquardt's method for least squares needs only a few steps.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import tessera

Numbers = NDArray[np.float64]
LEAST = np.array([0, 0, 0, 0.05, 0])
NUDGE = 1e-3

renderer = tessera.Renderer("builtin:sphere", size=(64, 64), samples=1, background=0)


def picture_of(material: Numbers) -> Numbers:
    picture = renderer.render(base_color=material[:3], roughness=material[3], metallic=material[4])
    # The root keeps the highlight from outweighing the rest of the ball.
    return np.sqrt(picture.linear[..., :3].ravel().astype(np.float64))


def recover(photograph: Numbers) -> Numbers:
    guess: Numbers = np.full(5, 0.5)
    damping = 0.1
    for step in range(40):
        picture = picture_of(guess)
        error = photograph - picture
        print(f"step {step:2}: {guess.round(4)}, off by {np.sqrt(np.mean(error**2)):.1e}")
        nudges: Numbers = np.where(guess > 0.5, -NUDGE, NUDGE)
        slopes = np.array([picture_of(guess + nudge) - picture for nudge in np.diag(nudges)]) / nudges[:, np.newaxis]
        # A number at the end of its range stays there for as long as the error pushes it outwards.
        pull = slopes @ error
        slopes[((guess <= LEAST) & (pull < 0)) | ((guess >= 1) & (pull > 0))] = 0
        while True:
            change = np.linalg.solve(slopes @ slopes.T + damping * np.eye(5), slopes @ error)
            trial = np.clip(guess + change, LEAST, 1)
            if np.abs(trial - guess).max() < 1e-5:
                return guess
            if np.sum((photograph - picture_of(trial)) ** 2) < np.sum(error**2):
                guess, damping = trial, damping / 4
                break
            damping *= 8
    return guess


if __name__ == "__main__":
    if len(sys.argv) not in (1, 6):
        sys.exit(__doc__)
    secret = np.array([float(word) for word in sys.argv[1:]] or [0.8, 0.3, 0.1, 0.35, 0.7])
    print("found:", *recover(picture_of(secret)).round(4))
    print("truth:", *secret)
