"""Every view, page and worksheet is wholly translated, and Portuguese fits where English does."""

import json
import re
from itertools import combinations

import pytest

import visualizer
from helpers import ROOT, cli, load
from languages.catalogues import RUSSIAN, RUSSIAN_COUNTS, pseudo_language, russian
from visualizer.course.worksheets import folder
from visualizer.export import pictures
from visualizer.render.marks import Text
from visualizer.views import VIEWS
from visualizer.views.overlays import OVERLAYS

UNSUITED = "loss", "image", "space"  # to a plain run in the plane, so they only say why

IRIS = {"epochs": 2, "classes": ("versicolor", "virginica")}
CASES = [
    *(("tiny", {"eta": 0.5}, {"view": view}) for view in VIEWS if view not in UNSUITED),
    *(("tiny", {"eta": 0.5}, {"view": f"data,{view}"}) for view in UNSUITED),
    *(("tiny", {}, {"show": overlay}) for overlay in OVERLAYS),
    *(("tiny", {"learner": name, "eta": 0.02, "epochs": 5}, {}) for name in ("averaged", "margin")),
    *(("and", {"learner": name, "epochs": 5}, {}) for name in ("adaline", "logistic")),
    ("tiny", {"learner": "adaline"}, {}),
    ("tiny", {"tie": "mistake", "init": "zero", "standardize": True}, {}),
    ("tiny", {}, {"vs": [{"eta": 0.5}]}),
    ("tiny", {}, {"vs": [{"order": "shuffle"}, {"order": "reshuffle"}]}),
    ("tiny", {}, {"vs": [{"eta": 0.5}, {"eta": 0.1}, {"eta": 2}]}),
    ("tiny", {}, {"steps": (1, 4), "before": True}),
    ("overlapping", {"epochs": 2, "order": "shuffle"}, {}),
    ("margin", {"holdout": 0.3}, {}),
    ("xor", {}, {"view": "boundary,proof,weights"}),
    ("xor", {"eta": 1, "init": "zero"}, {}),
    ("xor", {"lift": "x1*x2"}, {}),
    ("moons", {"hidden": 3, "epochs": 3}, {}),
    ("moons", {"hidden": 3, "epochs": 3}, {"view": "neuron"}),
    ("halfplane", {"points": 20}, {}),
    ("iris", {"epochs": 2}, {}),
    ("iris", {"epochs": 2, "features": (3, 4)}, {}),
    ("iris", IRIS, {"view": "data,neuron,weights"}),
    ("digits", {"epochs": 1, "classes": (3, 8)}, {}),
    ("digits", {"epochs": 1, "classes": (1, 3, 8)}, {}),
]
SIZES = [(960, 540), (480, 270), (540, 540)]
LATIN, POINT = re.compile("[A-Za-z]{2,}"), re.compile(r"\d\.\d")
SPECIES = "setosa versicolor virginica"  # the data's own words, which may be shortened


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    return pseudo_language(tmp_path_factory.mktemp("pseudo") / "a.po")


@pytest.fixture
def frames(monkeypatch):
    """The texts of the start, of an update before and after, and of the end."""
    drawn = []

    def keep(scene, moments, path):
        marks = [*scene.backdrop, *scene.marks(moments)]
        drawn.append([mark for mark in marks if isinstance(mark, Text) and mark.text.strip()])

    monkeypatch.setattr(pictures, "save_still", keep)

    def draw(source, settings, look, **more):
        drawn.clear()
        moments = [{"step": 0}, {"step": 2, "before": True}, {"step": 2}, {}]
        for moment in [{}] if "steps" in look else moments:
            visualizer.figure(load(source, **settings), "unwritten.png", **look, **moment, **more)
        return list(drawn)

    return draw


def cut(texts):
    return [mark.text for mark in texts if re.search(r"…(?!\))", mark.text)]


def astray(texts, size):
    """Those that leave the page, or run into another."""

    def collide(a, b):
        across = min(a.right, b.right) - max(a.left, b.left)
        return min(across, min(a.bottom, b.bottom) - max(a.top, b.top)) > 1.5

    boxes = [(mark.text, mark.box) for mark in texts]
    off = [
        text for text, box in boxes if box.left < 0 or box.right > size[0] or box.bottom > size[1]
    ]
    return off + [(s, t) for (s, a), (t, b) in combinations(boxes, 2) if s != t and collide(a, b)]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_no_word_or_number_of_a_picture_bypasses_the_language(frames, pseudo, case):
    said = " ".join(mark.text for texts in frames(*case, lang=pseudo) for mark in texts)
    assert "ггг" in said and not POINT.search(said)
    assert [word for word in LATIN.findall(said) if word not in SPECIES] == []


