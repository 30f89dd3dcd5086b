"""The playground's views. Its run is not known in advance, so the page supplies every cursor
from the live lesson: see static/lesson-cursors.js."""

from typing import Any

import numpy as np

from ..data.dataset import Dataset
from ..story.moments import ARRIVED, GLIDE, MISTAKEN, MOVED, SLOW, VISIT
from ..story.sums import inner_product
from ..story.values import Cursor, Lookup, Mix, Varying, When
from ..story.wording import Number, Vector, words
from ..views import bound
from ..views.arithmetic import mono
from ..views.boundary import dotted_line, halfplanes, own_line, true_line
from ..views.layers import SHAPES, Arrow, Axis, Caption, Curve, Key, Points, View
from ..views.plane import ORIGIN_LINES, marker_size, ringed
from ..views.series import dot

# The latest round. w, z and u have the signs that the reader chose for the normals.
X, LABEL, Z = Cursor("x"), Cursor("label"), Cursor("z")
OLD_W, NEW_W = Cursor("oldW"), Cursor("newW")
RULE = Cursor("rule")  # its text, or nothing if it is the standard one
AWAY = Cursor("away")
# The totals so far.
MISTAKES, BOUND = Cursor("mistakes"), Cursor("bound")
LOSS, RADIUS, NORM = Cursor("loss"), Cursor("radius"), Cursor("norm")
OBJECTION = Cursor("objection")  # why the theorem does not apply, if it does not
VERDICT_INK = When(MISTAKEN, "alert", "pocket")
ORIGIN = (0, 0)


def lesson_views(data: Dataset) -> dict[str, Any]:
    """The names of the axes and the classes are those of `data`."""
    points, mistakes = words("count.points", count=VISIT), words("count.mistakes", count=MISTAKES)
    return {
        "plane": plane(data),
        "chart": chart(),
        "passage": passage(data),
        "theorem": theorem(),
        "figures": figures(),
        "counter": words("format.parts", first=points, second=mistakes),
    }


def plane(data: Dataset) -> View:
    old, truth = Cursor("oldLine"), Cursor("truth")
    line = Mix(old, Cursor("newLine"), GLIDE, np.eye(3))
    sizes = [marker_size(count) for count in (30, 300, 2000, 20_000)]
    size, hollow = Lookup(sizes, Cursor("crowd")), Cursor("wasMistaken")
    places = Cursor("across"), Cursor("up")
    layers = [
        When(SLOW, halfplanes(line, truth), When(truth, true_line(truth))),
        ORIGIN_LINES,
        Points(*places, Cursor("classes"), Cursor("rows"), size, hollow, ARRIVED),
        When(SLOW, When(MOVED, dotted_line(old))),
        When(VISIT, own_line(line, "learner", words("plane.learner"))),
        # On a phone, even a ring and an arrow would flash if they jumped with a fast line.
        When(SLOW, When(VISIT, [ringed(X, LABEL, sizes[0], MISTAKEN, VERDICT_INK), arrows()])),
        When(
            truth, Arrow(ORIGIN, Cursor("uTip"), "truth", label=arrow_name("u", Cursor("uShrunk")))
        ),
    ]
    legend = [Key(SHAPES[c], f"class{c}", text) for c, text in enumerate(data.classes)]
    legend.append(Key("hollow", "ink", words("playground.was_mistaken")))
    x, y = (Axis(Lookup(Cursor("spans"), j), name) for j, name in enumerate(data.features))
    return View(x, y, layers, legend=legend, boxed=True, equal=True)


def arrow_name(key: str, shrunk: Varying) -> Varying:
    """An arrow that would leave the plane is drawn shorter, and its name says by how much."""
    return When(
        shrunk, words(f"playground.{key}_shrunk", by=Number(shrunk, 1)), words(f"plane.{key}")
    )


def arrows() -> Varying:
    """w, and after an update the old w and the step from it."""
    old, new = Cursor("oldTip"), Cursor("newTip")
    name = arrow_name("w", Cursor("wShrunk"))
    return [
        When(MOVED, [Arrow(ORIGIN, old, "frame"), Arrow(old, new, "alert", 0.11)]),
        Arrow(ORIGIN, Mix(old, new, GLIDE), "learner", label=name),
    ]


