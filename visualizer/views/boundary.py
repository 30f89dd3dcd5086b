"""The decision boundary over the samples."""

from ..learners.relatives import RELATIVES
from ..log.scoring import ON_THE_LINE
from ..story.moments import AFTER, BEFORE, GLIDE, MOVED, RESTING, ROW, SLOW, by_kind
from ..story.numbers import number
from ..story.telling import Story
from ..story.values import Dot, Lookup, Minus, Varying, When, flat
from ..story.wording import Percent, words
from . import curved, scores
from .layers import Line, Normal, Side, View
from .overlays import overlaid
from .plane import (
    ORIGIN_LINES,
    class_keys,
    hollow_when_slow,
    marker_size,
    moving_weights,
    plane,
    samples,
    spotlight,
    window_of,
)

WIDTH = 0.18


def view(story: Story) -> View:
    data = story.log.data
    if story.curved:
        return curved.view(story)
    if not data.planar:
        return scores.view(story)
    weights = moving_weights(story)
    line, wrong = story.line(weights), story.wrong(weights)
    online = data.truth is not None
    label = words("plane.learner") if online else ""
    if leaves_a_pocket(story):
        label = by_kind("", end=words("plane.final", accuracy=Percent(story.accuracy())))
    extra = overlaid(story)
    layers = [
        lesson_sides(story, weights, data.truth) if data.truth else sides(story, weights),
        ORIGIN_LINES,
        extra.beneath,
        samples(story, hollow_when_slow(wrong), data.arriving),
        story.of_the_pocket(pocket_line(story)) if leaves_a_pocket(story) else None,
        extra.above,
        earlier_line(story),
        guides(story),
        own_line(line, "learner" if online else "ink", label),
        spotlight(story, Lookup(data.X, ROW), marker_size(len(data)), wrong),
        None if "vectors" in story.show else normals(story, line),
    ]
    drawn = plane(story, layers, flat([class_keys(story), extra.key]))
    return drawn._replace(notes=[drawn.notes, extra.notes])


def leaves_a_pocket(story: Story) -> bool:
    """Whether the run ends without converging, so that its best line is worth seeing too."""
    log = story.log
    if log.factors is not None:  # a relative of the perceptron is not meant to need one
        return False
    return log.stopped == "cap" or (log.stopped == "ended" and log.pocket.accuracy > log.accuracy)


def sides(story: Story, weights: Varying) -> Varying:
    """Each side in its class's tint. A tint that swung with a fast line would flash."""
    ties = ON_THE_LINE[story.log.model.tie]
    layers = [
        Side(
            [Dot(sign * story.to_data_units, weights)],
            f"tint{story.looks[label]}",
            ties == (label, label),
            words("plane.predicts", guess=story.labels[label]),
            f"wrong{story.looks[label]}",
        )
        for label, sign in enumerate((-1, 1))
    ]
    if ties == (1, 1):  # filling the whole plane is quicker, and the second side covers its part
        layers[:1] = Side([], layers[0].ink), layers[0]._replace(ink="")
    return When(SLOW, layers)


def lesson_sides(story: Story, weights: Varying, truth: tuple[float, ...]) -> Varying:
    """The halfplanes of y = +1, whether the normals point into them or away."""
    sign = -1 if story.away else 1
    return halfplanes(Dot(sign * story.to_data_units, weights), (*(sign * c for c in truth), 0))


def halfplanes(learner: Varying, truth: Varying) -> Varying:
    """The online lesson: the truth in blue, the learner in purple, paler where they agree."""
    return [
        When(SLOW, Side([learner], "learner_tint")),
        When(truth, Side([truth], "truth_tint")),
        When(SLOW, When(truth, Side([truth, learner], "both_tint"))),
        When(truth, true_line(truth)),
    ]


def true_line(truth: Varying) -> Line:
    return Line(truth, "truth", 0.14, label=words("plane.truth"))


def own_line(line: Varying, ink: str, label: Varying = "") -> Line:
    absent = When(RESTING, (words("plane.off_screen"), words("plane.no_line")))
    return Line(line, ink, WIDTH, label=When(SLOW, label), bold=True, absent=absent, avoided=SLOW)


def earlier_line(story: Story) -> Varying:
    dotted = dotted_line(story.line(story.weights(BEFORE)))
    return When(SLOW, When(MOVED, When(GLIDE, dotted)))


def dotted_line(line: Varying) -> Line:
    return Line(line, "muted", WIDTH, "dotted", words("plane.before"))


def guides(story: Story) -> Varying:
    """What else a relative's rule looks at: the weights behind a mean, or the margin's edges."""
    log = story.log
    if not (log.settings and log.settings.relative):
        return None
    state = When(GLIDE, AFTER, BEFORE)
    line = story.line(Lookup(log.judges, state))
    if log.settings.averaged:
        return When(SLOW, Line(line, "learner", 0.12, "dashed", words("averaged.line")))
    edges = [
        Line(
            Minus(line, (0, 0, z)),
            "learner",
            0.12,
            "dashed",
            words("relative.guide", z=number(z, 0)),
        )
        for z in RELATIVES[log.settings.learner].guides
    ]
    return When(SLOW, When(RESTING, edges))


def pocket_line(story: Story) -> Line:
    accuracy = Percent(story.pocket_accuracy)
    label, *absent = (
        words(f"plane.{key}", accuracy=accuracy)
        for key in ("pocket", "pocket_off_screen", "pocket_no_line")
    )
    line = story.line(story.weights(story.pocket))
    return Line(line, "pocket", WIDTH, label=label, bold=True, absent=tuple(absent))


def normals(story: Story, line: Varying, ink: str = "ink") -> Varying:
    # On unequal axes, or in other units than the weights', w would not look perpendicular.
    truth, model = story.log.data.truth, story.log.model
    if not window_of(story).equal or model.standardized:
        return None
    if truth is None:
        return When(SLOW, Normal(line, ink, words("plane.w")))
    return [
        Normal((*truth, 0), "truth", words("plane.u"), 2.8, (0, 0)),
        Normal(line, "learner", words("plane.w"), 4.6, None if model.bias else (0, 0)),
    ]
