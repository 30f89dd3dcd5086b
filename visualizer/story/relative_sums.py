"""A relative's sums, to as many digits as make each printed line follow from those above it.

A step such as ηg is first a result and then an operand, and so is z. So the digits are settled
backwards: first those of the step, then those of z, and last those of the operands w and x.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array
from ..learners.relatives import RELATIVES
from .digits import MOST_EXTRA, gives
from .moments import AFTER, BEFORE, ROW, UPDATING, VISIT
from .numbers import COMPONENTS, as_shown, decimals_for, general, is_whole, sampled
from .sums import LINE, MOST_VISITS, formula, inner_product
from .telling import Story
from .values import Column, Dot, Judged, Lookup, Varying, When, resolve
from .wording import Number, Vector, joined, words

# A level is a row of this table: the digits that the step, z and the operands gain.
LEVELS = np.array(list(product(range(MOST_EXTRA + 1), repeat=3)))
STEP, SCORE, OPERANDS = LEVELS.T
AMPLE = 3  # digits to add where none work out, as at an exact half, or where none are tried


def level_of(gains: ArrayLike) -> Array:
    return np.asarray(np.ravel_multi_index(tuple(np.asarray(gains)), (MOST_EXTRA + 1,) * 3))


def fewest(count: int, enough: Callable[[int, Array], Array]) -> Array:
    """For each of so many visits, the fewest digits to gain. `enough` judges some of the visits."""
    gains, waiting = np.full(count, AMPLE), np.arange(count)
    for gain in range(MOST_EXTRA + 1):
        fine = enough(gain, waiting)
        gains[waiting[fine]], waiting = gain, waiting[~fine]
        if not len(waiting):
            break
    return gains


class Chain(ABC):
    def __init__(self, story: Story) -> None:
        log, digits = story.log, story.digits
        assert log.settings and log.factors is not None
        self.story, self.log, self.factors = story, log, log.factors
        self.learner, self.eta = log.settings.learner, float(f"{log.settings.eta:g}")
        self.size, shown = story.features, len(digits.w)
        self.columns = [*range(shown), *range(self.size, log.weights.shape[1])]
        self.w_base = np.array([*digits.w, digits.b][: len(self.columns)])
        self.x_base = np.array([*digits.x, 0][: len(self.columns)])

        by_update = Column(lambda before: self.levels(log.visits[before]), log.updates)
        by_visit = Lookup(Column(self.levels, log.total_visits + 1), VISIT)
        too_many = log.total_visits > MOST_VISITS
        self.level = (
            When(UPDATING, Lookup(by_update, BEFORE), level_of([AMPLE] * 3))
            if too_many
            else by_visit
        )

        self.x, self.judge = Lookup(log.inputs, ROW), Lookup(log.judges, BEFORE)
        self.x_decimals = self.decimals(log.inputs, self.x_base, OPERANDS)
        self.judge_decimals = self.decimals(log.judges, self.w_base, OPERANDS)
        self.score = Judged(log.scorer, self.judge, "scores", ROW)

    def decimals(self, table: Array, base: Array, gains: Array) -> Lookup:
        """Of each column that is shown. One that its usual decimals give exactly gains none."""
        inexact = ~is_whole(table[:, self.columns] * 10.0**base).all(axis=0)
        return Lookup(base + np.multiply.outer(gains, inexact), self.level)

    def shown(self, table: Array, rows: Array) -> Array:
        return np.asarray(table[np.ix_(rows, self.columns)])

    def levels(self, visits: Array) -> Array:
        """For each visit, a low level at which its sums work out."""
        log, visits = self.log, np.maximum(visits, 1)
        before, after = (log.visits.searchsorted(v, side="right") for v in (visits - 1, visits))
        rows = log.visit_rows[(visits - 1) % len(log.visit_rows)]
        z = log.scorer.paired_scores(log.judges[before], rows)
        return level_of(self.gains(before, after, rows, z))

    @abstractmethod
    def gains(self, before: Array, after: Array, rows: Array, z: Array) -> list[Array]:
        """What the step, z and the operands of each visit must gain."""

    def score_is_given(self, w: Array, x: Array, z: Array, decimals: Array | int) -> Array:
        return gives(w * x, z, decimals) if self.size <= COMPONENTS else np.full(len(z), True)

    def bias(self, weights: Varying, decimals: Varying, bracketed: bool = False) -> Number:
        place = len(self.columns) - 1
        return Number(Lookup(weights, self.size), Lookup(decimals, place), bracketed)

    def score_line(self, z: Varying, too_wide: Varying) -> Varying:
        if self.size > COMPONENTS:
            return words("step.score", formula=too_wide, z=z)
        terms = [inner_product(self.judge, self.judge_decimals, self.x, self.x_decimals, self.size)]
        if self.log.model.bias:
            terms.append(self.bias(self.judge, self.judge_decimals, bracketed=True))
        return words("step.score", formula=joined("format.sum", terms), z=z)

    def new_weights(self, w_sum: Varying, b_sum: Varying) -> list[Varying]:
        story, new = self.story, self.story.w_text(AFTER)
        lines = [words("step.equals", sum=w_sum, result=new)]
        if any(len(resolve(lines[0], now)) > LINE for now in story.trials if now["moved"]):
            lines = [w_sum, words("step.continued", result=new)]
        if self.log.model.bias:
            lines.append(words("step.equals", sum=b_sum, result=story.b_text(AFTER)))
        return lines


class Descent(Chain):
    """z gives the step ηg, and that gives the new weights."""

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self.steps = np.append(self.eta * self.factors, 0)
        usual = decimals_for(self.steps[sampled(len(self.factors), 500)], 2)
        self.step_base = min(usual, int(self.w_base.max()))
        self.z_decimals = Lookup(story.digits.z + SCORE, self.level)
        self.z = Number(self.score, self.z_decimals)

    def gains(self, before: Array, after: Array, rows: Array, z: Array) -> list[Array]:
        log, moves, z_base = self.log, after > before, self.story.digits.z
        w, new = self.shown(log.weights, before), self.shown(log.weights, after)
        x, step = self.shown(log.inputs, rows), np.where(moves, self.steps[before], 0)

        def gives_new(w: Array, step: Array, x: Array, some: Array) -> Array:
            terms = np.stack([w, step[:, None] * x], axis=-1)
            return np.asarray(gives(terms, new[some], self.w_base).all(axis=1) | ~moves[some])

        def step_is_enough(gain: int, some: Array) -> Array:
            return gives_new(w[some], as_shown(step[some], self.step_base + gain), x[some], some)

        def z_is_enough(gain: int, some: Array) -> Array:
            printed, y = as_shown(z[some], z_base + gain), log.data.y[rows[some]]
            g = RELATIVES[self.learner].factors(printed, y)
            return gives(self.eta * g[:, None], step[some], self.step_base + for_step[some])

        def operands_are_enough(gain: int, some: Array) -> Array:
            old, seen = as_shown(w[some], self.w_base + gain), as_shown(x[some], self.x_base + gain)
            fine = gives_new(old, as_shown(step[some], self.step_base + for_step[some]), seen, some)
            return np.asarray(fine & self.score_is_given(old, seen, z[some], z_base + for_z[some]))

        for_step = fewest(len(z), step_is_enough)
        for_z = fewest(len(z), z_is_enough)
        return [for_step, for_z, fewest(len(z), operands_are_enough)]

    def lines(self, t: Varying, y: Varying) -> tuple[Varying, Varying, list[Varying]]:
        """The score, what follows from it, and the update."""
        story, learner = self.story, self.learner
        both_signs = np.array([[-1.0], [1.0]])
        steps = Dot(self.eta * both_signs, [Lookup(self.factors, BEFORE)])
        rising = Lookup(self.factors > 0, BEFORE)
        decimals = Lookup(self.step_base + STEP, self.level)
        fields = {
            "eta": general(self.eta),
            "t": t,
            "y": y,
            "z": self.z,
            "term": Number(self.score, self.z_decimals, bracketed=True),
            "tz": Number(Lookup(Dot(both_signs, [self.score]), story.label), self.z_decimals),
        }
        reason = When(
            UPDATING,
            words(f"{learner}.moves", step=Number(Lookup(steps, 1), decimals), **fields),
            words(f"{learner}.stays", **fields),
        )
        step = {"sign": Lookup(("−", "+"), rising), "eta": Number(Lookup(steps, rising), decimals)}
        old = Vector(self.judge, self.judge_decimals, self.size)
        w_sum = words("step.w_sum", old=old, x=Vector(self.x, self.x_decimals, self.size), **step)
        b_sum = words("step.b_sum", old=self.bias(self.judge, self.judge_decimals), **step)
        return self.score_line(self.z, formula(story)), reason, self.new_weights(w_sum, b_sum)


class Average(Chain):
    """The perceptron's own weights, v and c, take their step. Then the mean takes them in."""

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self.z = Number(self.score, story.digits.z)
        self.new_decimals = self.decimals(self.log.judges, self.w_base, STEP)

    def gains(self, before: Array, after: Array, rows: Array, z: Array) -> list[Array]:
        log, x, step = self.log, self.shown(self.log.inputs, rows), self.eta * self.factors[before]
        v, new_v = self.shown(log.judges, before), self.shown(log.judges, after)
        w, new_w = self.shown(log.weights, before), self.shown(log.weights, after)

        def gives_mean(w: Array, v_decimals: Array, some: Array) -> Array:
            count = after[some, None]
            terms = [(count - 1) * w / count, as_shown(new_v[some], v_decimals) / count]
            return np.asarray(gives(np.stack(terms, -1), new_w[some], self.w_base).all(axis=1))

        def operands_are_enough(gain: int, some: Array) -> Array:
            old_v, old_w = (as_shown(part[some], self.w_base + gain) for part in (v, w))
            seen, decimals = as_shown(x[some], self.x_base + gain), self.w_base + for_v[some, None]
            terms = np.stack([old_v, step[some, None] * seen], axis=-1)
            fine = gives(terms, new_v[some], decimals).all(axis=1) & gives_mean(
                old_w, decimals, some
            )
            return np.asarray(fine & self.score_is_given(old_v, seen, z[some], self.story.digits.z))

        for_v = fewest(len(z), lambda gain, some: gives_mean(w[some], self.w_base + gain, some))
        return [for_v, 0 * for_v, fewest(len(z), operands_are_enough)]

    def own_weights(self, key: str, state: Varying, **fields: Varying) -> Varying:
        """v and c on one line."""
        weights = Lookup(self.log.judges, state)
        text = words(key, v=Vector(weights, self.new_decimals, self.size), **fields)
        if not self.log.model.bias:
            return text
        return words("averaged.with_c", v=text, c=self.bias(weights, self.new_decimals))

    def means(self) -> list[Varying]:
        old = self.story.weights(BEFORE)
        decimals = self.decimals(self.log.weights, self.w_base, OPERANDS)
        counts = {"earlier": Number(BEFORE, 0), "visits": Number(AFTER, 0)}
        return self.new_weights(
            words("averaged.w_sum", old=Vector(old, decimals, self.size), **counts),
            words("averaged.b_sum", old=self.bias(old, decimals, bracketed=True), **counts),
        )
