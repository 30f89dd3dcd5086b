"""The boundary over the samples, when it is a curve: of a lift, a network or a recorded model."""

import numpy as np

from ..data.dataset import SUBSCRIPTS
from ..log.lifts import title
from ..log.network import Network, layers_of
from ..log.outline import EVERYWHERE
from ..story.curves import Outline, Traced, curves_of, is_calm
from ..story.moments import BEFORE, GLIDE, MOVED, ROW, SLOW
from ..story.telling import Story
from ..story.values import Dot, Lookup, Varying, When
from ..story.wording import joined, name, words
from .layers import Axis, Border, Caption, Key, Line, View, Zone
from .plane import (
    ORIGIN_LINES,
    class_keys,
    hollow_once_answered,
    hollow_when_slow,
    limited,
    marker_size,
    samples,
    spotlight,
)

WIDTH, THIN = 0.18, 0.08
MOST_NAMED = 6  # hidden units


def view(story: Story) -> View:
    log, data, curves = story.log, story.log.data.given, curves_of(story.log, story.limits)
    window, outlines = curves.window, curves.outlines(curves.weights)
    wrong, calm = story.wrong(curves.weights), is_calm(log, curves)
    tints = [Zone(area, window, f"tint{c}") for c, area in enumerate([EVERYWHERE, *outlines])]
    hollow = hollow_once_answered(wrong) if calm else hollow_when_slow(wrong)
    keys = class_keys(story)
    others: list[Varying] = []

    def borders(state: Varying, ink: str, width: float, dashed: bool = False) -> list[Border]:
        return [
            Border(o, window, ink, width, dashed) for o in curves.outlines(story.weights(state))
        ]

    if log.linear:
        others.append(When(SLOW, When(MOVED, When(GLIDE, borders(BEFORE, "muted", THIN, True)))))
        keys.append(Key("dashes", "muted", words("plane.before")))
    if log.stopped == "cap" and log.factors is None:
        others.append(story.of_the_pocket(borders(story.pocket, "pocket", WIDTH)))
        keys.append(Key("line", "pocket", words("figures.pocket_label")))
    if data.truth:
        others.append(Line((*data.truth, 0), "truth", 0.14, label=words("plane.truth")))
    if isinstance(log.model, Network) and isinstance(curves, Traced):
        others.append(unit_lines(story, log.model, curves))
        keys.append(Key("dashes", "learner", words("network.lines")))
    boundaries = [others, [Border(outline, window, "ink", WIDTH) for outline in outlines]]
    points = samples(story, hollow, data.arriving)
    if curves.undefined is None:
        layers = [ORIGIN_LINES, points, boundaries]
    else:
        layers = [boundaries, Zone(curves.undefined, window, "paper"), points]
    if (log.rows >= 0).any():
        layers.append(spotlight(story, Lookup(data.X, ROW), marker_size(len(data)), wrong))
    shown = story.limits.on(window)
    drawn = View(
        Axis(shown.x, name(story.feature_names[0])),
        Axis(shown.y, name(story.feature_names[1])),
        [tints if calm else When(SLOW, tints), layers],
        notes=[Caption(inputs_text(story), "muted")] if log.data.lift else None,
        legend=keys,
        boxed=True,
        equal=shown.equal,
        leads=True,
        needs=(19, 19),
        widens=False,
    )
    return limited(story, drawn)


def inputs_text(story: Story) -> Varying:
    """What x holds. The two features go by their numbers, which leave room for the rest."""
    own = [f"x{j}".translate(SUBSCRIPTS) for j in (1, 2)]
    names = [*own, *(name(title(term, own)) for term in story.log.data.lift)]
    return story.in_its_units(words("scores.columns", names=joined("format.list", names)))


def unit_lines(story: Story, model: Network, curves: Traced) -> list[Varying]:
    """Where each hidden unit is 0. On lifted inputs, that is a curve too."""
    # For each unit, the matrix that picks its (w, b) out of a row of weights.
    picks = layers_of(np.eye(model.width), model.hidden)[0].transpose(1, 2, 0)
    if story.log.data.lift:
        scorer = curves.of_one_unit()
        outlines = [Outline(scorer, Dot(pick, curves.weights), False) for pick in picks]
        return [Border(outline, curves.window, "learner", THIN, True) for outline in outlines]
    to_data_units = model.one_unit.in_original_units(np.eye(3)).T
    lines = []
    for number, pick in enumerate(picks, 1):
        unit = words("network.unit", index=str(number).translate(SUBSCRIPTS))
        label = When(SLOW, unit) if model.hidden <= MOST_NAMED else ""
        line = Dot(to_data_units @ pick, curves.weights)
        lines.append(Line(line, "learner", THIN, "dashed", label, avoided=False))
    return lines
