"""Follow a history that has an entry for each visit or each update, as far as a loop fits it.

Every step is taken from the history's own weights, so rounding never builds up.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import mul
from typing import NamedTuple

import numpy as np

from ..data.dataset import Array
from ..log.route import UNKNOWN
from ..log.scoring import ROUNDING, lengths
from .evidence import Evidence, Rate
from .loops import TIES, Loop

NEVER = 1e-7  # the chance below which no correct loop would have been so unlucky


class Reading(NamedTuple):
    """One way to read a history, and how far it holds."""

    evidence: Evidence
    loop: Loop
    rate: Rate
    follow: "Follow"
    departs: int | None  # the first step that does not fit
    rows: Array  # the sample of each step, up to that one
    visits: Array | None = None  # the visit of each step, from 0, if the order is the data's
    tie: str | None = None  # where it takes a replay to tell
    missed: int = 0  # the epochs that a replay does not give


Follow = Callable[[Evidence, Loop, Rate], Reading]


def blocks(steps: Array) -> Iterator[Array]:
    """A few at first, since most readings fail at once."""
    start, size = 0, 1
    while start < len(steps):
        yield steps[start : start + size]
        start, size = start + size, min(8 * size, 1 << 14)


def each_visit(evidence: Evidence, loop: Loop, rate: Rate) -> Reading:
    """An entry for each visit, in the data's order."""
    visits = np.arange(evidence.steps)
    rows, departs = visits % len(evidence.y), None
    for at in blocks(visits):
        fine = evidence.allows(loop, rate, at + 1, rows[at], at - rows[at] if loop.stale else at)
        if not fine.all():
            departs = int(at[fine.argmin()]) + 1
            break
    return Reading(evidence, loop, rate, each_visit, departs, rows, visits)


def each_update(evidence: Evidence, loop: Loop, rate: Rate) -> Reading:
    """An entry for each update, in the data's order."""
    # A loop that class 0 cannot move may or may not record its empty updates.
    steps = evidence.changes if loop.deaf else np.arange(evidence.steps) + 1
    visits, departs = np.full(evidence.steps, UNKNOWN), None
    if len(steps) and not evidence.table[steps[0] - 1].any():  # then the search asks of every row
        first = int(steps[0])
        if not len(evidence.makers(loop, rate, first, first - 1)):
            return Reading(evidence, loop, rate, each_update, first, visits, visits)
    search = mistakes_in_order(evidence, loop, rate, steps)
    for at in blocks(steps):
        found, judges = np.array([next(search) for _ in at]).T
        visits[at - 1] = found
        fine = (found != UNKNOWN) & evidence.allows(loop, rate, at, found % len(evidence.y), judges)
        if not fine.all():
            departs = int(at[fine.argmin()])
            break
    rows = np.where(visits == UNKNOWN, UNKNOWN, visits % len(evidence.y))
    if loop.deaf and not departs:
        departs = stall(evidence, loop) or odd_repeats(evidence, visits)
    return Reading(evidence, loop, rate, each_update, departs, rows, visits)


def odd_repeats(evidence: Evidence, visits: Array) -> int | None:
    """Empty updates are recorded never, for each sample of class 0, or for each mistake on one."""
    previous, begun = 0, 0
    for step in evidence.changes[:20].tolist():
        passed = np.arange(begun, visits[step - 1]) % len(evidence.y)
        margin, doubt = evidence.margins(np.array(previous), passed[evidence.y[passed] == 0])
        empty = step - previous - 1
        mistakes = np.count_nonzero(margin < -doubt) <= empty <= np.count_nonzero(margin <= doubt)
        if not (mistakes or empty in (0, len(margin))):
            return int(step)
        previous, begun = step, visits[step - 1] + 1
    return None


