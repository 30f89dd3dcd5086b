"""Mistakes, round by round, against the online mistake bound."""

from ..analysis import theory
from ..story.moments import VISITS_DONE
from ..story.telling import Story
from ..story.values import Lookup, Varying
from ..story.wording import Number, words
from .layers import Axis, Caption, View
from .series import counting_axis, dot, drawn, staircase

DECIMALS = 4  # of the bound's terms: enough that they add up to its one decimal


def view(story: Story) -> View:
    log = story.log
    terms, mistakes = theory.online_bound(log), theory.mistakes_by_round(log)
    if mistakes is None:
        notes = [Caption(words("bound.unknown"), "muted")]
        return View(heading=[Caption(words("bound.void"))], notes=notes)
    x, made = drawn(log.total_visits), Lookup(mistakes, VISITS_DONE)
    layers = [
        staircase(x, mistakes[x], "alert", 0.15, VISITS_DONE),
        dot(VISITS_DONE, made, "alert"),
    ]
    heading = [Caption(words("count.mistakes", count=made), "alert")]
    if terms:
        loss, radius, bound = (
            Lookup(column, VISITS_DONE) for column in (terms.loss, terms.radius, terms.bound)
        )
        layers += [
            staircase(x, terms.bound[x], "truth", 0.15, VISITS_DONE),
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


def filled_in(
    loss: Varying, radius: Varying, norm: Varying, decimals: Varying = DECIMALS
) -> Varying:
    loss, radius, norm = (Number(term, decimals) for term in (loss, radius, norm))
    return words("bound.filled", loss=loss, radius=radius, norm=norm)
