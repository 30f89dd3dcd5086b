"""The plane with the samples on it, which several views build on."""

import numpy as np

from ..data.dataset import SUBSCRIPTS, Array
from ..story.geometry import Window, window
from ..story.moments import (
    AFTER,
    ARRIVED,
    BEFORE,
    GLIDE,
    HELD,
    ROW,
    SAMPLED,
    SECRET,
    SLOW,
    Phase,
    from_phase,
)
from ..story.numbers import decimals_for, number, rough
from ..story.telling import Story
from ..story.values import Lookup, Mix, Varying, When
from ..story.wording import name, words
from .layers import SHAPES, Axis, Caption, Key, Line, Marker, Points, View

ORIGIN_LINES = [Line((1, 0, 0), "grid", avoided=False), Line((0, 1, 0), "grid", avoided=False)]
BENEATH = 1.8  # a point under one of another class is this much larger, so that both show


def marker_size(count: int) -> float:
    """The more points, the smaller."""
    return float(np.interp(np.log10(count), (1, 2, 3.3, 5), (0.95, 0.6, 0.35, 0.2)))


def class_keys(story: Story, with_wrong: bool = True) -> list[Key]:
    keys = [
        Key(SHAPES[c], f"class{c}", text)
        for c, text in sorted(zip(story.looks, story.classes, strict=True))
    ]
    if with_wrong:
        keys.append(Key("hollow", "ink", words("plane.wrong")))
    if story.log.test_scorer:
        keys.append(Key("cross", "ink", words("test.key")))
    return keys


def window_of(story: Story) -> Window:
    return story.limits.on(window(story.log.data, story.stretched))


def plane(story: Story, layers: Varying, legend: list[Key]) -> View:
    shown, (across, up) = window_of(story), story.feature_names
    notes = standardizing(story) if story.log.model.standardized else []
    x, y = Axis(shown.x, name(across)), Axis(shown.y, name(up))
    drawn = View(x, y, layers, None, notes, legend, True, shown.equal, True, (19, 19))
    return limited(story, drawn)


def limited(story: Story, view: View) -> View:
    """Limits that the user chose are kept exactly, and a note counts the points beyond them."""
    if not any(story.limits):
        return view
    data = story.log.data
    clouds = [X for X in (data.X, data.test_X) if X is not None]
    beyond = sum(int(np.count_nonzero(~story.limits.hold(X))) for X in clouds)
    note = Caption(words("plane.beyond", count=beyond), "muted") if beyond else None
    return view._replace(notes=[view.notes, note], widens=False)


def standardizing(story: Story) -> list[Caption]:
    """How to get from the numbers on the axes to those that the weights apply to."""
    model, notes = story.log.model, []
    for j, feature in enumerate(story.feature_names):
        mean, spread = float(model.shift[j]), float(model.scale[j])
        text = words(
            "plane.standardized",
            index=str(j + 1).translate(SUBSCRIPTS),
            name=name(feature),
            sign="+" if mean < 0 else "−",
            mean=number(abs(mean), decimals_for(np.array([float(f"{spread:.3g}")]))),
            spread=rough(spread),
        )
        notes.append(Caption(text, "muted"))
    return notes


def moving_weights(story: Story) -> Mix:
    """The weights that the picture shows, which turn evenly as seen through its window."""
    (left, right), (bottom, top), _ = window_of(story)
    middle = (left + right) / 2, (bottom + top) / 2
    seen = np.array([[right - left, 0, 0], [0, top - bottom, 0], [*middle, 1]])
    return Mix(story.weights(BEFORE), story.weights(AFTER), GLIDE, seen @ story.to_data_units)


def held_when_fast(story: Story) -> Varying:
    """The weights of a picture with so much in motion that it would flash at every fast step."""
    moving = Mix(story.weights(BEFORE), story.weights(AFTER), GLIDE)
    return When(SLOW, moving, story.weights(HELD))


def held_note(note: Varying) -> Varying:
    """While such a picture lags behind the steps, this note gives way to one that says so."""
    return When(SLOW, note, Caption(words("plane.held", update=HELD), "muted"))


def hollow_once_answered(wrong: Varying) -> Varying:
    """A hollow sample would answer its step too soon, and in a quiz the next question too."""
    return When(SECRET, None, from_phase(Phase.PREDICTION, wrong))


def hollow_when_slow(wrong: Varying) -> Varying:
    """Whole clouds change their look as a line swings, so fast steps leave them plain."""
    return When(SLOW, hollow_once_answered(wrong))


def samples(
    story: Story, hollow: Varying, arriving: bool, places: Array | None = None
) -> list[Points]:
    """At their own two features, or at other `places`."""
    data, order = story.log.data, story.log.order
    X = data.X if places is None else places
    x, y, size = X[:, 0].copy(), X[:, 1].copy(), marker_size(len(data))
    covered = shares_its_place(X, story.sample_looks)[order]
    seen = story.limits.hold(X)[order] if places is None else np.True_
    trained = [
        Points(
            x,
            y,
            story.sample_looks,
            order[chosen],
            size * scale,
            hollow,
            Lookup(np.append(0, chosen.cumsum()), ARRIVED) if arriving else None,
        )
        for chosen, scale in ((seen & covered, BENEATH), (seen & ~covered, 1))
        if chosen.any()
    ]
    if places is not None or not (test := data.test):
        return trained
    held = held_points(story, test.X, judged=hollow is not None)
    rows = np.flatnonzero(story.limits.hold(test.X))
    return [*trained, held._replace(rows=rows)] if len(rows) else trained


def held_points(story: Story, places: Array, judged: bool = True) -> Points:
    """The test points, at these places."""
    log = story.log
    assert log.data.test_y is not None
    straight = log.linear and log.data.planar
    weights = moving_weights(story) if straight else story.weights()
    hollow = hollow_when_slow(story.tested(weights, "wrong")) if judged else None
    x, y, looks = places[:, 0].copy(), places[:, 1].copy(), np.take(story.looks, log.data.test_y)
    return Points(x, y, looks, np.arange(len(x)), marker_size(len(log.data)), hollow, test=True)


def shares_its_place(X: Array, y: Array) -> Array:
    """The samples that lie exactly under one of a later class."""
    places = np.unique(X[:, 0] + 1j * X[:, 1], return_inverse=True)[1]
    topmost = np.zeros(len(y), y.dtype)
    np.maximum.at(topmost, places, y)
    return np.asarray(y < topmost[places])


def spotlight(story: Story, at: Varying, size: float, wrong: Varying) -> Varying:
    """The sample that is being visited, brought to the front of the crowd and ringed."""
    own = hollow_when_slow(Lookup(wrong, ROW))
    look = Lookup(story.sample_looks, ROW)
    return When(SAMPLED, ringed(at, look, size, own, story.verdict_ink))


def ringed(at: Varying, label: Varying, size: float, hollow: Varying, ring: Varying) -> Varying:
    inks = [[f"{kind}{c}" for c in range(len(SHAPES))] for kind in ("class", "wrong")]
    ink = When(hollow, Lookup(inks[1], label), Lookup(inks[0], label))
    return [
        Marker(at, Lookup(SHAPES, label), ink, size, hollow),
        Marker(at, "ring", ring, size + 1.35),
    ]
