"""The perceptron for three classes or more. Each class has its own w, and the highest z wins."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..data.dataset import Array
from ..errors import require
from ..log.classes import ranked
from ..log.scoring import snapped
from ..log.settings import Settings
from ..vocabulary import MAX_MAGNITUDE

AHEAD = 32  # samples guessed at once. Nothing changes until one of them is a mistake
APPLICABLE = ("eta", "epochs", "order", "seed", "init", "bias", "standardize", "lift")


def learn(
    epochs: Iterable[tuple[Array, Array]], w: Array, eta: float
) -> Iterator[tuple[int, int, Array]]:
    """`w` has a row for each class. Yield (visit, y − ŷ, the new weights) for every update."""
    visits, w = 0, w.copy()
    for X, y in epochs:
        updated, done = False, 0
        while done < len(y):
            guesses = ranked(w, X[done : done + AHEAD]).argmax(axis=0)
            (wrong,) = np.nonzero(guesses != y[done : done + AHEAD])
            if not len(wrong):
                done += AHEAD
                continue
            row, guess = done + wrong[0], guesses[wrong[0]]
            # The true class gains ηx, and the guessed one loses it.
            for label, sign in (y[row], 1), (guess, -1):
                w[label] = snapped(w[label] + sign * eta * X[row], abs(w[label]))
            updated, done = True, row + 1
            yield visits + int(done), int(y[row] - guess), w.flatten()
        if not updated:
            return  # a whole epoch without an update: converged
        visits += len(y)


def initial_weights(settings: Settings, classes: int, features: int) -> Array:
    """A row for each class. This also refuses the settings that need two classes."""
    usual = Settings()
    for name, value in vars(settings).items():
        option = "on_mistake` or `on_correct" if name == "rules" else name
        require(
            name in APPLICABLE or value == getattr(usual, name),
            f"`{option}` needs two classes, and there are {classes}; pick two with `classes`",
        )
    w = np.zeros((classes, features + settings.bias))
    if settings.init == "random":
        w[:, :features] = np.random.default_rng(settings.seed).normal(0, 0.01, (classes, features))
    elif settings.init != "zero":
        given = np.array(settings.init, float)
        require(
            given.size in (classes * features, w.size),
            f"`init` needs {features} weights for each of {classes} classes; got {given.size}",
        )
        require(abs(given).max() <= MAX_MAGNITUDE, "`init` must be finite and at most 1e100")
        w[:, : given.size // classes] = given.reshape(classes, -1)
    return w
