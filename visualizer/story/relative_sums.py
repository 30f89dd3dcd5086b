"""A relative's sums, to as many digits as make each printed line follow from those above it.

Between the operands (w and x) and the new weights stand numbers that are first results and then
operands, such as z and the step. Each of the two kinds gains digits of its own.
"""

from abc import ABC, abstractmethod
from itertools import product

import numpy as np

from ..data.dataset import Array
from ..learners.relatives import RELATIVES
from .digits import MOST_EXTRA, gives
from .moments import AFTER, BEFORE, ROW, UPDATING, VISIT
from .numbers import COMPONENTS, as_shown, decimals_for, is_whole, sampled
from .sums import LINE, MOST_VISITS, formula, inner_product
from .telling import Story
from .values import Column, Dot, Judged, Lookup, Varying, When, resolve
from .wording import Number, Vector, joined, words

# Each level adds so many digits to the numbers in between, and so many to the operands.
LEVELS = np.array(sorted(product(range(7), range(MOST_EXTRA + 1)), key=lambda pair: sum(pair)))
BETWEEN, OPERANDS = LEVELS.T
AMPLE = LEVELS.tolist().index([2, 3])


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
        self.level = When(UPDATING, Lookup(by_update, BEFORE), AMPLE) if too_many else by_visit

        self.x, self.judge = Lookup(log.inputs, ROW), Lookup(log.judges, BEFORE)
        self.x_decimals = self.decimals(log.inputs, self.x_base, OPERANDS)
        self.judge_decimals = self.decimals(log.judges, self.w_base, OPERANDS)
        self.score = Judged(log.scorer, self.judge, "scores", ROW)

    def decimals(self, table: Array, base: Array, gains: Array) -> Lookup:
        """Of each column that is shown. One that its usual decimals give exactly gains none."""
        inexact = ~is_whole(table[:, self.columns] * 10.0**base).all(axis=0)
        return Lookup(base + np.multiply.outer(gains, inexact), self.level)

    def printed(self, table: Array, rows: Array, decimals: Array) -> Array:
        return as_shown(table[np.ix_(rows, self.columns)], decimals)

    def levels(self, visits: Array) -> Array:
        """For each visit, the first level at which its sums work out."""
        log, visits = self.log, np.maximum(visits, 1)
        before, after = (log.visits.searchsorted(v, side="right") for v in (visits - 1, visits))
        rows = log.visit_rows[(visits - 1) % len(log.visit_rows)]
        z = log.scorer.paired_scores(log.judges[before], rows)
        found, waiting = np.full(len(visits), AMPLE), np.arange(len(visits))
        for level, (between, operands) in enumerate(LEVELS.tolist()):
            if not len(waiting):
                break
            visit = before[waiting], after[waiting], rows[waiting], z[waiting]
            fine = self.works_out(between, operands, *visit)
            found[waiting[fine]], waiting = level, waiting[~fine]
        return found

    @abstractmethod
    def works_out(
        self, between: int, operands: int, before: Array, after: Array, rows: Array, z: Array
    ) -> Array: ...

    def score_is_given(self, w: Array, x: Array, z: Array, decimals: int) -> Array:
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
        self.step_base = decimals_for(self.steps[sampled(len(self.factors), 500)], 2)
        self.z_decimals = Lookup(story.digits.z + BETWEEN, self.level)
        self.z = Number(self.score, self.z_decimals)

    def works_out(
        self, between: int, operands: int, before: Array, after: Array, rows: Array, z: Array
    ) -> Array:
        log, moves = self.log, after > before
        z_decimals, step_decimals = self.story.digits.z + between, self.step_base + between
        w = self.printed(log.weights, before, self.w_base + operands)
        x = self.printed(log.inputs, rows, self.x_base + operands)
        g = RELATIVES[self.learner].factors(as_shown(z, z_decimals), log.data.y[rows])
        step = np.where(moves, self.steps[before], 0)
        terms = np.stack([w, as_shown(step, step_decimals)[:, None] * x], axis=-1)
        new = gives(terms, log.weights[np.ix_(after, self.columns)], self.w_base).all(axis=1)
        follows = gives(self.eta * g[:, None], step, step_decimals)
        return np.asarray(self.score_is_given(w, x, z, z_decimals) & follows & (new | ~moves))

    def lines(self, t: Varying, y: Varying) -> tuple[Varying, Varying, list[Varying]]:
        """The score, what follows from it, and the update."""
        story, learner = self.story, self.learner
        both_signs = np.array([[-1.0], [1.0]])
        steps = Dot(self.eta * both_signs, [Lookup(self.factors, BEFORE)])
        rising, decimals = (
            Lookup(self.factors > 0, BEFORE),
            Lookup(self.step_base + BETWEEN, self.level),
        )
        fields = {
            "eta": f"{self.eta:g}",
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
        self.new_decimals = self.decimals(self.log.judges, self.w_base, BETWEEN)

    def works_out(
        self, between: int, operands: int, before: Array, after: Array, rows: Array, z: Array
    ) -> Array:
        log, count = self.log, after[:, None]
        v, w = (self.printed(t, before, self.w_base + operands) for t in (log.judges, log.weights))
        x = self.printed(log.inputs, rows, self.x_base + operands)
        new_v, new_w = (table[np.ix_(after, self.columns)] for table in (log.judges, log.weights))
        step = np.stack([v, self.eta * self.factors[before, None] * x], axis=-1)
        mean = np.stack([(count - 1) * w, as_shown(new_v, self.w_base + between)], axis=-1)
        fine = gives(step, new_v, self.w_base + between)
        fine &= gives(mean / count[..., None], new_w, self.w_base)
        return np.asarray(self.score_is_given(v, x, z, self.story.digits.z) & fine.all(axis=1))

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
        counts = {"earlier": BEFORE, "visits": AFTER}
        return self.new_weights(
            words("averaged.w_sum", old=Vector(old, decimals, self.size), **counts),
            words("averaged.b_sum", old=self.bias(old, decimals, bracketed=True), **counts),
        )
