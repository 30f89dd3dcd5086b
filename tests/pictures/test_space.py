"""The view of three inputs. The samples in the picture give away its angle."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.spatial import ConvexHull, HalfspaceIntersection, KDTree

import visualizer
from pictures import media
from pictures.reading import Picture
from pictures.test_views import lecture  # noqa: F401

X = np.array([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]])
LOG = visualizer.load("xor", lift="x1*x2", init="zero", eta=1, tie="mistake")
# 2·x₁ + 2·x₂ − 5·x₃ − 1 = 0 meets the edges of the unit box here.
CUTS = np.array([[0.5, 0, 0], [0, 0.5, 0], [0, 1, 0.2], [1, 1, 0.6], [1, 0, 0.2]])


def blots(picture, role):
    places = picture.find(role)
    places = places[places[:, 1] < max(word.top for word in picture.words) - 20]  # not the legend
    first = np.hypot(*(places - places[0]).T) < 40
    return [places[first].mean(axis=0), places[~first].mean(axis=0)]


def shows_the_plane(picture):
    """From one of the ways to tell which blot is which sample, the plane's outline follows."""
    circles, triangles = blots(picture, "class 0"), blots(picture, "class 1")
    top, origin = sorted(circles, key=lambda place: place[1])
    line = picture.find("line")
    misses = []
    for first, second in triangles, triangles[::-1]:
        seen = np.linalg.solve(np.column_stack([X, np.ones(4)]), [origin, first, second, top])
        corners = CUTS @ seen[:3] + seen[3]
        outline = np.linspace(corners, np.roll(corners, 1, axis=0), 200).reshape(-1, 2)
        apart = KDTree(line).query(outline)[0], KDTree(outline).query(line)[0]
        misses.append(max(np.quantile(distances, 0.98) for distances in apart))
    assert min(misses) < 0.008 * len(picture.pixels)
    assert "z = 2·x₁ + 2·x₂ + (−5)·x₁x₂ + (−1)" in picture.text


def test_a_file_shows_the_plane_of_the_lifted_xor(tmp_path):
    visualizer.figure(LOG, tmp_path / "space.pdf", view="space", size=(1600, 900))
    shows_the_plane(Picture(*media.pdf_page(tmp_path / "space.pdf", 1600)))


def test_the_player_shows_the_same_plane(lecture):  # noqa: F811
    page = lecture(LOG, "update=29", view="space")
    page.keyboard.press("End")
    shows_the_plane(media.canvas_picture(page, "#stage"))


@pytest.mark.parametrize("standardize", [False, True])
def test_the_plane_of_a_table_cuts_its_box(standardize):
    points = np.random.default_rng(1).normal(size=(40, 3)) * (1, 30, 0.2) + (5, -100, 0)
    labels = points @ (1, 0.03, 4) > 2
    log = visualizer.train(points, labels, standardize=standardize, epochs=300)
    ax = visualizer.panel(log, "space", ax=Figure().subplots())
    wrong = log.predict(points) != labels
    groups = [(labels == c) & (wrong == hollow) for c in (0, 1) for hollow in (False, True)]
    drawn = np.vstack([dots.get_offsets().data for dots in ax.collections])
    inputs = np.column_stack([np.vstack([points[group] for group in groups]), np.ones(40)])
    seen = np.linalg.lstsq(inputs, drawn)[0]
    np.testing.assert_allclose(inputs @ seen, drawn, atol=1e-9)

    plane = log.in_original_units(log.weights[-1])
    walls = np.c_[np.r_[np.eye(3), -np.eye(3)], np.r_[-points.max(0), points.min(0)]]
    inner = 0.99 * points[(points @ plane[:3]).argmin()] + 0.01 * points.mean(0)
    corners = HalfspaceIntersection(np.vstack([walls, plane]), inner).intersections
    cuts = corners[abs(corners @ plane[:3] + plane[3]) < 1e-9] @ seen[:3] + seen[3]
    ring = ax.patches[0].get_path().vertices[:-1]
    assert KDTree(ring).query(cuts)[0].max() < 1e-6
    assert ConvexHull(ring).volume == pytest.approx(ConvexHull(cuts).volume)
