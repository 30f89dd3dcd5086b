"""Which steps an animation shows, and for how long."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import require, require_choice, require_pair, require_whole
from ..log.run import TrainingLog
from ..vocabulary import MAX_FRAMES, PACES
from .laps import abridged
from .moments import Moment, Phase, moment_at, question_of, step_count

SHOWN = 300  # longer runs are thinned to about this many steps
OPENING, ENDING = 12, 5  # steps that a thinned run keeps at each end
FIRST_HOLD, LAST_HOLD = 1.0, 3.0  # seconds
BUDGET = 35.0  # seconds for the steps, so that the whole stays under 40
SLOWEST, QUICKENING = 3.2, 0.78  # the first step's seconds; each next one is this much shorter
STEADY = 2.0  # a short run settles at this many seconds a step
TICK = 0.04  # the shortest frame, and the grain of all automatic timing
GLIDING = 0.6  # a step at least this long has time for its question, and to glide
FAST = 0.3  # a shorter step would flash if it repainted large areas
HOLD = 0.4  # so while steps are fast, large areas are repainted only this often


class Frame(NamedTuple):
    moments: tuple[Moment, ...]  # one for each run
    seconds: float


@dataclass(frozen=True)
class Pacing:
    """None leaves the choice to us."""

    pace: str | None = None
    steps: tuple[int | None, int | None] | None = None
    fps: float | None = None
    tween: int | None = None
    duration: float | None = None

    def __post_init__(self) -> None:
        require_choice("`pace`", self.pace or "update", PACES)
        require(self.fps is None or 0.1 <= self.fps <= 120, "`fps` must be from 0.1 to 120")
        require_pair("steps", self.steps or (1, 1), "(1, 20)")
        first, last = self.steps or (None, None)
        first = 1 if first is None else first
        require(first >= 1, f"`steps` must run forwards from 1; got {first}")
        if last is not None:
            require(first <= last, f"`steps` {first}:{last} must run forwards from 1")
            require(not self.pace or last - first < MAX_FRAMES, too_many(last - first + 1))
        require_whole("`tween`", self.tween or 0, 0, 100)
        if self.duration is not None:
            require(2 <= self.duration <= 3600, "`duration` must be from 2 to 3,600 seconds")
            require(
                self.fps is None and self.tween is None,
                "`duration` times the frames itself, so it does not go with `fps` or `tween`",
            )

    @property
    def automatic(self) -> bool:
        return self.pace is None and self.steps is None and self.fps is None


def check_step(step: int | None, before: bool) -> None:
    require(step or not before, "`before` needs a `step` of 1 or more")
    require(step is None or step >= 0, f"`step` must be 0 or more; got {step}")


def worth_showing(logs: Sequence[TrainingLog], pacing: Pacing) -> list[TrainingLog]:
    """Where the choice of steps is ours, a cycle is shown twice and no more."""
    return abridged(logs) if pacing.automatic else list(logs)


def timeline(logs: Sequence[TrainingLog], pacing: Pacing, budget: float = BUDGET) -> list[Frame]:
    pace = pacing.pace or natural_pace(*logs)
    steps, first_hold = chosen_steps(logs, pace, pacing), FIRST_HOLD
    lengths = durations(len(steps), budget)
    if pacing.duration:
        first_hold, ticks = shares_of(pacing.duration, pacing.automatic)
        steps = fitting_steps(logs, pace, steps, ticks, pacing)
        lengths = filling(len(steps), ticks)
    frames = []
    for place, seconds in enumerate(lengths):
        skipped = steps[place] - steps[place - 1] - 1 if place else 0
        moments = [moment_at(log, pace, steps[place])._replace(skipped=skipped) for log in logs]
        frames += unfold(moments, seconds, pacing)
        require(len(frames) <= MAX_FRAMES, too_many(len(frames)))

    def still(step: int, seconds: float) -> Frame:
        return Frame(tuple(moment_at(log, pace, step) for log in logs), seconds)

    frames = with_holds(frames)
    end = still(max(step_count(log, pace) for log in logs) + 1, LAST_HOLD)
    if not frames:
        frames = [end]
    elif pacing.automatic:
        frames = [still(0, first_hold), *frames, end]
    else:
        held = tuple(moment._replace(fast=False, held=None) for moment in frames[-1].moments)
        frames[-1] = Frame(held, max(LAST_HOLD, frames[-1].seconds))
    if pacing.duration:  # the last frame takes whatever is left
        left = pacing.duration - sum(frame.seconds for frame in frames[:-1])
        frames[-1] = frames[-1]._replace(seconds=left)
    return frames


def shares_of(duration: float, with_start: bool) -> tuple[float, int]:
    """The seconds for the start, and the ticks that it and the result leave for the steps."""
    first = TICK * round(min(max(duration / 12, HOLD), FIRST_HOLD) / TICK) if with_start else 0
    return first, int((duration - first - min(duration / 4, LAST_HOLD)) / TICK)


def fitting_steps(
    logs: Sequence[TrainingLog], pace: str, steps: Sequence[int], ticks: int, pacing: Pacing
) -> Sequence[int]:
    """Few enough steps to leave time for a slow opening, unless `pace` forbids skipping any."""
    if pacing.pace:
        require(
            len(steps) <= ticks,
            f"{len(steps):,} {pace}s cannot all be shown in a `duration` of {pacing.duration:g} s;"
            " lengthen it, choose `steps`, or drop `pace` so that some may be skipped",
        )
        return steps
    # The lines of several runs cover enough of a picture to flash, unless a step takes 0.2 s.
    most = ticks // 2 if len(logs) == 1 else max(ticks // 10, 3)
    if len(steps) <= most:
        return steps
    records = sorted(set(steps).intersection(record_steps(logs, pace)))
    opening = steps[: min(OPENING, 1 + most // 4)]
    kept = {*opening, *spread(records, most // 4), *records[-1:], steps[-1]}
    rest = [step for step in steps if step not in kept]
    return sorted(kept.union(spread(rest, max(0, most - len(kept)))))


def filling(count: int, ticks: int) -> list[float]:
    """Slow at first and then steady, like `durations`, but taking exactly so many ticks."""
    if not count:
        return []
    first = min(SLOWEST / TICK, ticks / 5, (ticks - count) * 2 / 5)
    quickening = min(QUICKENING, 1 - 2 * first / ticks)  # the opening takes at most half
    opening = np.floor(first * quickening ** np.arange(count))
    while np.maximum(opening, 1).sum() > ticks:
        opening //= 2
    steady = bisect(range(1, ticks + 1), ticks, key=lambda n: np.maximum(opening, n).sum())
    lengths = np.maximum(opening, steady)
    lengths[: ticks - int(lengths.sum())] += 1
    return list((lengths * TICK).tolist())


def with_holds(frames: Sequence[Frame]) -> list[Frame]:
    """Tell each fast frame which update its large areas are to show."""
    found, held, waited = [], list[int](), HOLD
    for moments, seconds in frames:
        if not moments[0].fast or waited >= HOLD - 1e-9:
            held, waited = [m.after if m.phase == Phase.DONE else m.before for m in moments], 0
        if moments[0].fast:
            moments = tuple(m._replace(held=k) for m, k in zip(moments, held, strict=True))
        found.append(Frame(moments, seconds))
        waited += seconds
    return found


def slides(frames: Sequence[Frame]) -> list[tuple[Moment, ...]]:
    """An animation as slides: every step in full, and an update's question before its answer."""
    found = []
    for frame in frames:
        moments = tuple(moment._replace(fast=False, held=None) for moment in frame.moments)
        if all(moment.phase == Phase.DONE for moment in moments):
            if any(m.kind == "visit" and m.after > m.before for m in moments):
                found.append(tuple(map(question_of, moments)))
            found.append(moments)
    return found