@pytest.mark.parametrize("case", CASES, ids=str)
def test_portuguese_fits_wherever_english_does(frames, case):
    faults = []
    for size in SIZES:
        try:
            english = frames(*case, size=size)
        except visualizer.InputError:  # too many views for this size
            assert size != SIZES[0]
            continue
        for usual, texts in zip(english, frames(*case, size=size, lang="pt"), strict=True):
            for find in cut, lambda marks, size=size: astray(marks, size):
                if len(find(texts)) > len(find(usual)):
                    faults.append((size, find(texts)))
    assert not faults, faults


@pytest.mark.parametrize("options", [{}, {"paper": "letter", "tie": "mistake", "points": 12}])
def test_worksheets_are_translated_and_fit(monkeypatch, tmp_path, pseudo, options):
    pages = []

    def keep(path, paper, title, sheets):
        pages.extend([mark for mark in marks if isinstance(mark, Text)] for marks in sheets)
        path.touch()

    monkeypatch.setattr(folder, "write_pdf", keep)
    folder.worksheet(tmp_path / "a", eta=0.5, lang=pseudo, **options)
    said = " ".join(mark.text for page in pages for mark in page)
    assert "ггг" in said and not LATIN.search(said) and not POINT.search(said)
    pages.clear()
    folder.worksheet(tmp_path / "b", eta=0.5, lang="pt", **options)
    assert len(pages) == 2
    for page in pages:
        assert not cut(page) and not astray(page, folder.PAGES[options.get("paper", "a4")])
        assert min(mark.size for mark in page) >= 7


def test_ticks_on_your_own_axes_keep_their_commas_after_the_call():
    from matplotlib.figure import Figure

    ax = visualizer.panel(load("and"), ax=Figure().subplots(), lang="pt")
    ax.figure.draw_without_rendering()
    ticks = " ".join(label.get_text() for label in ax.get_xticklabels())
    assert "1,0" in ticks and "." not in ticks


SHOWN = """() => [document.body.innerText,
  ...[...document.querySelectorAll("canvas")]
    .flatMap((part) => (part.words ?? []).map(([t]) => t))]"""
OVERFLOWING = """() => [...document.querySelectorAll("html, body *")]
  .filter((part) => part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 1)
  .map((part) => part.id || `${part.tagName} ${part.innerText?.slice(0, 60)}`)"""
PAGES = {"step": ("step", "overlapping", "--epochs", 3), "playground": ("playground",)}


def tour(visit, path, size):
    """What the page says, and which of its parts are cut, as it is used."""
    page = visit("about:blank", home=path.as_uri(), size=size)
    page.add_init_script(path=ROOT / "tests/pictures/record-text.js")
    page.goto(path.as_uri())
    page.wait_for_selector("#arithmetic p", state="attached")
    said, overflowing = [], set()
    tabs = page.eval_on_selector_all(".tabs button", "tabs => tabs.map(tab => tab.value)")
    clicks = ["#next", *(f".tabs [value={tab}]" for tab in tabs), "#last"]
    for button in clicks if page.query_selector("#next") else ["#one"] * 3:
        page.eval_on_selector(button, "button => button.click()")
        page.evaluate("new Promise(requestAnimationFrame)")
        said += page.evaluate(SHOWN)
        overflowing |= set(page.evaluate(OVERFLOWING))
    return page, said, overflowing


@pytest.mark.parametrize("size", [(1280, 720), (375, 667)])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_in_portuguese_has_commas_and_fits(visit, tmp_path, name, size):
    for lang in "en", "pt":
        assert cli(*PAGES[name], "--lang", lang, "-o", tmp_path / f"{lang}.html").exit_code == 0
    _, english, usual = tour(visit, tmp_path / "en.html", size)
    page, said, overflowing = tour(visit, tmp_path / "pt.html", size)
    assert page.get_attribute("html", "lang") == "pt-BR"
    assert re.search(r"\(−?\d+,\d+; −?\d+,\d+\)", " ".join(said))
    assert [text for text in said if POINT.search(text)] == []
    assert len(overflowing) <= len(usual), overflowing - usual
    short, usually = ({text for text in each if text.endswith("…")} for each in (said, english))
    assert len(short) <= len(usually), short


def test_a_page_chooses_among_three_plural_forms(visit, tmp_path):
    path = tmp_path / "a.html"
    cli("playground", "--lang", russian(tmp_path / "ru.po"), "-o", path)
    end = "</script>\n</body>"
    path.write_text(path.read_text("utf-8").replace(end, f"window.say = say;{end}"), "utf-8")
    page = visit(path.as_uri())
    page.wait_for_function("() => window.say")
    counts = json.dumps(list(RUSSIAN_COUNTS))
    said = page.evaluate(f"() => {counts}.map((count) => say('count.updates', {{ count }}))")
    assert said == [RUSSIAN[form].format(count=count) for count, form in RUSSIAN_COUNTS.items()]
    assert page.evaluate("() => say('count.epochs', { count: 21 })") == "21 epochs"