def mistakes_in_order(
    evidence: Evidence, loop: Loop, rate: Rate, steps: Array
) -> Iterator[tuple[int, int]]:
    """For each step, the next visit that is a mistake, and the entry that judged it."""
    samples, count = evidence.signed_lists, len(evidence.y)
    skipped = ((evidence.y == 0) & loop.deaf | ~evidence.signed.any(axis=1)).tolist()
    largest, blur = abs(evidence.inputs).max(axis=0), evidence.largest_noise
    visit, judge, w, doubt = -1, 0, list[float](), 0.0

    @lru_cache(1)
    def movers(step: int, judge: int, part: int) -> Array:
        """Near the line, only the history can tell. Samples are asked about 32 at a time."""
        rows = np.arange(32 * part, min(32 * part + 32, count))
        return evidence.allows(
            loop, rate, np.full_like(rows, step), rows, np.full_like(rows, judge)
        )

    for at in blocks(steps):
        before = evidence.table[at - 1]
        doubts = evidence.noise[at - 1] @ largest + abs(before) @ blur
        for step, *now in zip(at.tolist(), before.tolist(), doubts.tolist(), strict=True):
            for visit in range(visit + 1, visit + 1 + 2 * count):  # noqa: B020
                row = visit % count
                if row == 0 or not loop.stale:
                    judge, (w, doubt) = step - 1, now
                margin = sum(map(mul, w, samples[row]))
                if margin > doubt or skipped[row]:
                    continue
                if margin < -doubt or movers(step, judge, row // 32)[row % 32]:
                    yield visit, judge
                    break
            else:
                yield UNKNOWN, judge


def any_order(evidence: Evidence, loop: Loop, rate: Rate) -> Reading:
    """An entry for each visit or each update, where each change may come from any sample."""
    readings = [matched(evidence, loop, rate, judges) for judges in judgings(evidence, loop)]
    best = max(readings, key=reach)
    # Judged by a start of 0, any update is allowed, so part of one epoch shows nothing.
    unproven = loop.stale and evidence.steps < len(evidence.y) / 2 and not evidence.table[0].any()
    return best._replace(departs=1) if unproven else best


def reach(reading: Reading) -> int:
    return reading.departs or reading.evidence.steps + 1


def judgings(evidence: Evidence, loop: Loop) -> Iterator[Array]:
    """Each guess at which entry judged the sample of each step."""
    entries = np.arange(evidence.steps)
    if not loop.stale:
        yield entries
        return
    yield entries - entries % len(evidence.y)
    if evidence.changed[1:].all():  # an epoch is then as many entries as it began with mistakes
        for tied in evidence.y == 0, evidence.y == 1, evidence.y >= 0:
            judges, start = entries.copy(), 0
            while start < evidence.steps:
                margin = evidence.signed @ evidence.table[start]
                count = int(np.count_nonzero(np.where(abs(margin) < 1e-12, tied, margin < 0))) or 1
                judges[start : start + count] = start
                start += count
            yield judges


def matched(evidence: Evidence, loop: Loop, rate: Rate, judges: Array) -> Reading:
    rows = np.full(evidence.steps, UNKNOWN)

    def reading(departs: int | None) -> Reading:
        return Reading(evidence, loop, rate, any_order, departs, rows)

    stalls = stall(evidence, loop)
    for steps in blocks(evidence.changes[evidence.changes < (stalls or np.inf)]):
        for at, tried in likely_rows(evidence, rate, steps, rows):
            fine = evidence.allows(loop, rate, at, tried, judges[at - 1])
            rows[at[fine] - 1] = tried[fine]
        for step in steps[rows[steps - 1] == UNKNOWN].tolist():
            if not len(makers := evidence.makers(loop, rate, step, judges[step - 1])):
                return reading(step)
            rows[step - 1] = makers[0]
    if loop.always and not visits_everyone(evidence, rows):
        return reading(1)
    return reading(stalls)


def likely_rows(
    evidence: Evidence, rate: Rate, steps: Array, rows: Array
) -> Iterator[tuple[Array, Array]]:
    """Samples of the same size as each change, for the steps that still lack a row."""
    features = evidence.features
    mix = np.sqrt(np.arange(features) + 2)  # so that (0, 1) and (1, 0) differ
    sizes = abs(evidence.inputs[:, :features]) @ mix
    order = sizes.argsort(kind="stable")
    wanted = abs(evidence.change(steps)[:, :features]) @ mix / rate.value
    blur = evidence.tolerance(steps)[:, :features] @ mix + rate.slack * wanted
    middle = sizes[order].searchsorted(wanted)
    first, last = (sizes[order].searchsorted(wanted + way * blur / rate.value) for way in (-1, 1))
    for turn in range(64):  # the nearest first, on either side
        waiting = (rows[steps - 1] == UNKNOWN) & (
            np.maximum(middle - first, last - middle) > turn // 2
        )
        if not waiting.any():
            return
        place = middle[waiting] + (turn // 2 if turn % 2 else -1 - turn // 2)
        yield steps[waiting], order[place.clip(0, len(order) - 1)]


def visits_everyone(evidence: Evidence, rows: Array) -> bool:
    """Most of them, at least: samples drawn at random, or close together, seem to repeat."""
    lap, different = rows[: len(evidence.y)], len(np.unique(evidence.signed, axis=0))
    seen = len(np.unique(evidence.signed[lap], axis=0))
    return bool(evidence.changed[1:].all() and seen >= 0.5 * different)


def stays(evidence: Evidence) -> tuple[Array, Array]:
    """The entry at which each set of weights first appears, and how often it is then repeated."""
    starts = np.append(0, evidence.changes)
    return starts, np.diff(starts, append=evidence.steps + 1) - 1


def last_stay(evidence: Evidence) -> tuple[int, int]:
    starts, repeats = stays(evidence)
    return int(starts[-1]), int(repeats[-1])


def luck(evidence: Evidence, loop: Loop, entry: int, visits: int) -> float:
    """The chance that so many visits at random meet no sample that would move the weights."""
    wrong = evidence.wrong(entry)
    count = np.count_nonzero(evidence.y[wrong]) if loop.deaf else len(wrong)
    return float((1 - count / len(evidence.y)) ** visits)


def stall(evidence: Evidence, loop: Loop) -> int | None:
    """The first step from which the weights stay for longer than any order of visits explains."""
    starts, repeats = stays(evidence)
    long = repeats >= len(evidence.y)
    for entry, visits in zip(starts[long].tolist(), repeats[long].tolist(), strict=True):
        if luck(evidence, loop, entry, visits) < NEVER:
            return int(entry) + 1
    return None


def tie_of(reading: Reading) -> str | None:
    """What z = 0 counted as, if any visit that the history shows was a tie."""
    evidence = reading.evidence
    steps = np.flatnonzero(reading.rows[: reach(reading) - 1] != UNKNOWN) + 1
    w, x = evidence.table[steps - 1], evidence.inputs[reading.rows[steps - 1]]
    steps = steps[(abs(np.vecdot(w, x)) <= ROUNDING * np.vecdot(abs(w), abs(x))) & x.any(axis=1)]
    loop = reading.loop
    if loop.always or loop.stale or loop.deaf or not len(steps):
        return reading.tie
    rows = reading.rows[steps - 1]
    shares = lengths(evidence.change(steps)) / lengths(evidence.inputs[rows]) / reading.rate.value
    if loop.cause:  # its steps have the wrong size, but it takes them at the right times
        shares = evidence.changed[steps]
    fitting = (
        n for n, s in TIES.items() if (abs(np.take(s, evidence.y[rows]) - shares) < 0.2).all()
    )
    return next(fitting, None)
