"""Every sheet is read back from its PDF, as a student would see it, and solved by hand."""

import re
import subprocess
from fractions import Fraction
from unicodedata import normalize

import numpy as np
import openpyxl
import pypdf
import pypdfium2
import pytest
from PIL import Image

import visualizer
from helpers import cli
from visualizer.course.perceptron import train
from visualizer.data.tables.roster import read_roster
from visualizer.story.catalogue import messages

NAMES = ["João da Silva", "Ana Souza", "Zoë O'Neil"]


def pages(path):
    """Each page as its pieces of text."""
    found = []
    for page in pypdfium2.PdfDocument(path):
        texts = page.get_textpage()
        pieces = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=texts)
        found.append([piece.extract().strip() for piece in pieces])
    return found


def numbers(*texts):
    return [Fraction(n) for n in re.findall(r"-?[\d.]*\d", " ".join(texts).replace("−", "-"))]


def as_set(page):
    """The problem on a page. Its numbers are fractions, so that sums are exact."""
    text = " ".join(page)
    *start, eta = numbers(re.search(r"Start from (.*?η = [\d.]+)", text)[1])
    table = [page.index(heading) for heading in ("point", "x₁", "x₂", "y")]
    x1, x2, y = (numbers(*page[at + 1 : at + table[1] - table[0]]) for at in table[1:])
    tie = "mistake" if "as a mistake" in text else "positive" if "z ≥ 0" in text else "negative"
    return np.array([x1, x2]).T, np.array(y), start, eta, tie


def by_hand(X, y, start, eta, tie):
    """The rule as the sheet words it. Each row is what the table asks for."""
    w, rows = np.array(start), []
    for epoch in range(1, 50):
        before = len([row for row in rows if row[0]])
        for point, (x, label) in enumerate(zip(X, y, strict=True), 1):
            x = np.append(x, 1)[: len(w)]
            z = w @ x
            guess = {"positive": 1, "negative": 0, "mistake": 1 - label}[tie] if z == 0 else z > 0
            w = w + eta * (label - guess) * x
            rows.append((label != guess, [epoch, point, z, guess, *w]))
        if (updates := len([row for row in rows if row[0]])) == before:
            return [row for _, row in rows], [*w, updates, epoch]
    raise AssertionError("it does not converge")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"points": 4, "updates": (1, 2), "paper": "letter"},
        {"points": 12, "updates": (8, 8), "eta": 0.1},
        {"updates": (10, 14), "init": (0.5, -1, 0), "eta": 0.25},
        {"init": (1, 2, -3)},
        {"tie": "positive", "init": "zero"},
        {"tie": "negative", "eta": 0.1},
        {"tie": "mistake", "init": "zero", "bias": False},
    ],
    ids=str,
)
def test_every_key_is_the_solution_of_its_sheet(options, tmp_path):
    visualizer.worksheet(tmp_path, copies=8, **options)
    questions, keys = pages(tmp_path / "questions.pdf"), pages(tmp_path / "keys.pdf")
    (fewest, most), seen, scores = options.get("updates", (4, 7)), set(), []
    assert len(questions) == len(keys) == 8
    for copy, (question, key) in enumerate(zip(questions, keys, strict=True), 1):
        X, y, start, eta, tie = problem = as_set(question)
        rows, results = by_hand(*problem)
        assert key[1 : len(question)] == question[1:]
        assert numbers(*key[len(question) :]) == [n for row in (*rows, results) for n in row]
        assert fewest <= results[-2] <= most and len(rows) < 42
        assert len(set(map(tuple, X))) == len(X) == options.get("points", 6)
        assert abs(X).max() <= 4 and all(n.denominator == 1 for n in X.flat)
        if start[2:] == [0] and tie == "positive":  # the textbook's own conventions
            w = np.array([int(n * 100) for n in start[:2]])  # whole hundredths keep it exact
            last = train(X, y, w, lambda epoch: range(len(y)), int(eta * 100))[0][-1]  # noqa: B023
            assert [*last.w, last.b, 100 * last.update] == [100 * n for n in results[:-1]]
        log = visualizer.load(tmp_path / "runs" / f"Copy-{copy}.json")
        assert log.weights[-1] == pytest.approx(np.array(results[:-2], float))
        assert (log.data.X == X).all() and log.converged
        seen.add(str(X))
        scores += [row[2] for row in rows]
    assert len(seen) == 8 and (0 in scores) == ("tie" in options)


