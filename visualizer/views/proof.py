"""The convergence proof: ‖w‖ lies between two bounds, which must cross."""

from math import ceil, floor, log10

import numpy as np

from ..analysis import theory
from ..data.dataset import Array
from ..log.scoring import lengths
from ..story.geometry import padded
from ..story.moments import SHOWN
from ..story.numbers import as_shown, decimals_for, rough, rounded_up
from ..story.telling import Story
from ..story.values import Lookup, Varying, When
from ..story.wording import Number, words
from .layers import Axis, Caption, Curve, Key, Label, Marker, Region, View
from .series import counting_axis, dot, drawn

NEAR = 8  # bounds that cross within this many lengths of the run leave it room on plain axes
FARTHEST = 10**300  # a float can hardly count past this
SMOOTH = np.linspace(0, 1, 120)
INKS = {"upper": "alert", "lower": "pocket"}


def view(story: Story) -> View:
    log = story.log
    sizes = lengths(log.weights)
    margin = theory.largest_margin(log) if theory.follows_standard_rule(log) else None
    if margin and NEAR * max(log.updates, 1) < margin.bound < FARTHEST:
        chart = in_powers(margin, sizes)
    else:
        chart = plainly(story, margin, sizes)
    decimals = decimals_for(sizes)
    length = Number(Lookup(as_shown(sizes, decimals), SHOWN), decimals)
    title = "proof.length_with_b" if log.model.bias else "proof.length"
    heading = [Caption(words(title, length=length))]
    return chart._replace(heading=heading, notes=verdict(story, margin), needs=(22, 17))


def plainly(story: Story, margin: theory.Margin | None, sizes: Array) -> View:
    """On plain axes, which reach past the crossing if there is one."""
    log, settings = story.log, story.log.settings
    crosses = margin and margin.bound < FARTHEST
    last = ceil(1.5 * (margin.bound + 1)) if margin and crosses else max(log.updates, 1)
    k, x, bounds = SMOOTH**2 * last, drawn(log.updates), {}
    if settings and settings.standard:
        bounds["upper"] = theory.longest(sizes[0], settings.eta * theory.radius(log), k)
    if margin:
        bounds["lower"] = margin.lower(k)
    axis = counting_axis(log.updates, words("proof.axis"))._replace(span=(0, last))
    layers = [
        between(k, bounds["lower"], bounds["upper"]) if margin else None,
        [Curve(k, values, INKS[name]) for name, values in bounds.items()],
        crossing(margin, margin.crossing) if margin and crosses else None,
        Curve(x, sizes[x], "ink", 0.11, SHOWN),
        dot(SHOWN, Lookup(as_shown(sizes, decimals_for(sizes)), SHOWN), "ink"),
    ]
    top = padded(np.concatenate([[0], sizes, *bounds.values()]))[1]
    return View(axis, Axis((0, top)), layers, legend=keys(*bounds))


def in_powers(margin: theory.Margin, sizes: Array) -> View:
    """Axes in powers of ten show the run and the crossing together, however far apart they are."""
    right = 1.25 * log10(margin.bound)
    k = 10 ** (SMOOTH * min(right, 305))
    top = log10(margin.lower(k)[-1])
    bottom = floor(log10(min(sizes[sizes > 0].min(initial=np.inf), margin.upper(k)[0])) - 0.3)
    bottom = max(bottom, floor(log10(margin.upper(k)[0])) - 3)

    def height(values: Array) -> Array:
        """What is too small for the axis, as 0 is, lies along its foot."""
        return np.log10(np.maximum(values, 10.0**bottom))

    across, lower, upper = np.log10(k), height(margin.lower(k)), height(margin.upper(k))
    enters = max(0, int((lower > bottom).argmax()) - 1)
    # Three decimals are finer than a pixel, and keep a long run's page small.
    x, y = np.log10(np.arange(len(sizes)).clip(1)).round(3), height(sizes).round(3)
    some = np.unique(np.geomspace(1, len(sizes), 400).round().astype(int))[:-1]
    some = np.append(some, len(sizes) - 1)
    place = Lookup(x, SHOWN)
    layers = [
        between(across, lower, upper),
        [
            Curve(across, upper, INKS["upper"]),
            Curve(across[enters:], lower[enters:], INKS["lower"]),
        ],
        crossing(margin, tuple(map(log10, margin.crossing))),
        Curve(x[some], y[some], "ink", 0.11, When(SHOWN, place, -1)),
        When(SHOWN, dot(place, Lookup(y, SHOWN), "ink")),
    ]
    return View(
        Axis((0, float(across[-1])), words("proof.axis_in_powers"), "powers"),
        Axis((bottom, top + 0.06 * (top - bottom)), "", "powers"),
        layers,
        legend=keys(*INKS),
    )


def keys(*bounds: str) -> list[Key]:
    return [Key("line", INKS[name], words(f"proof.{name}")) for name in bounds]


def between(x: Array, lower: Array, upper: Array) -> Region:
    """Where ‖w‖ has to stay. It narrows to nothing."""
    x, lower, upper = (values[lower <= upper] for values in (x, lower, upper))
    return Region(np.append(x, x[::-1]), np.append(lower, upper[::-1]), "tint0")


def crossing(margin: theory.Margin, at: tuple[float, ...]) -> list[Varying]:
    text = words("proof.crossing", count=rounded_up(margin.bound))
    label = Label(text, at, "ink", 1, (-0.6, 0.9), bold=True)
    return [Marker(at, "ring", "ink", 1), label if margin.bound else None]


def verdict(story: Story, margin: theory.Margin | None) -> list[Caption]:
    if margin:
        lines = [
            words("proof.margin", gamma=rough(margin.gamma), radius=rough(margin.radius)),
            words("proof.bound", count=rounded_up(margin.bound)),
        ]
        return [Caption(line, "muted") for line in lines]
    why = theory.why_no_mistake_bound(story.log)
    ink = "muted" if why == "margin" else "alert"
    return [Caption(words(f"proof.{key}"), ink) for key in (f"void_{why}", f"void_{why}_so")]