def natural_pace(log: TrainingLog, *others: TrainingLog) -> str:
    """Online, every arrival is part of the story, while there is time to show them all."""
    if differ_in_learner([log, *others]):
        return "sample"
    return "sample" if log.data.arriving and log.total_visits <= SHOWN else "update"


def differ_in_learner(logs: Sequence[TrainingLog]) -> bool:
    """One may update at every visit and another seldom, so only their visits keep in step."""
    return len({log.settings.learner for log in logs if log.settings}) > 1


def too_many(frames: int) -> str:
    return f"{frames:,} frames is past the limit of {MAX_FRAMES:,}; narrow it with `steps`"


def chosen_steps(logs: Sequence[TrainingLog], pace: str, pacing: Pacing) -> Sequence[int]:
    count = max(step_count(log, pace) for log in logs)
    first, last = pacing.steps or (None, None)
    first, last = 1 if first is None else first, count if last is None else last
    require(
        pacing.steps is None or 1 <= first <= last <= count,
        f"`steps` {first}:{last} must run forwards from 1 within this run's {count:,} {pace}s",
    )
    every = range(first, last + 1)
    if pacing.pace or len(every) <= SHOWN:
        require(len(every) <= MAX_FRAMES, too_many(len(every)))
        return every
    records = [step for step in record_steps(logs, pace) if step in every]
    kept = {*every[:OPENING], *spread(sorted(records), 2 * SHOWN), *every[-ENDING:]}
    rest = steady_steps(logs, pace, every) or every[OPENING:-ENDING]
    return sorted(kept.union(spread(rest, max(SHOWN - len(kept), SHOWN // 3))))


def record_steps(logs: Sequence[TrainingLog], pace: str) -> list[int]:
    """The steps that improve a pocket."""
    found = [
        log.visits[log.records[0][1:] - 1] if pace == "sample" else log.records[0] for log in logs
    ]
    return [step for steps in found for step in steps.tolist()]


def steady_steps(logs: Sequence[TrainingLog], pace: str, every: range) -> list[int]:
    """A relative's line swings within each epoch, so a very long run is shown at their ends."""
    log = max(logs, key=lambda log: step_count(log, pace))
    if len(every) < 10 * SHOWN or all(log.factors is None for log in logs):
        return []
    ends = log.epoch_visits if pace == "sample" else log.epoch_ends
    found = [step for step in ends.tolist() if step in every]
    return found if len(found) >= SHOWN // 10 else []


def spread(steps: Sequence[int], most: int) -> list[int]:
    """At most `most` of the steps, evenly, with the first and the last."""
    places = np.linspace(0, len(steps) - 1, min(most, len(steps))).round().astype(int)
    return [steps[place] for place in places.tolist()]


def durations(count: int, budget: float) -> list[float]:
    """Slow at first, then quicker, down to the slowest steady pace that fits the budget."""
    opening = np.rint(SLOWEST * budget / BUDGET / TICK * QUICKENING ** np.arange(min(count, 40)))
    spare = budget / TICK - count  # once every step has one tick
    if 0 < spare < opening.sum():
        opening = np.floor(opening * spare / opening.sum())
    ticks = np.pad(opening, (0, count - len(opening)))
    fitting = (
        steady
        for steady in range(round(STEADY * budget / BUDGET / TICK), 1, -1)
        if np.maximum(ticks, steady).sum() * TICK <= budget
    )
    return list((np.maximum(ticks, next(fitting, 1)) * TICK).tolist())


def unfold(moments: list[Moment], seconds: float, pacing: Pacing) -> list[Frame]:
    """One step's frames: its question, the line on its way, and its answer."""
    moving = any(moment.before != moment.after for moment in moments)
    if pacing.fps or pacing.tween is not None:
        between = (pacing.tween or 0) if moving else 0
        lengths = [1 / pacing.fps if pacing.fps else TICK] * between
        rest = 1 / pacing.fps if pacing.fps else max(TICK, seconds - TICK * between)
    else:
        between = min(8, int(seconds / 4 / TICK)) if moving and seconds >= GLIDING else 0
        lengths = [TICK * round(0.4 * seconds / TICK), *[TICK] * (between - 1)][:between]
        rest = seconds - sum(lengths)
    fast = sum(lengths) + rest < FAST - 1e-9
    asked = between > 1 and not fast
    glides = [n / between if asked else (n + 1) / (between + 1) for n in range(between)]
    moments = [moment._replace(fast=fast) for moment in moments]
    frames = [tuple(on_its_way(moment, glide) for moment in moments) for glide in glides]
    return list(map(Frame, [*frames, tuple(moments)], [*lengths, rest]))


def on_its_way(moment: Moment, glide: float) -> Moment:
    if moment.before == moment.after:
        return moment
    return moment._replace(phase=Phase.UPDATE, glide=glide) if glide else question_of(moment)
