"""Figures for print, read back from their files."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

import visualizer
from helpers import cli, load
from visualizer.course.perceptron import train
from visualizer.render.theme import THEMES
from visualizer.story.telling import Story
from visualizer.views import fitting_views

COLUMN = "3.3inx2.5in"
RATES = [{"eta": 0.1}, {"eta": 10}, {"eta": 0.5}]


def words_in(path):
    """Each piece of text on the first page, with its size in points and its box."""
    page = pypdfium2.PdfDocument(path)[0]
    texts, found = page.get_textpage(), []
    for piece in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=texts):
        matrix = piece.get_matrix()
        if piece.container:  # the backdrop
            matrix = matrix.multiply(piece.container.get_matrix())
        box = piece.get_bounds()
        box = piece.container.get_matrix().on_rect(*box) if piece.container else box
        size = piece.get_font_size() * np.hypot(matrix.a, matrix.b)
        if text := piece.extract().strip():
            found.append((text, size, box))
    return found


def drawn(tmp_path, source="tiny", **options):
    visualizer.figure(load(source), tmp_path / "figure.pdf", **options)
    return words_in(tmp_path / "figure.pdf")


def texts(tmp_path, source="tiny", **options):
    return [text for text, _, _ in drawn(tmp_path, source, **options)]


@pytest.mark.parametrize(
    ("size", "inches"),
    [(COLUMN, (3.3, 2.5)), ("8,5 x 6 cm", (8.5 / 2.54, 6 / 2.54)), ("120MMx3in", (120 / 25.4, 3))],
)
def test_the_page_is_exactly_the_size_asked_for(size, inches, tmp_path):
    for kind in "pdf", "svg", "png":
        assert cli("figure", "tiny", "--size", size, "-o", tmp_path / f"a.{kind}").exit_code == 0
    points = pytest.approx(np.multiply(inches, 72), abs=1e-3)
    assert list(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].mediabox[2:]) == points
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert [float(svg.get(side).removesuffix("pt")) for side in ("width", "height")] == points
    with Image.open(tmp_path / "a.png") as image:
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert image.size == tuple(round(300 * side) for side in inches)


@pytest.mark.parametrize(
    ("source", "size", "options"),
    [
        *((name, COLUMN, {}) for name in ("tiny", "overlapping", "halfplane", "xor")),
        *(
            ("tiny", "12cmx9cm", {"view": view, "step": 3})
            for view in fitting_views([Story(load("tiny"))])
        ),
        ("moons", "6.5inx2.8in", {"vs": [{"eta": 1}, {"eta": 0.1}]}),
        ("moons", "6.5inx4in", {"vs": [{"learner": "logistic"}, {"learner": "adaline"}]}),
        ("digits", "6.5inx4in", {"view": "data"}),
        ("tiny", "6.5inx3.5in", {"step": 3}),
        ("tiny", "6.5inx2.3in", {"steps": (1, 4)}),
        ("tiny", "6.5inx2.8in", {"vs": RATES[:2]}),
        ("overlapping", "16cmx14cm", {"vs": RATES}),
        ("tiny", "40inx30in", {}),
    ],
)
def test_type_is_7_points_or_more_and_nothing_collides(source, size, options, tmp_path):
    words = drawn(tmp_path, source, size=size, **options)
    width, height = pypdf.PdfReader(tmp_path / "figure.pdf").pages[0].mediabox[2:]
    assert min(size for _, size, _ in words) >= 7
    for text, _, (left, bottom, right, top) in words:
        assert left >= 0 and bottom >= 0 and right <= width and top <= height, text
        assert not text.endswith("…")
    for (a, _, p), (b, _, q) in combinations(words, 2):
        assert not (p[0] < q[2] and q[0] < p[2] and p[1] < q[3] and q[1] < p[3]), (a, b)


def test_a_small_page_has_fewer_views_unless_they_were_asked_for(tmp_path):
    assert "accuracy 100%" in texts(tmp_path, size="6.5inx3.5in")
    assert "accuracy 100%" not in texts(tmp_path, size=COLUMN)
    with pytest.raises(visualizer.InputError, match="type of 7 pt"):
        drawn(tmp_path, size=COLUMN, view="boundary,arithmetic,accuracy")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("figure tiny -o a.pdf --size 3.3x2.5", "have a unit"),
        ("figure tiny -o a.pdf --size 3mmx2mm", "from 1 to 48 inches"),
        ("figure tiny -o a.pdf --size 1inx1in", "type of 7 pt"),
        (
            "figure margin -o a.pdf --size 3.9x4.2in --standardize --holdout 0.2 --vs eta=2"
            " --show margin,vectors,numbers",
            "enlarge it",
        ),
        ("figure tiny -o a.pdf --xlim 3,3", "--xlim must run"),
        ("figure tiny -o a.pdf --ylim nan,3", "--ylim must run"),
        ("figure digits -o a.pdf --xlim 0,3", "two features"),
        ("figure tiny -o a.pdf --xlim 0,3 --view accuracy", "must include boundary"),
        ("figure tiny -o a.pdf --hide axes", "title, counter, legend"),
        ("figure tiny -o a.pdf --steps 1:8", "7 updates"),
        ("figure overlapping -o a.pdf --steps 1:", "limit of 24"),
        ("figure tiny -o a.pdf --steps 1:2 --step 1", "does not go with"),
        ("animate tiny -o a.gif --size 8cmx6cm", "in pixels"),
        ("animate tiny -o a.pdf --duration 8", "no --duration"),
        ("animate tiny -o a.gif --duration 8 --fps 10", "does not go with"),
        ("animate tiny -o a.gif --duration 0", "from 2 to"),
        ("animate overlapping -o a.gif --duration 4 --pace update", "cannot all be shown"),
    ],
)
def test_refusals(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli(*words.split())
    assert result.exit_code == 1 and cause in result.output and not list(tmp_path.iterdir())


def test_each_part_can_be_hidden_alone(tmp_path):
    parts = {
        "title": "Eight points, η = 1",
        "counter": "epoch 1 of 4 · update 3 of 7",
        "legend": "misclassified",
    }
    for hidden in parts:
        shown = texts(tmp_path, step=3, hide=hidden)
        assert [part for part, text in parts.items() if text not in shown] == [hidden]


@pytest.mark.parametrize("moment", [{"step": 0}, {"step": 2, "before": True}, {"steps": (0, 2)}])
@pytest.mark.parametrize("source", ["tiny", "xor"])
def test_a_question_is_the_same_however_long_the_run_goes_on(source, moment, tmp_path):
    def picture(epochs, hide):
        log = visualizer.load(source, eta=1, init=(-3, 3), epochs=epochs)
        visualizer.figure(log, tmp_path / "a.svg", hide=hide, **moment)
        return (tmp_path / "a.svg").read_bytes()

    assert picture(1, "counter") == picture(100, "counter")
    assert "steps" in moment or picture(1, None) != picture(100, None)


def test_without_the_counter_no_chart_or_compared_run_counts_the_updates(tmp_path):
    for options in {"view": "accuracy"}, {"vs": {"eta": 2}}:
        assert any(text.endswith("7") for text in texts(tmp_path, step=0, **options))
        assert not any("7" in text for text in texts(tmp_path, step=0, hide="counter", **options))


def test_limits_are_exact_and_points_beyond_them_are_not_drawn(tmp_path):
    from scipy import ndimage

    log, xlim, ylim = load("tiny"), (-1.5, 3.5), (-2, 3.6)
    options = {"xlim": xlim, "ylim": ylim, "view": "boundary", "hide": "legend"}
    assert "4 points lie off the plot" in texts(tmp_path, **options)
    visualizer.figure(log, tmp_path / "a.png", **options)
    pixels = np.array(Image.open(tmp_path / "a.png"))

    def painted(*inks):
        codes = [list(bytes.fromhex(THEMES["light"][ink][1:])) for ink in inks]
        mask = np.any([(pixels == code).all(axis=2) for code in codes], axis=0)
        return ndimage.binary_opening(mask, iterations=2)

    rows, columns = painted("tint0", "tint1").nonzero()
    blobs, count = ndimage.label(painted("class0", "class1"))
    down, across = np.transpose(ndimage.center_of_mass(blobs, blobs, range(1, count + 1)))
    x = np.interp(across, (columns.min(), columns.max()), xlim)
    y = np.interp(down, (rows.min(), rows.max()), ylim[::-1])
    found = sorted(zip(x, y, strict=True), key=lambda point: np.round(point).tolist())
    assert np.array(found) == pytest.approx(np.array([(-1, 3), (0, 0), (3, -1), (3, 3)]), abs=0.05)


def test_a_grid_shows_each_update_with_one_legend(tmp_path):
    data = load("tiny").data
    lines = train(data.X, data.y, np.array([-3.0, 3]), lambda epoch: range(8), 1)[0]
    shown = texts(tmp_path, steps=(1, 4))
    assert shown.count("misclassified") == 1
    for k in range(1, 5):
        weights = "w = ({:g}, {:g}), b = {:g}".format(*lines[k].w, lines[k].b).replace("-", "−")
        assert shown[shown.index(f"Update {k}") + 1] == weights


def test_a_small_plane_says_whole_words_or_nothing(tmp_path):
    log = visualizer.load("xor", init="zero", eta=1)
    visualizer.figure(log, tmp_path / "grid.pdf", steps=(3, 6), size="6.5inx2.3in")
    text = pypdf.PdfReader(tmp_path / "grid.pdf").pages[0].extract_text()
    assert "…" not in text and text.count("off-screen") == 2  # updates 3 and 5


def test_the_counters_of_four_long_runs_are_whole(tmp_path):
    rivals = [{"learner": name} for name in ("logistic", "adaline", "averaged")]
    visualizer.figure(load("moons"), tmp_path / "four.pdf", vs=rivals)
    text = pypdf.PdfReader(tmp_path / "four.pdf").pages[0].extract_text()
    assert "…" not in text and text.count("update 20,000 of 20,000") == 3


def test_logistic_regression_names_the_users_label(tmp_path):
    log = visualizer.train([[1, 2], [4, 4]], [1, 5], learner="logistic", epochs=1)
    visualizer.figure(log, tmp_path / "step.pdf", step=2, before=True, view="arithmetic")
    assert "y = 5, counted as 1" in pypdf.PdfReader(tmp_path / "step.pdf").pages[0].extract_text()
