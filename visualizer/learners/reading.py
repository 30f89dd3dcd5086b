"""Find the loop that wrote a history. Every correct reading is tried before any mistake."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, product
from math import factorial

import numpy as np

from ..data.dataset import Array
from ..log.rounding import MOST_DIGITS, is_coarse, multiples, places
from ..log.route import UNKNOWN
from ..log.scoring import directions, lengths
from .evidence import Evidence, Rate
from .explaining import TRIAL, explaining_rows, single_share
from .following import Reading, any_order, each_update, each_visit, last_stay, luck, reach
from .loops import CORRECT, MISTAKES, Loop
from .rates import USUAL, distinct, step_rates
from .replaying import (
    FEW,
    bias_unit,
    each_epoch,
    epoch_rates,
    impossible_epoch,
    other_orders_give,
    sums_of_samples,
)

IN_ORDER = (each_visit, each_update)
LOOKALIKES = ("zero_one_labels", "stale_predictions", "wrong_sign_b")  # of correct updates
COINCIDENCE = 1e-4  # a smaller chance is not believed


def some_epochs(evidence: Evidence, loop: Loop, rate: Rate) -> Reading:
    """An entry for each epoch, in an order that is not known. It fits unless it is impossible."""
    departs = impossible_epoch(evidence, rate.value)
    return Reading(evidence, loop, rate, some_epochs, departs, np.full(evidence.steps, UNKNOWN))


def is_settled(reading: Reading) -> bool:
    """Whether it reproduces the whole history."""
    return reading.departs is None and reading.follow is not some_epochs


def is_correct(reading: Reading) -> bool:
    return is_settled(reading) and reading.loop is CORRECT


def read(evidence: Evidence, eta: float | None = None, thorough: bool = True) -> Reading:
    """A reading that fits to the end, or else the correct loop's that gets furthest.

    Unless `thorough`, mistakes are not looked for in a record of epochs, which takes replays.
    """
    states = evidence.written[np.append(0, evidence.changes)]
    decimals, unrounded = places(states), Search(replace(evidence, rounded=False), eta, thorough)
    if not is_coarse(states):
        usual = Search(evidence, eta, thorough).best()
        # Short numbers may be exact. Taken as rounded, they would fit a sample's neighbours too.
        exact = unrounded.best() if is_settled(usual) and decimals < MOST_DIGITS else usual
        return exact if is_settled(exact) and exact.loop.cause == usual.loop.cause else usual
    exact = unrounded.best()
    if is_settled(exact):
        return exact
    if is_too_coarse(evidence, states):
        blurred = replace(evidence, coarse=True)
        return some_epochs(blurred, CORRECT, Rate(0.0))._replace(departs=None)
    if decimals < 3 and places(evidence.inputs) <= decimals:
        return exact
    rough = Search(replace(evidence, coarse=True), eta, thorough).best()
    return rough if rough.departs is None and rough.loop is CORRECT else exact


def is_too_coarse(evidence: Evidence, states: Array) -> bool:
    """Whether w moves by a few units of its last digit, though the samples have many of theirs."""
    features = evidence.features
    x, moves = evidence.inputs[:, :features], np.diff(states[:, :features], axis=0)
    if not moves.any() or not places(states):
        return False
    move, sample = (
        np.median(abs(part).max(axis=1)) * 10.0 ** places(written)
        for part, written in ((moves, states), (x, x))
    )
    return bool(move < min(10, sample / 3))


class Search:
    def __init__(self, evidence: Evidence, eta: float | None, thorough: bool) -> None:
        self.evidence, self.layouts, self.thorough = evidence, evidence.layouts(), thorough
        # With labels of ±1, y − ŷ is 2.
        self.given = [Rate(eta), Rate(2 * eta)] if eta else []
        self.inferred = cache(step_rates)

    def best(self) -> Reading:
        failed = []
        for reading in self.correct_readings():
            if reading.departs is None:
                return self.unless_a_mistake_explains(reading)
            failed.append(reading)
        epochs = self.as_some_epochs()
        for reading in self.mistaken_readings():
            if reading.departs is None and (epochs.departs or self.is_telling(reading)):
                return reading

        stepwise = max((r for r in failed if r.follow is not each_epoch), key=reach)
        if self.looks_stepwise(stepwise, epochs):
            return stepwise
        replayed = [r for r in failed if r.follow is each_epoch and self.nearly_replays(r)]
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
            follows = IN_ORDER if self.keeps_the_order else (*IN_ORDER, any_order)
            for follow, (loop, rate) in product(follows, possible):
                # Two signs that cancel would, in any order, fit any slip in the predictions.
                cancel = evidence.layout == "threshold" and loop.cause == "wrong_sign_b"
                if not (cancel and follow is any_order):
                    yield follow(evidence, loop, rate)

    def replays(self, loops: Sequence[Loop]) -> Iterator[Reading]:
        if self.pauses:
            return
        units = [bias_unit(evidence) for evidence in self.layouts]
        for evidence, unit in zip(self.layouts, units, strict=True):
            # The column that moves by whole steps is the bias. A bias that never moves has no unit.
            whole_steps = unit or (unit is None and not (any(units) and moves_b(evidence)))
            for loop in loops:
                if could_run(evidence, loop) and (whole_steps or loop.cause == "normalised"):
                    for rate in self.given or epoch_rates(evidence, loop):
                        yield each_epoch(evidence, loop, rate)

    def correct_readings(self) -> Iterator[Reading]:
        yield from self.stepwise([CORRECT])
        yield from self.replays([CORRECT])

    def mistaken_readings(self) -> Iterator[Reading]:
        yield from self.stepwise([loop for loop in MISTAKES if not loop.always])
        yield from self.stepwise([loop for loop in MISTAKES if loop.always])  # which fits most
        if self.thorough:
            yield from self.replays(MISTAKES)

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

    @cached_property
    def keeps_the_order(self) -> bool:
        """Whether, epoch after epoch, w changes only by the sample whose turn it is."""
        evidence, count = self.evidence, len(self.evidence.y)
        steps, features = evidence.changes, evidence.features
        if features < 2 or not len(steps) or steps[-1] <= count:
            return False
        x = evidence.inputs[(steps - 1) % count, :features]
        least, most = multiples(
            evidence.change(steps)[:, :features], evidence.tolerance(steps)[:, :features], x
        )
        different = len(np.unique(directions(evidence.inputs[:, :features]).round(2), axis=0))
        return bool(
            (least <= most).all() and len(steps) * np.log10(different) > 6 and not evidence.coarse
        )

    @property
    def pauses(self) -> bool:
        """Whether entries often repeat and then move on, as visits do and epochs seldom can."""
        evidence, changes = self.evidence, self.evidence.changes
        repeats = changes[-1] - len(changes) if len(changes) else 0
        small = evidence.on_a_grid or len(evidence.y) <= FEW
        enough = 20 + len(changes) if small else 3 + len(changes) / 2
        return bool(repeats > enough and not evidence.coarse)

    def no_sums(self) -> bool:
        """Whether, in every layout, some change is no epoch's worth of a few samples."""
        return all(sums_of_samples(evidence, self.given) for evidence in self.layouts)

    def is_telling(self, reading: Reading) -> bool:
        """Whether a mistake fits too many numbers for them to be a correct loop's epochs."""
        evidence = reading.evidence
        layouts = dict.fromkeys([evidence, self.evidence])
        if reading.follow is each_epoch and any(
            other_orders_give(e, reading.rate) for e in layouts
        ):
            return False
        numbers = len(evidence.changes) * evidence.features
        sharp = places(evidence.written[:50]) > 5 and numbers > len(evidence.changes)
        needed = 6 if reading.follow is any_order and not sharp else 2
        if reading.loop.cause == "normalised" and places(evidence.written[:50]) > 2:
            return bool(numbers > 1)  # one entry may be about 1 long by chance
        if reading.loop.deaf and last_stay(evidence)[1] > 1 and len(evidence.y) > FEW:
            return True
        if len(evidence.y) <= FEW and numbers > 2 and self.no_sums():
            return True
        if reading.follow is each_epoch and evidence.on_a_grid and len(evidence.y) <= FEW:
            return len(np.unique(evidence.written, axis=0)) > 12  # such epochs have few outcomes
        return self.pauses or numbers >= needed * (3 if evidence.on_a_grid else 1)

    def looks_stepwise(self, reading: Reading, epochs: Reading) -> bool:
        """Whether each change is meant to be one update, and not a whole epoch's."""
        evidence, steps = reading.evidence, reading.evidence.changes[:TRIAL]
        if self.pauses or self.keeps_the_order or not len(steps):
            return True
        followed = np.count_nonzero(evidence.changes < (reading.departs or 0))
        if followed >= 5 and some_epochs(evidence, CORRECT, epochs.rate).departs:
            return True  # epochs in another layout would hardly mimic so many updates
        rate = (self.inferred(evidence) or [reading.rate])[0]
        share = single_share(evidence, rate)
        explained = float(np.mean(explaining_rows(evidence, steps) != UNKNOWN))
        if epochs.departs:
            return max(share, explained) >= 0.5
        wide = evidence.inputs.shape[1] > 2 and len(evidence.y) > FEW and not evidence.on_a_grid
        if wide and len(steps) >= 6 and explained >= 0.9:  # as in Adaline, whose steps vary
            return True
        by_chance = single_share(evidence, rate._replace(value=1.17 * rate.value))
        if len(evidence.y) <= FEW:
            return len(steps) > 4 and share >= 0.75 and self.no_sums()
        return len(steps) >= (16 if evidence.on_a_grid else 6) and share >= 0.75 > 3 * by_chance

    def nearly_replays(self, reading: Reading) -> bool:
        """Then the order is the data's, and the few epochs that do not replay are wrong."""
        evidence = reading.evidence
        exact = places(evidence.written[:50]) > 6 and not evidence.on_a_grid
        return exact and len(evidence.y) > FEW and 5 * reading.missed <= len(evidence.changes)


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
    steps = np.full(len(evidence.y), evidence.changes[0])
    return bool(evidence.allows(loop, rate, steps, np.arange(len(steps)), steps - 1).any())


def chance_of(evidence: Evidence) -> float:
    """At most how likely a correct loop is to write this very history, in a random order."""
    chance = 1.0
    for entry in range(min(evidence.steps, 4 * TRIAL)):
        wrong = evidence.wrong(entry)
        if not evidence.changed[entry + 1]:
            chance *= 1 - len(wrong) / len(evidence.y)
        elif len(wrong):  # any of a sample's twins makes the same change
            twins = np.unique(evidence.signed[wrong], axis=0, return_counts=True)[1]
            chance *= twins.max() / len(wrong)
        if chance < COINCIDENCE:
            break
    return chance
