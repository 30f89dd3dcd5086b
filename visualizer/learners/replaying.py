"""Follow a history that has an entry for each epoch, by replaying its epochs side by side."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Array
from ..log.rounding import SINGLE, multiples
from ..log.route import UNKNOWN
from .evidence import Evidence, Rate
from .following import Reading, stays
from .loops import CORRECT, TIES, Loop, Visit
from .rates import USUAL, distinct

MOST_WORK = 2e9  # numbers that one replay may touch
FEW = 12  # with so few samples, every set of them can be tried
ORDERS = 24  # that are tried before a mistake is blamed for a short record of epochs


def replay(evidence: Evidence, loop: Loop, starts: Array, etas: Array, ties: ArrayLike) -> Array:
    """One epoch in the data's order from each start, with its own η and its own row of TIES."""
    w, columns = starts.copy(), np.array(ties, float).T
    close = 1e-10 * (abs(starts) @ abs(evidence.inputs).max(axis=0))
    samples = zip(evidence.inputs, evidence.signed, evidence.y.tolist(), strict=True)
    for x, signed, y in samples:
        if loop.deaf and y == 0:
            continue
        margin = (starts if loop.stale else w) @ signed
        at = ((margin <= close) | loop.always).nonzero()[0]
        if len(at):
            share = np.where((margin[at] < -close[at]) | loop.always, 1, columns[y, at])
            at, share = at[share > 0], share[share > 0]
            eta = (etas[at] * share)[:, None]
            w[at] = loop.move(Visit(w[at], x, np.array(2 * y - 1), eta, evidence.bias))
    return w


def allowance(evidence: Evidence, steps: Array, eta: float) -> Array:
    """An epoch's many updates each round a little."""
    sizes = abs(evidence.table[steps]) + abs(evidence.table[steps - 1])
    each = SINGLE * sizes + eta * evidence.largest_noise
    return np.asarray(evidence.tolerance(steps) + each * (1 + len(evidence.y) ** 0.5))


def ends_elsewhere(evidence: Evidence, rate: Rate, steps: Array, ends: Array) -> Array:
    """Whether each replayed epoch misses the history's entry, by more than rounding explains."""
    slack = rate.slack / rate.value * abs(evidence.change(steps))
    off = abs(ends - evidence.table[steps]) > allowance(evidence, steps, rate.value) + slack
    return np.asarray(off.any(axis=1))


def affordable(evidence: Evidence, replays: int) -> bool:
    return bool(len(evidence.y) * (2000 + replays * evidence.inputs.shape[1]) * 20 <= MOST_WORK)


def tie_names(evidence: Evidence, start: int = 0) -> list[str]:
    """The rules for z = 0 that could make a difference, from this entry on."""
    return list(TIES) if evidence.on_a_grid or not evidence.table[start].any() else ["positive"]


def epoch_rates(evidence: Evidence, loop: Loop, unit: float | None) -> list[Rate]:
    """Try many rates on the first and the last busy epoch. One that points the right way wins."""
    if not len(evidence.changes):
        return []
    etas = [rate.value for rate in USUAL] + [unit / n for n in range(1, 13) if unit]
    trials = [
        (step, eta, tie)
        for step in np.unique(evidence.changes[[0, -1]])
        for eta, tie in product(etas, tie_names(evidence, step - 1))
    ]
    if not affordable(evidence, len(trials)):
        return []
    steps, tried, ties = (np.array(column) for column in zip(*trials, strict=True))
    starts = evidence.table[steps - 1]
    moved = replay(evidence, loop, starts, tried, np.array([TIES[tie] for tie in ties])) - starts
    real = abs(moved).max(axis=1) > 1e-9 * tried  # updates that cancel leave only rounding
    least, most = multiples(evidence.change(steps), allowance(evidence, steps, 0), moved)
    fitting = np.flatnonzero((least > 0) & (least <= most) & (most < 1.1 * least) & real)
    fitting = fitting[abs(np.log(most[fitting])).argsort(kind="stable")]
    return distinct([Rate.between(*tried[k] * np.array([least[k], most[k]])) for k in fitting])[:4]


def each_epoch(evidence: Evidence, loop: Loop, rate: Rate) -> Reading:
    """An entry for each epoch, in the data's order."""
    steps, rng = np.arange(evidence.steps) + 1, np.random.default_rng(0)
    rows, names = np.full(evidence.steps, UNKNOWN), tie_names(evidence)

    def misses(steps: Array, tie: str, copies: int = 1) -> Array:
        """With copies, each starts from another guess at the digits that were rounded off."""
        if not (len(steps) and affordable(evidence, len(steps) * copies)):
            return steps
        at = steps.repeat(copies)
        starts = evidence.table[at - 1]
        if copies > 1:
            starts = starts + evidence.noise[at - 1] * rng.uniform(-1, 1, starts.shape)
        ends = replay(evidence, loop, starts, np.full(len(at), rate.value), [TIES[tie]] * len(at))
        off = ends_elsewhere(evidence, rate, at, ends)
        return np.asarray(steps[off.reshape(-1, copies).all(axis=1)])

    outcomes = {tie: misses(steps, tie) for tie in names}
    tie = min(outcomes, key=lambda name: len(outcomes[name]))
    missed, matters = outcomes[tie], len({len(each) for each in outcomes.values()}) > 1
    for copies in 16, 256:
        if len(missed) < len(steps):
            missed = misses(missed, tie, copies)
    departs = int(missed[0]) if len(missed) else None
    return Reading(
        evidence, loop, rate, each_epoch, departs, rows, None, tie if matters else None, len(missed)
    )