def test_the_grid_shows_the_points_and_the_key_adds_the_line(pdftoppm, tmp_path):
    (log,) = visualizer.worksheet(tmp_path).values()
    for name in "questions", "keys":
        words = [pdftoppm, "-r", "288", "-gray", "-singlefile", f"{name}.pdf", name]
        subprocess.run(words, cwd=tmp_path, check=True)
    question, key = (np.array(Image.open(tmp_path / f"{n}.pgm")) for n in ("questions", "keys"))
    page = pypdfium2.PdfDocument(tmp_path / "questions.pdf")[0]
    texts = page.get_textpage()
    pieces = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=texts))
    words = [piece.extract().strip() for piece in pieces]
    middles = np.array([np.reshape(piece.get_bounds(), (2, 2)).mean(axis=0) for piece in pieces])
    ticks = words.index("−5")  # then each value's label across, and its label up
    origin = np.array([middles[ticks + 10, 0], middles[ticks + 11, 1]])
    unit = (middles[ticks + 20, 0] - origin[0]) / 5

    def shade(picture, point):
        x, y = origin + unit * np.asarray(point)
        return picture[round(4 * (page.get_height() - y)), round(4 * x)]

    assert [shade(question, x) for x in log.data.X] == [(0x92, 0x44)[y] for y in log.data.y]
    labels = ticks + 24
    assert words[labels : labels + 6] == list("123456")
    assert abs((middles[labels : labels + 6] - origin) / unit - log.data.X).max() < 0.5
    w = np.array(log.w)
    on_line = [-log.b * w / (w @ w) + t * w[::-1] * (1, -1) / np.hypot(*w) for t in (-1.3, 0, 1.3)]
    assert max(shade(key, point) for point in on_line) < 40
    assert max(shade(question, point) for point in on_line) > 200


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.276, 841.89)), ("letter", (612, 792))])
def test_a_question_says_nothing_of_its_answer(paper, size, tmp_path):
    """A short exercise and a long one differ only in their start and their data."""
    found = []
    for updates in 1, 10:
        visualizer.worksheet(tmp_path, updates=updates, seed=987 + updates, paper=paper)
        reader = pypdf.PdfReader(tmp_path / "questions.pdf")
        (page,), (words,) = reader.pages, pages(tmp_path / "questions.pdf")
        assert list(page.mediabox[2:]) == pytest.approx(size, abs=0.01)
        strokes = [op for _, op in page.get_contents().operations].count(b"m")
        del words[words.index("x₁") : words.index("y") + 7]
        found.append(([w for w in words if "Start" not in w], dict(reader.metadata), strokes))
    assert found[0] == found[1]


def test_a_sheet_follows_from_the_seed_and_the_name_alone(tmp_path):
    def sheets(names, **options):
        visualizer.worksheet(tmp_path, students=names, **options)
        return pages(tmp_path / "questions.pdf")

    first = sheets(NAMES)
    assert sheets(["Somebody", NAMES[2], normalize("NFD", " João  da Silva")])[1:] == first[::-2]
    assert sheets(NAMES, seed=1)[0] != first[0]
    assert sheets(["Ana"])[0][1:3] == ["Ana", "1."]


def test_a_sheet_stays_the_same_from_release_to_release(tmp_path):
    log = visualizer.worksheet(tmp_path, students=NAMES)[NAMES[0]]
    assert log.data.X.T.tolist() == [[-1, 3, 4, 2, -1, -1], [-4, 0, 3, 1, -2, 4]]


