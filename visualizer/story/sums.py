"""A visit's sums with the numbers filled in, to as many digits as make them work out."""

import numpy as np

from ..data.dataset import Array
from .digits import MOST_EXTRA, extra_digits, step_as_shown
from .moments import AFTER, BEFORE, ROW, UPDATING, VISIT
from .numbers import COMPONENTS, is_whole
from .telling import Story
from .values import Column, Lookup, Varying, When, resolve
from .wording import Number, Vector, joined, words

MOST_VISITS = 2_000_000  # a page cannot hold a count of digits for more
LINE = 40  # characters that fit beside the plane


class Sums:
    def __init__(self, story: Story) -> None:
        self.story, self.log, self.digits = story, story.log, story.digits
        log = story.log
        for_update = Lookup(Column(self.for_updates, log.updates), BEFORE)
        for_visit = Lookup(Column(self.for_visits, log.total_visits + 1), VISIT)
        self.extra = When(UPDATING, for_update, for_visit if log.total_visits <= MOST_VISITS else 2)
        self.old, self.x = story.weights(BEFORE), Lookup(log.inputs, ROW)
        shown = len(self.digits.w)
        self.w_decimals = self.longer(log.weights[:, :shown], self.digits.w)
        self.x_decimals = self.longer(log.inputs[:, :shown], self.digits.x)
        self.b_decimals = self.longer(log.weights[:, -1], self.digits.b)

    def for_updates(self, before: Array) -> Array:
        return extra_digits(self.log, self.digits, before, self.log.rows[before], moves=True)

    def for_visits(self, visits: Array) -> Array:
        log = self.log
        before = log.visits.searchsorted(visits - 1, side="right")
        rows = log.visit_rows[(visits - 1) % len(log.visit_rows)]
        return extra_digits(log, self.digits, before, rows, moves=False)

    def longer(self, columns: Array, decimals: int | tuple[int, ...]) -> Lookup:
        """The decimals of these columns now. One that they already give exactly gains none."""
        inexact = ~is_whole(columns * 10.0 ** np.array(decimals)).all(axis=0)
        return Lookup(decimals + np.multiply.outer(np.arange(MOST_EXTRA + 1), inexact), self.extra)

    def score(self, z: Varying) -> Varying:
        """z = 1·(−1) + 4·3 + 0 = 11"""
        if self.story.features > COMPONENTS:
            return words("step.score", formula=formula(self.story), z=z)
        size = self.story.features
        terms = [inner_product(self.old, self.w_decimals, self.x, self.x_decimals, size)]
        if self.log.model.bias:
            terms.append(Number(Lookup(self.old, size), self.b_decimals, bracketed=True))
        return words("step.score", formula=joined("format.sum", terms), z=z)

    def update(self, sign: Varying, eta: str) -> list[Varying]:
        """w ← (1, 4) − 1·(−1, 3) = (2, 1), and b ← 0 − 1 = −1."""
        b = [self.b_update(sign, eta)] if self.log.model.bias else []
        return [*self.w_update(sign, eta), *b]

    def w_update(self, sign: Varying, eta: Varying) -> list[Varying]:
        story, size = self.story, self.story.features
        old = Vector(self.old, self.w_decimals, size)
        x = Vector(self.x, self.x_decimals, size)
        step, new = words("step.w_sum", old=old, sign=sign, eta=eta, x=x), story.w_text(AFTER)
        line = words("step.equals", sum=step, result=new)
        # A sum that is too long always breaks in one place, so that the lines below hold still.
        trials = (now for now in story.trials if now["sampled"] and now["updating"])
        if any(len(resolve(line, now)) > LINE for now in trials):
            return [step, words("step.continued", result=new)]
        return [line]

    def b_update(self, sign: Varying, eta: Varying) -> Varying:
        old = Number(Lookup(self.old, self.story.features), self.b_decimals)
        step = words("step.b_sum", old=old, sign=sign, eta=eta)
        return words("step.equals", sum=step, result=self.story.b_text(AFTER))


def signed(sizes: Array) -> tuple[Varying, Varying]:
    """The sign and the size of this update's step, from those of every update."""
    shown, decimals = step_as_shown(sizes)
    sign = When(Lookup(shown < 0, BEFORE), "−", "+")
    return sign, Number(Lookup(abs(shown), BEFORE), Lookup(decimals, BEFORE))


def inner_product(
    w: Varying, w_decimals: Varying, x: Varying, x_decimals: Varying, size: int
) -> Varying:
    """1·(−1) + 4·3"""

    def factor(vector: Varying, decimals: Varying, place: int) -> Number:
        return Number(Lookup(vector, place), Lookup(decimals, place), bracketed=True)

    products = [
        joined("format.product", [factor(w, w_decimals, place), factor(x, x_decimals, place)])
        for place in range(size)
    ]
    return joined("format.sum", products)


def formula(story: Story) -> Varying:
    return words("step.formula" if story.log.model.bias else "step.formula_without_b")
