"""Is this line, point, curve or number where a calculation says? Weights are (w₁, w₂, b)."""

import re

import numpy as np
from scipy.spatial import KDTree

from pictures import look


def numerals_in(text, phrase):
    """The numbers of each appearance of the phrase. A negative one may stand in brackets."""
    pattern = re.escape(look.PHRASES[phrase].replace(" ", "")).replace(r"\#", f"({look.NUMBER})")
    unbroken = re.sub(r"\s+(?=[=+−] )", "", text).replace(" ", "")
    plain = re.sub(r"\((−[\d.]+)\)", r"\1", unbroken)
    return [match.groups() for match in re.finditer(pattern, plain)]


def says(text, phrase, *values):
    """The phrase appears, with these values rounded to however many digits it prints."""
    printed = numerals_in(text, phrase)

    def agrees(numeral, value):
        shown, last_digit = look.number(numeral)
        return abs(shown - value) <= min(0.501 * last_digit, 0.1 * abs(value) + 0.005)

    assert any(all(map(agrees, numerals, values)) for numerals in printed), (
        f"{look.PHRASES[phrase]!r} should have {values}, but has {printed}"
    )


def gaps(places, others):
    """The distance from each place to the nearest of the others."""
    return KDTree(np.reshape(others, (-1, 2))).query(places)[0]


def traced(corners):
    """Places about a pixel apart, along straight lines through the corners."""
    far = np.append(0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum())
    steps = np.linspace(0, far[-1], int(far[-1]) + 2)
    return np.column_stack([np.interp(steps, far, values) for values in np.transpose(corners)])


def normal(chart, weights):
    """In pixels, the way in which z rises; its length is how much z rises in one pixel."""
    return np.divide(weights[:2], (chart.x_fit[0], chart.y_fit[0]))


def heights(chart, places, weights):
    """How many pixels each place lies from the line, into its positive side."""
    z = chart.values(places) @ weights[:2] + weights[2]
    return z / np.linalg.norm(normal(chart, weights))


def line(chart, weights, role, share=0.85):
    """At least this share of the line is drawn: a dotted line has gaps, and marks cross any."""
    across = normal(chart, weights) / np.linalg.norm(normal(chart, weights))
    corner = np.array([chart.left, chart.top])
    foot = corner - heights(chart, corner, weights) * across
    places = foot + np.outer(np.arange(-3000, 3000), (-across[1], across[0]))
    places = places[chart.holds(places, margin=3)]
    assert len(places) > 5 * chart.digit, "the line should cross the chart"
    drawn = np.mean(gaps(places, chart.find(role)) < 2)
    assert drawn >= share, f"the {role} should be at {weights}"


def region(chart, role, *sides):
    """The tint covers what is on the positive side of all these weights, and nothing else."""

    def depth(places):
        return np.min([heights(chart, places, weights) for weights in sides], axis=0)

    tinted = chart.find(role)
    everywhere = np.mgrid[chart.left : chart.right, chart.top : chart.bottom].reshape(2, -1).T
    area, inside = np.sum(depth(everywhere) > 0), depth(tinted) > -2
    assert inside.sum() > 0.6 * area, f"{role!r} should fill its side"
    assert (~inside).sum() < 0.02 * area, f"{role!r} should keep to its side"


def arrow_among(places):
    """The tail and the tip of the one arrow that these pixels make."""
    assert len(places) > 20, "there should be an arrow"
    centre = places.mean(axis=0)
    directions = np.linalg.svd(places - centre, full_matrices=False)[2]
    along, across = directions @ (places - centre).T
    ends = centre + np.outer((along.min(), along.max()), directions[0])
    head = along[abs(across) > 0.7 * abs(across).max()].mean()
    return ends if head > (along.min() + along.max()) / 2 else ends[::-1]


def normal_arrow(chart, weights, role):
    """All else in the line's colour is an arrow from the line, in the direction of w."""
    places = chart.find(role)
    tail, tip = arrow_among(places[abs(heights(chart, places, weights)) > chart.digit / 3])
    shown = np.diff(chart.values(np.array([tail, tip])), axis=0)[0]
    cosine = shown @ weights[:2] / np.linalg.norm(shown) / np.linalg.norm(weights[:2])
    assert cosine > 0.99, f"the arrow should point along {weights[:2]}, not {shown}"
    assert 0 < heights(chart, tail, weights) < chart.digit, "the arrow should start on the line"


def points(chart, X, y, wrong):
    """Each point that stands clear of others, of lines and of text has its class and verdict."""
    picture, places = chart.picture, chart.at(*X.T)
    assert chart.holds(places).all(), "every point should be inside the axes"
    size = look.point_size(len(X)) * chart.digit
    covers = chart.find("line", "line before", "pocket", "ring", "learner", "truth")
    clear = (KDTree(places).query(places, 2)[0][:, 1] > 1.2 * size) & (
        gaps(places, covers) > 0.4 * size
    )
    for word in picture.words:
        clear &= ((places < np.subtract(word[1:3], 3)) | (places > np.add(word[3:], 3))).any(axis=1)
    assert clear.sum() >= min(len(X) / 3, 50), "too few points stand clear"
    assert wrong[clear].any() or not wrong.any(), "no wrong point stands clear"
    shown = [look.point_in(picture.patch(*place, size)) for place in places[clear]]
    assert shown == list(zip(y[clear].tolist(), wrong[clear].tolist(), strict=True))
    inked = chart.find(*look.class_inks(0), *look.class_inks(1))
    inked = inked[gaps(inked, covers) > 2]  # a line's soft edge can have a point's colour
    assert np.mean(gaps(inked, places) > size) < 0.005, "there should be no other points"


def ring_centre(chart):
    ring = chart.find("ring")
    assert len(ring), "there should be a ring"
    return (ring.min(axis=0) + ring.max(axis=0)) / 2


def curve(chart, xs, ys, role, under=()):
    """Joined by slopes or by stairs, the curve has these values and no more.

    The roles in `under` may hide it. A dot at its end is allowed for.
    """
    corners = chart.at(xs, ys)
    assert chart.holds(corners, margin=-2).all(), f"the {role} curve should fit its axes"
    own = chart.find(role)
    shown = np.vstack([own, chart.find(*under)])
    missed = gaps(corners, shown) > chart.digit / 4
    assert not missed.any(), f"the {role} curve misses {chart.values(corners[missed])}"
    stairs = np.column_stack([corners[:, 0].repeat(2)[1:], corners[:, 1].repeat(2)[:-1]])
    stray = own[gaps(own, np.vstack([traced(corners), traced(stairs)])) > 0.7 * chart.digit]
    assert not len(stray), f"the {role} curve strays to {chart.values(stray)}"
    assert len(own) > np.ptp(corners[:, 0]) / 2, f"the {role} curve should be visible"


def level(chart, value, role):
    """A level line, dashed or whole, runs across the chart at this value."""
    inked = chart.find(role)
    along = inked[abs(inked[:, 1] - chart.at(0, value)[1]) < 2, 0]
    assert len(set(along)) > 0.3 * (chart.right - chart.left), f"the {role} should be at {value}"


def bars(chart, counts):
    """A bar for each epoch from the first, as high as its count."""
    inked = chart.find("bar", "growing bar")
    for epoch, count in enumerate(counts, 1):
        x, top = chart.at(epoch, count)
        column = inked[abs(inked[:, 0] - x) < 1, 1]
        assert abs(column.min(initial=chart.bottom) - top) < 3, f"epoch {epoch} made {count}"