# In an unknown order an epoch cannot be replayed, but some histories are impossible in any.


def other_orders_give(evidence: Evidence, rate: Rate) -> bool:
    """Whether a correct loop makes each of a few epochs, backwards or in some shuffled order."""
    steps, count, rng = evidence.changes, len(evidence.y), np.random.default_rng(0)
    if len(steps) > FEW or count > FEW**2:
        return False
    for order in np.arange(count)[::-1], *(rng.permutation(count) for _ in range(ORDERS)):
        shuffled = replace(evidence, inputs=evidence.inputs[order], y=evidence.y[order])
        etas, ties = np.full(len(steps), rate.value), [TIES["positive"]] * len(steps)
        ends = replay(shuffled, CORRECT, evidence.table[steps - 1], etas, ties)
        steps = steps[ends_elsewhere(evidence, rate, steps, ends)]
        if not len(steps):
            return True
    return False


def returns_to_zero(evidence: Evidence) -> bool:
    """Whether a correct epoch from 0 ends at 0, as on XOR when z = 0 is a mistake."""
    starts = np.zeros((len(TIES), evidence.inputs.shape[1]))
    ends = replay(evidence, CORRECT, starts, np.ones(len(TIES)), list(TIES.values()))
    return bool((abs(ends) <= SINGLE * abs(evidence.inputs).max(axis=0)).all(axis=1).any())


def bias_unit(evidence: Evidence) -> float | None:
    """The largest η that b always moves by a whole multiple of: 0 if none, None if unknown."""
    steps = evidence.changes[:200]
    moves, allowed = abs(evidence.change(steps)[:, -1]), allowance(evidence, steps, 0)[:, -1]
    real = np.flatnonzero(moves > allowed)
    if not evidence.bias or not len(real):
        return None
    least = real[moves[real].argmin()]
    for count in range(1, 2 * len(evidence.y) + 1):  # a tie may cause half a step
        unit, slack = moves[least] / count, allowed[least] / count
        leeway = allowed + slack * moves / unit
        if unit < 4 * np.median(leeway):  # nearly any number would pass
            return None
        if (abs(moves - unit * np.rint(moves / unit)) <= leeway).all():
            return float(unit)
    return 0.0


def impossible_epoch(evidence: Evidence, eta: float) -> int | None:
    """The first step that no epoch takes, whatever its order. `eta` is 0 if it is not known."""
    found, everyone = [], np.arange(len(evidence.y))
    starts, repeats = stays(evidence)
    for entry, count in zip(starts[:200].tolist(), repeats[:200].tolist(), strict=True):
        margin, doubt = evidence.margins(np.array(entry), everyone)
        if (margin > doubt).all() and entry + count < evidence.steps:
            found.append(entry + count + 1)  # it moves though nothing is wrong
        if (
            count > 1
            and count * np.count_nonzero(margin < -doubt) > 10
            and not may_cancel(evidence)
        ):
            found.append(entry + 1)  # it stays though something is, and no updates cancel
    unit, steps = bias_unit(evidence), evidence.changes
    if unit == 0:
        found.append(steps[min(1, len(steps) - 1)])
    if eta and evidence.bias:
        moves, allowed = evidence.change(steps)[:, -1], allowance(evidence, steps, eta)[:, -1]
        found += list(steps[abs(moves - eta * np.rint(moves / eta)) > allowed][:1])
    return int(min(found)) if found else None


def all_sums(evidence: Evidence) -> Array:
    """An epoch that draws from very few samples at random may update on one several times."""
    count = len(evidence.y)
    times = range(4 if count <= 6 else 2)
    return np.asarray(np.array(list(product(times, repeat=count))[1:]) @ evidence.signed)


def may_cancel(evidence: Evidence) -> bool:
    """Whether an epoch's updates can add up to nothing, as those of XOR do."""
    if not evidence.on_a_grid or len(evidence.y) > FEW:
        return evidence.on_a_grid
    return bool((abs(all_sums(evidence)) < 1e-9).all(axis=1).any())


def sums_of_samples(evidence: Evidence, rates: list[Rate]) -> int | None:
    """The first change that is not one η times a sum of samples, if all can be tried."""
    count, steps = len(evidence.y), evidence.changes[:50]
    if count > FEW:
        return None
    sums = all_sums(evidence)
    steps = steps[evidence.table[steps - 1].any(axis=1)]  # from 0, a tie may halve the step
    alive = np.array([[rate.value - rate.slack, rate.value + rate.slack] for rate in rates])
    for step in steps[:, None]:
        least, most = multiples(evidence.change(step), allowance(evidence, step, 0) * 4, sums)
        ranges = np.unique(np.column_stack([least, most])[(most > 0) & (least <= most)], axis=0)
        if len(alive):
            low = np.maximum(alive[:, None, 0], ranges[:, 0])
            high = np.minimum(alive[:, None, 1], ranges[:, 1])
            ranges = np.column_stack([low[low <= high], high[low <= high]])
        if not len(ranges):
            return int(step[0])
        alive = np.unique(ranges, axis=0)[:500]
    return None


def some_epochs(evidence: Evidence, loop: Loop, rate: Rate) -> Reading:
    """An entry for each epoch, in an order that is not known. It fits unless it is impossible."""
    departs = impossible_epoch(evidence, rate.value)
    return Reading(evidence, loop, rate, some_epochs, departs, np.full(evidence.steps, UNKNOWN))
