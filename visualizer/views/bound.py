"""Mistakes, round by round, against the online mistake bound."""

import numpy as np

from ..analysis import theory
from ..log.run import TrainingLog
from ..story.moments import EPOCHS_DONE, SHOWN, VISITS_DONE
from ..story.telling import Story
from ..story.values import Lookup, Varying, When
from ..story.wording import Number, words
from .layers import Axis, Caption, View
from .series import counting_axis, dot, drawn, staircase

DECIMALS = 4  # of the bound's terms: enough that they add up to its one decimal


def view(story: Story) -> View:
    log = story.log
    x = drawn(log.total_visits)
    terms, mistakes = theory.online_bound(log, x), theory.mistakes_by_round(log, x)
    if mistakes is None:
        notes = [Caption(words("bound.unknown"), "muted")]
        return View(heading=[Caption(words("bound.void"))], notes=notes)
    by_update = np.append(0, log.visits)
    made = Lookup(theory.mistakes_by_round(log, by_update), SHOWN)
    layers = [
        staircase(x, mistakes, "alert", 0.15, VISITS_DONE),
        dot(VISITS_DONE, made, "alert"),
    ]
    heading = [Caption(words("count.mistakes", count=made), "alert")]
    if terms:
        loss, radius, bound = terms_now(log)
        layers += [
            staircase(x, terms.bound, "truth", 0.15, VISITS_DONE),
            dot(VISITS_DONE, bound, "truth"),
        ]
        heading.append(Caption(words("bound.value", bound=Number(bound, 1)), "truth"))
        notes = [words("bound.formula"), filled_in(loss, radius, terms.norm)]
    else:
        notes = [words("bound.void"), words(f"bound.{theory.why_no_online_bound(log)}")]
    highest = terms.bound[-1] if terms else mistakes[-1]
    return View(
        counting_axis(log.total_visits, words("series.round")),
        Axis((0, 1.08 * max(1, float(highest))), ticks="whole"),
        layers,
        heading,
        [Caption(note, "muted") for note in notes],
        needs=(22, 15),
    )


def terms_now(log: TrainingLog) -> list[Varying]:
    """L, R and the bound. Once every sample has been seen, only an update changes them."""
    opening = int(log.epoch_visits[1]) if log.epochs else log.total_visits
    early = theory.online_bound(log, np.arange(opening + 1))
    late = theory.online_bound(log, np.append(0, log.visits).clip(opening))
    return [
        When(
            EPOCHS_DONE,
            Lookup(getattr(late, term), SHOWN),
            Lookup(getattr(early, term), VISITS_DONE),
        )
        for term in ("loss", "radius", "bound")
    ]


def filled_in(
    loss: Varying, radius: Varying, norm: Varying, decimals: Varying = DECIMALS
) -> Varying:
    loss, radius, norm = (Number(term, decimals) for term in (loss, radius, norm))
    return words("bound.filled", loss=loss, radius=radius, norm=norm)
