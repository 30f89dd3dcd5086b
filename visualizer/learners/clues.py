"""What a history looks like, and so which readings of it can be believed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..log.rounding import multiples, places
from ..log.route import UNKNOWN
from ..log.scoring import directions
from .evidence import Evidence, Rate
from .explaining import TRIAL, explaining_rows, single_share
from .following import Reading, any_order, last_stay
from .loops import CORRECT
from .replaying import (
    FEW,
    each_epoch,
    other_orders_give,
    some_epochs,
    sums_of_samples,
)

COINCIDENCE = 1e-4  # a smaller chance is not believed


@dataclass
class Clues:
    evidence: Evidence
    layouts: Sequence[Evidence]  # the same numbers, with the bias in each place that it could have
    given: list[Rate]  # by the user
    inferred: Callable[[Evidence], list[Rate]]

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

    @cached_property
    def follows_single_samples(self) -> bool:
        """Whether nearly every change is along one sample, as in Adaline, whose steps vary."""
        evidence, steps = self.evidence, self.evidence.changes[:TRIAL]
        wide = evidence.inputs.shape[1] > 2 and len(evidence.y) > FEW and not evidence.on_a_grid
        return wide and len(steps) >= 6 and explained_share(evidence) >= 0.9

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
        if epochs.departs:
            return max(share, explained_share(evidence)) >= 0.5
        if self.follows_single_samples:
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


def explained_share(evidence: Evidence) -> float:
    return float(np.mean(explaining_rows(evidence, evidence.changes[:TRIAL]) != UNKNOWN))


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
