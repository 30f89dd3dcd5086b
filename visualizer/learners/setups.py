"""How someone's loop may have prepared its data, before its first step."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array, Dataset, numbered_features
from ..log.model import Linear
from .evidence import Evidence
from .following import Reading, any_order
from .loops import CORRECT
from .reading import is_correct, is_settled, read
from .replaying import FEW
from .search import Search

MOST_REPLAYED = 500_000  # visits: with more, other setups are not tried on a record of epochs


class Setup(NamedTuple):
    data: Dataset
    model: Linear

    def evidence(self, written: Array) -> Evidence:
        return Evidence(written, self.model.inputs(self.data.X), self.data.y, self.model.bias)


def best_setup(usual: Setup, written: Array) -> tuple[Setup, Reading]:
    """The usual one, unless only another makes the whole history a correct perceptron's."""
    reading = read(usual.evidence(written), thorough=False)
    if is_correct(reading) or not len(reading.evidence.changes):
        return usual, reading
    for setup in other_setups(usual):
        if found := correct_reading(setup, written):
            return setup, found
    # Epochs in an unknown order cannot be replayed, but may end with the other class positive.
    turned = usual._replace(data=swapped(usual.data))
    evidence = turned.evidence(written)
    rests = not evidence.changed[-1]  # a loop with the wrong sign ends so too, but never rests
    if not is_settled(reading) and len(usual.data) > FEW and solves(evidence) and rests:
        found = read(evidence, thorough=False)
        if found.departs is None and found.loop is CORRECT:
            return turned, found
    return usual, reading


def correct_reading(setup: Setup, written: Array) -> Reading | None:
    search = Search(setup.evidence(written), None, thorough=False)
    few = len(setup.data) * max(100, len(written)) <= MOST_REPLAYED
    readings = search.correct_readings() if few else search.stepwise([CORRECT])
    if not any(map(is_convincing, readings)):  # a quick look, which forgives much rounding
        return None
    found = read(search.evidence, thorough=False)
    return found if is_convincing(found) and not found.evidence.coarse else None


def is_convincing(reading: Reading) -> bool:
    """Among so many setups, a few steps could fit by chance."""
    evidence = reading.evidence
    if not is_correct(reading):
        return False
    needed = 2 if solves(evidence) else 12 if reading.follow is any_order else 4
    return len(np.unique(evidence.written, axis=0)) > needed


def solves(evidence: Evidence) -> bool:
    """Whether the last weights put every sample on its own side."""
    return bool((evidence.signed @ evidence.table[-1] > 0).all())


def other_setups(usual: Setup) -> Iterator[Setup]:
    """Either class may be the positive one. NumPy's spread divides by n, and others' by n − 1."""
    data, bias = usual.data, usual.model.bias
    by_n = Linear.on(data, bias, standardize=True)
    by_n_less_1 = replace(by_n, scale=by_n.scale * sqrt(len(data) / max(1, len(data) - 1)))
    models = [by_n, by_n_less_1] if usual.model.standardized else [usual.model, by_n, by_n_less_1]
    for model, own in list(product(models, [data, swapped(data)]))[1:]:
        yield Setup(own, model)


def swapped(data: Dataset) -> Dataset:
    return replace(
        data,
        y=1 - data.y,
        classes=data.classes[::-1],
        labels=data.labels[::-1],
        test_y=None if data.test_y is None else 1 - data.test_y,
        truth=data.truth and tuple(-part for part in data.truth),
    )


def without_bias_input(data: Dataset, history: Array) -> tuple[Dataset, Array]:
    """A textbook's first or last column of 1 or −1 is no feature, and its weight is the bias."""
    features = len(data.features)
    if history.shape[1] == features > 1 and not data.lift and data.test_X is None:
        for place in 0, features - 1:
            if abs(value := data.X[0, place]) == 1 and (data.X[:, place] == value).all():
                X, names = np.delete(data.X, place, axis=1), data.features
                named = names != numbered_features(features)
                names = names[:place] + names[place + 1 :] if named else ()
                rest = replace(data, X=X, features=names, shape=None, truth=None)
                w = np.delete(history, place, axis=1)
                return rest, np.column_stack([w, value * history[:, place] + 0])
    return data, history
