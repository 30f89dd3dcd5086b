"""Draw small whole-number problems until one takes the wanted number of updates."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain, islice, product

import numpy as np

from ...data.dataset import Array, Dataset
from ...errors import InputError, require, require_whole
from ...learners.sources import train_on
from ...learners.training import initial_weights
from ...log.run import TrainingLog
from ...log.scoring import ON_THE_LINE
from ...log.settings import Settings

REACH = 4  # each coordinate is from −4 to 4
FEWEST_POINTS, MOST_POINTS = 4, 12
MOST_VISITS = 40  # the last, clean epoch included
MOST_DECIMALS, LARGEST = 3, 100  # of η and of the start
BATCH = 500  # problems that are tried at once
# A request stands if so many batches hold so many good problems. Each name may then search a
# hundred times as long as it needs on average.
TRIAL_BATCHES, TRIAL_FINDS, MOST_BATCHES = 40, 10, 400
PLACES = np.array(list(product(range(-REACH, REACH + 1), repeat=2)))

Drawn = tuple[Array, Array, Array]  # X, y and the start


@dataclass(frozen=True)
class Request:
    points: int
    updates: tuple[int, int]
    settings: Settings
    ties: bool  # whether z may be 0

    def __post_init__(self) -> None:
        require_whole("`points`", self.points, FEWEST_POINTS, MOST_POINTS)
        fewest, most = self.updates
        require(1 <= fewest <= most, f"`updates` {fewest}:{most} must run forwards from 1")
        require(
            self.decimals <= MOST_DECIMALS and max(map(abs, self.numbers)) <= LARGEST,
            f"for sums by hand, `eta` and `init` may have {MOST_DECIMALS} decimals"
            f" and reach {LARGEST}",
        )
        require(
            self.ties or self.start is None or any(self.start),
            "from a start of zero the first z is 0, so say what that counts as with `tie`",
        )
        # Tried with no name, so that whether it stands does not depend on who is on the list.
        finds = islice(self.finds(np.random.RandomState(0), TRIAL_BATCHES), TRIAL_FINDS)
        if len(list(finds)) < TRIAL_FINDS:
            raise self.impossible()

    @cached_property
    def start(self) -> list[float] | None:
        """w and b, or None if each copy draws its own."""
        if self.settings.init == "random":
            return None
        return [*initial_weights(np.zeros(2), self.settings), 0.0][:3]

    @property
    def numbers(self) -> list[float]:
        return [self.settings.eta, *(self.start or ())]

    @cached_property
    def decimals(self) -> int:
        """Enough to write every z and every weight exactly."""
        counts = range(MOST_DECIMALS + 1)
        return next((d for d in counts if all(round(n, d) == n for n in self.numbers)), len(counts))

    def impossible(self) -> InputError:
        return InputError(
            f"hardly any {self.points} points converge in {self.updates[0]} to {self.updates[1]}"
            f" updates within the {MOST_VISITS} visits that a sheet holds;"
            " change `updates`, `points`, `init` or `eta`"
        )

    def exercise(self, key: str, name: str) -> TrainingLog:
        """One copy's run, which depends on nothing but its key and this request."""
        digest = sha256(f"{self.settings.seed}\n{key}".encode()).digest()
        # NumPy never changes RandomState's stream, so a sheet can be made again years later.
        rng = np.random.RandomState(np.frombuffer(digest, "<u4"))
        for X, y, start in self.finds(rng, MOST_BATCHES):
            init = (start / 10**self.decimals).tolist()[: 2 + self.settings.bias]
            return train_on(Dataset(name, X, y), self.settings.changed(init=init))
        raise self.impossible()

    def finds(self, rng: np.random.RandomState, batches: int) -> Iterator[Drawn]:
        return chain.from_iterable(self.batch(rng) for _ in range(batches))

    def batch(self, rng: np.random.RandomState) -> Iterator[Drawn]:
        """The good ones among many problems. Weights count in units of the last decimal."""
        bias, unit = self.settings.bias, 10**self.decimals
        eta = round(self.settings.eta * unit)
        X = PLACES[rng.random_sample((BATCH, len(PLACES))).argsort(axis=1)[:, : self.points]]
        inputs = np.dstack([X, np.full(X.shape[:2], int(bias))])
        truth = rng.randint(-5, 6, (BATCH, 1, 3), np.int64)
        sides = (inputs * truth).sum(axis=2)
        y = (sides > 0).astype(int)
        start = eta * rng.randint(-3, 4, (BATCH, 3), np.int64) * (1, 1, 0)
        if self.start is not None:
            start[:] = np.rint(np.multiply(self.start, unit))
        balanced = abs(2 * y.sum(axis=1) - self.points) <= self.points // 3
        X, inputs, y, start = (part[balanced] for part in (X, inputs, y, start))
        good = self.as_wanted(inputs, y, start, eta)
        return zip(X[good], y[good], start[good], strict=True)

    def as_wanted(self, inputs: Array, y: Array, start: Array, eta: int) -> Array:
        """Run the perceptron on all the problems at once, for as many epochs as a sheet holds."""
        w, updates, tied = start.copy(), np.zeros(len(y), int), np.full(len(y), False)
        on_the_line = np.take(ON_THE_LINE[self.settings.tie], y)
        for _ in range(MOST_VISITS // self.points):
            earlier = updates.copy()
            for i in range(self.points):
                z = (w * inputs[:, i]).sum(axis=1)
                error = y[:, i] - np.where(z == 0, on_the_line[:, i], z > 0)
                w += eta * error[:, None] * inputs[:, i]
                updates += error != 0
                tied |= z == 0
        converged = updates == earlier
        wanted = (self.updates[0] <= updates) & (updates <= self.updates[1])
        return np.asarray(converged & wanted & (self.ties | ~tied))
