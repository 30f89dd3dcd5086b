"""The table of a run's steps in the words and numbers of its pictures, for people to read."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..log.run import TrainingLog
from ..log.step import Step
from .catalogue import say
from .moments import step_count
from .numbers import number, percent, telling
from .telling import Story
from .wording import Vector

Columns = dict[str, Callable[[Step], str]]  # each under its heading


def table_of(log: TrainingLog, pace: str) -> list[list[str]]:
    """The headings, the start, and a row for each update or, at the pace `sample`, each visit."""
    story = Story(log)
    counts, sums, results = counting(log, pace), working(story), outcome(story)
    w, b = log.weights_at(0)
    no_sample = None, None, None, None, None, 0
    start = Step(0, 0, 0, False, *no_sample, w, b, w, b, log.accuracy_at(0), log.pocket_at(0))
    blanks = [""] * (len(counts) + len(sums) - 1)
    rows = [
        [*counts, *sums, *results],
        [say("handout.start"), *blanks, *(cell(start) for cell in results.values())],
    ]
    for n in range(1, step_count(log, pace) + 1):
        step = log.visit(n) if pace == "sample" else log.update(n)
        rows.append(
            [cell(step) for cell in counts.values()]
            + ["" if step.sample is None else cell(step) for cell in sums.values()]
            + [cell(step) for cell in results.values()]
        )
    return rows


def counting(log: TrainingLog, pace: str) -> Columns:
    columns: Columns = {}
    if pace == "sample":
        columns[say("handout.visit")] = lambda step: number(step.visit, 0)
    columns[say("table.update")] = lambda step: number(step.update, 0) if step.updated else ""
    if log.epochs:
        columns[say("table.epoch")] = lambda step: number(step.epoch, 0)
    return columns


def working(story: Story) -> Columns:
    """The sample and how it was judged. Labels are given as the numbers that the sums use."""
    log, digits = story.log, story.digits
    if not (log.linear or log.several) or (log.route.rows < 0).all():
        return {}

    def label(code: Any) -> str:
        return number(code, 0) if log.several else str(log.data.codes[code])

    def score(z: Any) -> str:
        return listed(z, [digits.z] * len(z)) if log.several else single(z, digits.z)

    return {
        say("table.sample"): lambda step: number(step.sample or 0, 0),
        story.in_its_units(say("table.x")): lambda step: listed(step.x, digits.x),
        say("table.y"): lambda step: label(step.y),
        say("table.z"): lambda step: score(step.z),
        say("table.prediction"): lambda step: label(step.prediction),
    }


def outcome(story: Story) -> Columns:
    log, columns = story.log, Columns()
    if log.several and not (log.settings and log.settings.hidden):
        for label in range(len(log.data.classes)):
            columns |= weights(story, label)
    elif log.linear:
        if log.settings and log.settings.averaged:
            columns |= own_weights(story)
        columns |= weights(story, None)
    return columns | {say("table.accuracy"): lambda step: percent(step.accuracy)}


def own_weights(story: Story) -> Columns:
    """The perceptron behind a mean. It is v and c that give z."""
    rows, digits, count = story.log.judges, story.digits, story.features
    columns: Columns = {say("handout.v"): lambda step: listed(rows[step.update, :count], digits.w)}
    if story.log.model.bias:
        columns[say("handout.c")] = lambda step: single(rows[step.update, count], digits.b)
    return columns


def weights(story: Story, label: int | None) -> Columns:
    """The columns of w and b: one class's, where each has its own."""

    def own(value: Any) -> Any:
        return value if label is None else value[label]

    def heading(key: str) -> str:
        return say(f"table.{key}") if label is None else say(f"handout.{key}_of", label=label)

    columns: Columns = {heading("w"): lambda step: listed(own(step.w), story.digits.w)}
    if story.log.model.bias:
        columns[heading("b")] = lambda step: single(own(step.b), story.digits.b)
    return columns


def single(value: float, decimals: int) -> str:
    return number(value, telling(value, decimals))


def listed(values: Any, decimals: Any) -> str:
    return Vector(None, None, len(values)).written(np.asarray(values), decimals)