def test_names_stay_text(tmp_path):
    names = [
        "Ana",
        "Ana",
        "ana",
        "Ana (2)",
        "../../x",
        "CON",
        "-rf $(a) {0}",
        "Zoë",
        "é" * 150,
        "?",
    ]
    logs = visualizer.worksheet(tmp_path / "out", students=names)
    shown = [page[1] for page in pages(tmp_path / "out" / "questions.pdf")]
    assert shown[:8] == ["Ana", "Ana (3)", *names[2:8]] and "…" in shown[8]
    stems = ["Ana", "Ana-3", "ana-4", "Ana-2", "x", "CON_", "rf-a-0", "Zoë", "é" * 50, "_"]
    assert [visualizer.load(tmp_path / f"out/runs/{s}.json").data.name for s in stems] == list(logs)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("{0}\n{1}\n{2}", "utf-8"),
        ("{0}\r\n\r\n{1} \r\n\r\n{2}\r\n", "utf-16"),
        ("{0},,\n{1},,\n{2},,\n,,\n", "utf-8-sig"),
        ("1\t{0}\n2\t{1}\n3\t{2}\n", "utf-8"),
        ("Turma B, 2026\n\nMatrícula;Nome do aluno;Nota\n1;{0};7,5\n2;{1};\n3;{2};9\n", "cp1252"),
        ('"Email","Student"\n"a@b.c","{0}"\n"d@b.c","{1}"\n"e@b.c","{2}"\n', "utf-8"),
        ("Last name,First name\nda Silva,João\nSouza,Ana\nO'Neil,Zoë\n", "utf-8"),
    ],
)
def test_a_class_list_as_people_save_it(text, encoding):
    assert read_roster(text.format(*NAMES).encode(encoding)) == NAMES


@pytest.mark.parametrize("form", ["Silva, Ana\nLi\nSá, Rui", 'name\nSilva, Ana\nLi\n"Sá, Rui"'])
def test_a_comma_may_be_part_of_a_name(form):
    assert read_roster(form.encode()) == ["Silva, Ana", "Li", "Sá, Rui"]


@pytest.mark.parametrize("text", ["Class B\n\nAna\nRui", "Ana,paid\nRui,late"])
def test_a_doubtful_list_needs_a_heading(text):
    with pytest.raises(visualizer.InputError, match=r"line 1 .* heading"):
        read_roster(text.encode())


def test_a_class_list_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Week 3"], [], ["No.", "Name"], *enumerate(NAMES):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert list(visualizer.worksheet(tmp_path, students=tmp_path / "class.xlsx")) == NAMES


def test_it_replaces_only_its_own_files(tmp_path):
    visualizer.worksheet(tmp_path, copies=4)
    for name in "Copy-3.json", "mine.json":
        (tmp_path / "runs" / name).write_text("mine")
    visualizer.worksheet(tmp_path, copies=2, seed=1)
    kept = sorted(path.stem for path in (tmp_path / "runs").iterdir())
    assert kept == ["Copy-1", "Copy-2", "Copy-3", "mine"]
    before = (tmp_path / "keys.pdf").read_bytes()
    with pytest.raises(visualizer.InputError, match=r"Copy-3\.json has been edited"):
        visualizer.worksheet(tmp_path, copies=3)
    assert (tmp_path / "keys.pdf").read_bytes() == before
    visualizer.worksheet(tmp_path, copies=3, force=True)
    assert visualizer.load(tmp_path / "runs" / "Copy-3.json").converged


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--updates 30:40 --copies 1000", "hardly any 6 points"),
        ("--updates 7:4", "must run forwards"),
        ("--init zero", "with --tie"),
        ("--init 1,2,3,4", "needs 2 weights"),
        ("--eta 0.00001", "3 decimals"),
        ("--points 500", "from 4 to 12"),
        ("--copies 1001", "from 1 to 1,000"),
        ("--copies 2 --students class.txt", "not both"),
        ("--students nobody.txt", "there is no file"),
        ("--students class.txt", "line 1 has several columns"),
    ],
)
def test_refusals_leave_nothing_behind(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.txt").write_text("Ana;Group A\nRui;Group B\n")
    result = cli("worksheet", "-o", "out", *words.split())
    assert result.exit_code == 1 and cause in result.output and not (tmp_path / "out").exists()


def test_there_is_room_for_words_a_third_longer(tmp_path, monkeypatch):
    for key, text in list(messages().items()):
        if key.startswith(("worksheet.", "table.")) and re.search("[a-z]{3}", text.split("{")[0]):
            filler = (" palavra" * 9)[: round(len(text) / 3)]
            monkeypatch.setitem(messages(), key, text + filler)
    visualizer.worksheet(tmp_path, points=12, tie="mistake", eta=0.25, paper="letter")
    page = pypdfium2.PdfDocument(tmp_path / "keys.pdf")[0]
    pieces = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]))
    left, bottom, right, top = np.array([piece.get_bounds() for piece in pieces]).T
    meets = (left[:, None] < right) & (bottom[:, None] < top)
    assert (meets & meets.T).sum() == len(pieces) and right.max() < page.get_width() - 30
    assert min(piece.get_font_size() for piece in pieces) >= 7
