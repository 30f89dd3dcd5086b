"""Try each loop that could have written a history: the correct one first, and then the mistakes."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product
from math import factorial, inf

import numpy as np

from ..log.scoring import lengths
from .clues import COINCIDENCE, Clues, chance_of
from .evidence import Evidence, Rate
from .following import Reading, any_order, each_update, each_visit, last_stay, luck, reach
from .loops import CORRECT, MISTAKES, Loop
from .rates import USUAL, distinct, step_rates
from .replaying import (
    FEW,
    bias_unit,
    each_epoch,
    epoch_rates,
    some_epochs,
)

IN_ORDER = (each_visit, each_update)
LOOKALIKES = ("zero_one_labels", "stale_predictions", "wrong_sign_b")  # of correct updates
MOST_VISITS = 150_000  # that are replayed in search of a mistake


class Search:
    def __init__(self, evidence: Evidence, eta: float | None, thorough: bool) -> None:
        self.evidence, self.layouts, self.thorough = evidence, evidence.layouts(), thorough
        # With labels of ±1, y − ŷ is 2.
        self.given = [Rate(eta), Rate(2 * eta)] if eta else []
        self.inferred = cache(step_rates)
        self.clues = Clues(evidence, self.layouts, self.given, self.inferred)

    def best(self) -> Reading:
        failed = []
        for reading in self.correct_readings():
            if reading.departs is None:
                return self.unless_a_mistake_explains(reading)
            failed.append(reading)
        epochs = self.as_some_epochs()
        for reading in self.mistaken_readings():
            if reading.departs is None and (epochs.departs or self.clues.is_telling(reading)):
                return reading

        stepwise = max((r for r in failed if r.follow is not each_epoch), key=reach)
        if self.clues.looks_stepwise(stepwise, epochs):
            return stepwise
        replayed = [r for r in failed if r.follow is each_epoch and self.clues.nearly_replays(r)]
        return replayed[0] if replayed else epochs

    def rates(self, evidence: Evidence, loop: Loop) -> list[Rate]:
        if self.given:
            return self.given
        rates = self.inferred(evidence) or [Rate(1.0)]
        if loop is CORRECT and evidence.on_a_grid:  # most steps may be the half steps of ties
            return distinct(rates + [Rate(2 * rate.value, 2 * rate.slack) for rate in rates])
        if loop.cause == "error_recomputed":  # perhaps only the first weight ever moves
            return distinct(rates + self.inferred(evidence, 1))
        return rates + USUAL if loop.cause == "normalised" else rates

    def stepwise(self, loops: Sequence[Loop]) -> Iterator[Reading]:
        for evidence in self.layouts:
            possible = [
                (loop, rate)
                for loop in loops
                if could_run(evidence, loop)
                for rate in self.rates(evidence, loop)
                if could_begin(evidence, loop, rate)
            ]
            follows = IN_ORDER if self.clues.keeps_the_order else (*IN_ORDER, any_order)
            for follow, (loop, rate) in product(follows, possible):
                # Two signs that cancel would, in any order, fit any slip in the predictions.
                cancel = evidence.layout == "threshold" and loop.cause == "wrong_sign_b"
                if not (cancel and follow is any_order):
                    yield follow(evidence, loop, rate)

    def replays(self, loops: Sequence[Loop], most: float = inf) -> Iterator[Reading]:
        """Layout after layout, while they take no more than the `most` visits in all."""
        if self.clues.pauses:
            return
        units = [bias_unit(evidence) for evidence in self.layouts]
        for evidence, unit in zip(self.layouts, units, strict=True):
            # The column that moves by whole steps is the bias. A bias that never moves has no unit.
            whole_steps = unit or (unit is None and not (any(units) and moves_b(evidence)))
            possible = [
                loop
                for loop in loops
                if could_run(evidence, loop) and (whole_steps or loop.cause == "normalised")
            ]
            if (most := most - len(possible) * len(evidence.y)) < 0:
                return
            for loop in possible:
                for rate in self.given or epoch_rates(evidence, loop, unit):
                    yield each_epoch(evidence, loop, rate)

    def correct_readings(self) -> Iterator[Reading]:
        yield from self.stepwise([CORRECT])
        yield from self.replays([CORRECT])

    def mistaken_readings(self) -> Iterator[Reading]:
        yield from self.stepwise([loop for loop in MISTAKES if not loop.always])
        yield from self.stepwise([loop for loop in MISTAKES if loop.always])  # which fits most
        if self.thorough and not self.clues.follows_single_samples:
            yield from self.replays(MISTAKES, MOST_VISITS)

    def unless_a_mistake_explains(self, correct: Reading) -> Reading:
        """Some order of visits can excuse a mistake, but hardly one that mimics the data's own."""
        evidence = correct.evidence
        if correct.follow is any_order and luck(evidence, CORRECT, *last_stay(evidence)) < 0.01:
            deaf = [loop for loop in MISTAKES if loop.deaf]
            for reading in chain(self.replays([CORRECT]), self.replays(deaf)):
                if reading.departs is None:
                    return reading
        few_orders = factorial(min(len(evidence.y), FEW)) < 1 / COINCIDENCE
        if correct.follow is not any_order or few_orders or chance_of(evidence) > COINCIDENCE:
            return correct
        if not evidence.signed.any(axis=1).all():  # with no bias, an update on x = 0 is empty too
            return correct
        lookalikes = [loop for loop in MISTAKES if loop.cause in LOOKALIKES]
        for evidence, loop, follow in product(self.layouts, lookalikes, IN_ORDER):
            if could_run(evidence, loop):
                reading = follow(evidence, loop, correct.rate)
                if reading.departs is None and len(evidence.changes):
                    return reading
        return correct

    def as_some_epochs(self) -> Reading:
        rate = self.given[0] if self.given else Rate(0.0)
        readings = [some_epochs(evidence, CORRECT, rate) for evidence in self.layouts]
        possible = [reading for reading in readings if reading.departs is None]
        # Another layout than the usual one needs a reason: it alone is possible, or it converges.
        finished = [r for r in possible if not len(r.evidence.wrong(r.evidence.steps))]
        return (finished or possible or readings)[0]


def moves_b(evidence: Evidence) -> bool:
    return bool(np.ptp(evidence.table[:, -1]))


def could_run(evidence: Evidence, loop: Loop) -> bool:
    if loop.cause == "normalised":
        last = evidence.table[evidence.changes[-8:]]
        if not any((abs(lengths(part) - 1) < 0.02).all() for part in (last, last[:, :-1])):
            return False
    if evidence.layout.startswith("threshold") and (loop.cause or "").startswith("wrong_sign"):
        return len(evidence.changes) >= 16  # two signs may cancel, and so mimic some other slip
    return evidence.bias or not loop.needs_bias


def could_begin(evidence: Evidence, loop: Loop, rate: Rate) -> bool:
    """Whether any sample gives a mistake's first change. This spares most of the search."""
    if loop is CORRECT or not len(evidence.changes):
        return loop is CORRECT
    step = int(evidence.changes[0])
    return bool(len(evidence.makers(loop, rate, step, step - 1)))
