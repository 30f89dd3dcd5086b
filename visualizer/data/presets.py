"""Built-in data sets, each made for one lesson."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from math import hypot
from typing import Any

import numpy as np
from numpy.random import Generator

from ..errors import require, require_whole
from ..vocabulary import MAX_ROWS
from .dataset import SIGNED_CODES, Dataset
from .gaussians import POINTS, Problem, exercises, pose

ARENA = 3.0  # the radius of the disc that the online lesson's random points fall in
TRUTH = (1.0, 0.5)
SIGNED_CLASSES = ("y = −1", "y = +1")

# Settings that belong to the lesson. Options still override them.
LESSON_SETTINGS: dict[str, dict[str, Any]] = {
    "tiny": {"eta": 1.0, "init": (-3, 3)},
    "digits": {"eta": 1.0, "init": "zero"},
    "halfplane": {"eta": 1.0, "init": "zero", "epochs": 1, "bias": False, "tie": "mistake"},
}


def gate(name: str, outputs: list[int], rng: Generator) -> Dataset:
    return Dataset(f"{name} gate", np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array(outputs))


def tiny(rng: Generator) -> Dataset:
    points = [[-2, 3], [0, 0], [2, 4], [1, 4], [3, 3], [3, -1], [4, 1], [-1, 3]]
    return Dataset("Eight points", np.array(points), np.array([0, 0, 1, 1, 1, 0, 1, 0]))


def gap(rng: Generator, points: int = 100, margin: float = 0.5) -> Dataset:
    """Two slabs whose nearest points are exactly `margin` from the line between them."""
    require(0 < margin <= 100, f"`margin` must be above 0 and at most 100; got {margin}")
    y = np.tile([0, 1], points)
    along, depth = rng.uniform(-3, 3, len(y)), rng.uniform(0, 2.5, len(y))
    along[-2:] = depth[-2:] = 0  # one pair faces each other across the gap
    across = (2 * y - 1) * (margin + depth)
    X = np.outer(across, (0.6, 0.8)) + np.outer(along, (0.8, -0.6)) + 1
    return Dataset(f"A margin of {margin:g}", X, y)


def moons(rng: Generator, points: int = 100) -> Dataset:
    y = np.tile([0, 1], points)
    turn = rng.uniform(0, np.pi, len(y))
    arc = np.column_stack([np.cos(turn), np.sin(turn)])
    X = np.where(y[:, None], (1, 0.5) - arc, arc) + rng.normal(0, 0.1, arc.shape)
    return Dataset("Two moons", X, y)


def circles(rng: Generator, points: int = 100) -> Dataset:
    y = np.tile([0, 1], points)
    turn, radius = rng.uniform(0, 2 * np.pi, len(y)), rng.uniform(0.8, 1.1, len(y)) - 0.55 * y
    return Dataset(
        "Two circles", radius[:, None] * np.column_stack([np.cos(turn), np.sin(turn)]), y
    )


def halfplane(
    rng: Generator,
    points: int = 100,
    truth: tuple[float, ...] = TRUTH,
    margin: float = 0.0,
    noise: float = 0.0,
) -> Dataset:
    """Points spread evenly over the disc, less a strip along the true line."""
    require(0 <= margin <= 2.5, f"`margin` must be from 0 to 2.5; got {margin}")
    require(0 <= noise <= 1, f"`noise` is a probability, from 0 to 1; got {noise}")
    require(
        len(truth) == 2 and 0 < hypot(*truth) < np.inf,
        "`truth` must be two finite numbers, not both zero",
    )
    normal = np.array(truth) / hypot(*truth)
    X = np.empty((0, 2))
    while len(X) < points:
        drawn = rng.uniform(-ARENA, ARENA, (4096, 2))
        X = np.vstack([X, drawn[(np.hypot(*drawn.T) <= ARENA) & (abs(drawn @ normal) > margin)]])
    y = (X[:points] @ normal > 0) ^ (rng.random(points) < noise)
    return Dataset(
        "Online learning",
        X[:points],
        y,
        classes=SIGNED_CLASSES,
        arriving=True,
        truth=truth,
        codes=SIGNED_CODES,
    )


MAKERS: dict[str, Callable[..., Dataset]] = {
    "and": partial(gate, "AND", [0, 0, 0, 1]),
    "or": partial(gate, "OR", [0, 1, 1, 1]),
    "xor": partial(gate, "XOR", [0, 1, 1, 0]),
    "tiny": tiny,
    "margin": gap,
    "moons": moons,
    "circles": circles,
    "halfplane": halfplane,
}


def preset(name: str, seed: int, shuffle: bool, **shape: Any) -> Problem:
    """`shape` holds whichever of points, margin, truth and noise were asked for."""
    for option in shape:
        takes = signature(MAKERS.get(name, exercises)).parameters
        require(option in takes, f"`{option}` does not apply to the preset {name}")
    most = MAX_ROWS if name == "halfplane" else MAX_ROWS // 2
    require_whole("`points`", shape.get("points", 1), 1, most)
    if name not in MAKERS:
        return exercises(seed, shape.get("points", POINTS), shuffle)[name == "overlapping"]
    rng = np.random.default_rng(seed)
    return pose(MAKERS[name](rng, **shape), shuffle, rng)
