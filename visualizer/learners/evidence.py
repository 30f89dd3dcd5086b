"""A history beside its samples, and what it allows, given how roughly its numbers were kept."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..data.history import LAYOUTS, bias_last
from ..log.rounding import SINGLE, places, rounding_of, tidiest
from ..log.scoring import ROUNDING, lengths
from .loops import Loop, Visit


class Rate(NamedTuple):
    """The size of a step as a multiple of x, and how far from that it may really be."""

    value: float
    slack: float = 0.0

    @classmethod
    def between(cls, least: float, most: float) -> "Rate":
        value = float(f"{tidiest(np.array(least), np.array(most)):.12g}")
        return cls(value, max(most - value, value - least))


@dataclass(frozen=True, eq=False)
class Evidence:
    """Step k leads from entry k − 1 to entry k. Methods take many steps and rows at once."""

    written: Array  # the history as it was given
    inputs: Array
    y: Array
    bias: bool
    rounded: bool = True  # whether its last digits may have been rounded
    coarse: bool = False  # whether they were, and so far that steps are hard to tell apart
    layout: str = "last"

    def layouts(self) -> list["Evidence"]:
        return [self, *(replace(self, layout=name) for name in LAYOUTS[1:] if self.bias)]

    @cached_property
    def table(self) -> Array:
        return bias_last(self.written, self.layout)

    @property
    def steps(self) -> int:
        return len(self.written) - 1

    @property
    def features(self) -> int:
        return int(self.inputs.shape[1]) - self.bias

    @cached_property
    def changed(self) -> Array:
        """Whether each entry differs from the one before."""
        return np.append(False, (self.written[1:] != self.written[:-1]).any(axis=1))

    @cached_property
    def changes(self) -> Array:
        return np.flatnonzero(self.changed)

    @cached_property
    def signs(self) -> Array:
        return 2.0 * self.y - 1

    @cached_property
    def signed(self) -> Array:
        """The direction in which a mistake on each sample moves the weights."""
        return np.asarray(self.inputs * self.signs[:, None])

    @cached_property
    def signed_lists(self) -> list[list[float]]:
        return list(self.signed.tolist())

    @cached_property
    def on_a_grid(self) -> bool:
        """Then ties are common, and different samples may add up to the same."""
        return places(self.inputs) < 3

    @cached_property
    def noise(self) -> Array:
        """How far each number of the history may be from the one that the loop held."""
        states = self.table[np.append(0, self.changes)]
        noise = SINGLE * abs(states) + (rounding_of(states) if self.rounded else 0)
        return np.asarray(noise[self.changed.cumsum()])

    @cached_property
    def input_noise(self) -> Array:
        """The same for the samples, which may have been saved with the same few decimals."""
        noise = SINGLE * abs(self.inputs)
        features = self.inputs[:, : self.features]
        if places(features) >= 4:
            noise[:, : features.shape[1]] += rounding_of(features)
        return noise

    @cached_property
    def largest_noise(self) -> Array:
        return np.asarray(self.input_noise.max(axis=0))

    def change(self, steps: Array) -> Array:
        return np.asarray(self.table[steps] - self.table[steps - 1])

    def tolerance(self, steps: Array) -> Array:
        return np.asarray(self.noise[steps] + self.noise[steps - 1])

    def margins(self, entries: Array, rows: Array) -> tuple[Array, Array]:
        """Each sample's z, positive if it is right, and how far off that may be."""
        w, x = self.table[entries], self.signed[rows]
        doubt = np.vecdot(self.noise[entries], abs(x)) + np.vecdot(abs(w), self.input_noise[rows])
        return np.vecdot(w, x), doubt

    def wrong(self, entry: int) -> Array:
        """The rows that are wrong beyond doubt under these weights."""
        margin, doubt = self.margins(np.array(entry), np.arange(len(self.y)))
        return np.flatnonzero(margin < -doubt)

    @cached_property
    def by_first_input(self) -> tuple[Array, Array]:
        """The rows in the order of their first input's size, and those sizes."""
        order = abs(self.inputs[:, 0]).argsort()
        return order, abs(self.inputs[order, 0])

    def makers(self, loop: Loop, rate: Rate, step: int, judge: int) -> Array:
        """The rows on which the loop may take this step, in order."""
        rows = self.of_a_fitting_size(loop, rate, step)
        return np.asarray(
            rows[self.allows(loop, rate, np.full_like(rows, step), rows, np.full_like(rows, judge))]
        )

    def of_a_fitting_size(self, loop: Loop, rate: Rate, step: int) -> Array:
        """Where the first weight moves, it does so by a whole step or half of one."""
        order, sizes = self.by_first_input
        change = abs(self.change(np.array(step))[0])
        blur = self.tolerance(np.array(step))[0] + rate.value * self.largest_noise[0]
        blur += rate.slack * (sizes[-1] + self.inputs.shape[1]) + ROUNDING * change
        if loop.cause == "normalised" or change <= blur or not rate.value:
            return np.arange(len(order))
        ends = np.outer([1, 2], [change - blur, change + blur]) / rate.value
        parts = [order[sizes.searchsorted(a) : sizes.searchsorted(b, "right")] for a, b in ends]
        return np.union1d(*parts)

    def visit(self, rate: Rate, steps: Array, rows: Array) -> Visit:
        w, error = self.table[steps - 1], self.signs[rows, None]
        return Visit(w, self.inputs[rows], error, rate.value, self.bias)

    def allows(self, loop: Loop, rate: Rate, steps: Array, rows: Array, judges: Array) -> Array:
        """Whether the loop takes each step on its row, judging it by the entry in `judges`."""
        margin, doubt = self.margins(judges, rows)
        may_move, may_stay = margin <= doubt, margin >= -doubt
        if loop.always:
            may_move, may_stay = np.full(len(rows), True), np.full(len(rows), False)
        if loop.deaf:
            may_move, may_stay = may_move & (self.y[rows] == 1), may_stay | (self.y[rows] == 0)
        fine = may_stay & ~self.changed[steps]

        # sign(0) is 0, which halves the step on a tie. A second look may lean either way.
        tries = [(may_move, 1.0, 1), (may_move & may_stay, 0.5, 1)]
        if loop.cause == "error_recomputed":
            tries.append((may_move, 1.0, -1))
        for eligible, share, lean in tries:
            if len(at := np.flatnonzero(eligible & ~fine)):
                part = Rate(share * rate.value, rate.slack)
                fine[at] = self.lands(loop, part, steps[at], rows[at], lean * doubt[at])
        return np.asarray(fine)

    def lands(self, loop: Loop, rate: Rate, steps: Array, rows: Array, lean: Array) -> Array:
        visit = self.visit(rate, steps, rows)
        size = rate.slack * abs(visit.x) + rate.value * self.input_noise[rows]
        tolerance = self.tolerance(steps) + size
        if loop.cause == "error_recomputed":
            visit = visit._replace(lean=(lean + np.copysign(1e-12 * rate.value, lean))[:, None])
        if loop.cause == "normalised":  # dividing by a short w magnifies what was rounded off
            short = lengths((visit.w + visit.step)[:, : visit.x.shape[1] - self.bias])
            gain = (1 + abs(self.table[steps])) / np.clip(short, 1e-9, 1)[:, None]
            tolerance = np.minimum(gain * lengths(tolerance)[:, None], 0.02 + tolerance)
        elif loop.cause:
            tolerance[:, -1] += rate.slack * visit.x.shape[1]  # b may move once for each feature
        return np.asarray((abs(loop.move(visit) - self.table[steps]) <= tolerance).all(axis=1))