def chart() -> View:
    def staircase(heights: str, latest: Varying, ink: str) -> Varying:
        return [Curve(Cursor("stairs"), Cursor(heights), ink, 0.15), dot(VISIT, latest, ink)]

    return View(
        Axis((0, Cursor("lastRound")), words("series.round"), "whole"),
        Axis((0, Cursor("highest")), ticks="whole"),
        [
            When(OBJECTION, None, staircase("boundStairs", BOUND, "truth")),
            staircase("mistakeStairs", MISTAKES, "alert"),
        ],
        [
            Caption(words("count.mistakes", count=MISTAKES), "alert"),
            When(OBJECTION, None, Caption(words("bound.value", bound=Number(BOUND, 1)), "truth")),
        ],
    )


def passage(data: Dataset) -> View:
    headline = When(
        MISTAKEN, words("arrival.moved", sample=VISIT), words("arrival.right", sample=VISIT)
    )
    return View(
        heading=[When(VISIT, Caption(headline, VERDICT_INK), Caption(words("playground.start")))],
        notes=When(VISIT, sums(data), mono([words("plane.no_line")])),
    )


def sums(data: Dataset) -> Varying:
    x_decimals, w_decimals = Cursor("xDecimals"), Cursor("wDecimals")
    x, old = Vector(X, x_decimals, 2), Vector(OLD_W, w_decimals, 2)
    new, z = Vector(NEW_W, (2, 2), 2), Number(Z, 2)
    predicted = When(MISTAKEN, Lookup((1, 0), LABEL), LABEL)

    def signed(things: tuple[str, str], label: Varying) -> Varying:
        return When(AWAY, Lookup(things[::-1], label), Lookup(things, label))

    sign, relation = signed(("−", "+"), LABEL), signed(("<", ">"), predicted)
    fields = {"z": z, "relation": relation, "guess": Lookup(data.codes, predicted)}
    score = words("step.score", formula=inner_product(OLD_W, w_decimals, X, x_decimals, 2), z=z)
    verdict = When(MISTAKEN, words("step.mistake", **fields), words("step.right", **fields))
    step = words("step.w_sum", old=old, sign=sign, eta="1", x=x)
    standard = When(
        SLOW,
        mono([step, words("step.continued", result=new)]),
        mono([words("step.w_moves", sign=sign, w=new)]),
    )
    own = [words("step.rule", rule=RULE), words("weights.w", w=new)]
    past, tie = When(MOVED, "muted", "ink"), words("step.tie")
    return [
        mono([words("step.sample", x=x, y=Lookup(data.codes, LABEL))]),
        When(
            SLOW,
            mono([score, When(Z, verdict, tie)], past),
            mono([When(Z, words("step.brief", **fields), tie)], "muted"),
        ),
        When(MOVED, When(RULE, mono(own), standard), mono([words("step.w_stays", w=new)])),
    ]


def theorem() -> View:
    filled = bound.filled_in(LOSS, RADIUS, NORM, Cursor("termDecimals"))
    holds = [words("bound.formula"), words("step.equals", sum=filled, result=Number(BOUND, 1))]
    void = [words("bound.void"), OBJECTION]
    return View(
        notes=When(
            OBJECTION,
            [Caption(text, "alert") for text in void],
            [Caption(text, "truth") for text in holds],
        )
    )


def figures() -> dict[str, Varying]:
    """By the catalogue's name for each. The margin and L mean nothing once u has moved."""
    one_truth, unknown = Cursor("oneTruth"), words("playground.unknown")
    return {
        "points": words("playground.count", count=VISIT),
        "mistakes": words("playground.count", count=MISTAKES),
        "radius": Number(RADIUS, 2),
        "norm": Number(NORM, 2),
        "least_margin": When(VISIT, When(one_truth, Number(Cursor("margin"), 3), unknown), unknown),
        "loss": When(one_truth, Number(LOSS, 2), unknown),
    }
