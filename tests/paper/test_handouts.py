import csv
import re
import subprocess
from ast import literal_eval
from itertools import pairwise

import numpy as np
import pypdf
import pytest
from markdown import markdown

import visualizer
from helpers import cli, load


def visits_of_tiny():
    """Each visit by a plain loop: whether it updates, and epoch, sample, x, y, z, ŷ, w and b."""
    data, w, rows = load("tiny").data, np.array([-3, 3, 0]), []
    for epoch in range(1, 5):
        for sample, (x, y) in enumerate(zip(data.X, data.y, strict=True), 1):
            z = w @ (*x, 1)
            w = w + (y - int(z >= 0)) * np.array([*x, 1])
            rows.append((y != (z >= 0), [epoch, sample, *x, y, z, int(z >= 0), *w]))
    return rows


def expected(pace):
    return [row for updates, row in visits_of_tiny() if updates or pace == "sample"]


def without_counts(lines):
    """The ten numbers before the accuracy, of each line that has so many."""
    rows = [re.findall(r"-?[\d.]+", line.replace("−", "-")) for line in lines]
    return [list(map(float, row[-11:-1])) for row in rows if len(row) > 11]


def compiled(pdflatex, path):
    words = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", path.name]
    run = subprocess.run(words, cwd=path.parent, capture_output=True, text=True)
    assert run.returncode == 0 and "Overfull" not in run.stdout, run.stdout
    return [page.extract_text() for page in pypdf.PdfReader(path.with_suffix(".pdf")).pages]


@pytest.mark.parametrize("pace", ["update", "sample"])
def test_markdown(pace, tmp_path):
    assert cli("train", "tiny", "--pace", pace, "-o", tmp_path / "steps.md").exit_code == 0
    page = markdown((tmp_path / "steps.md").read_text(encoding="utf-8"), extensions=["tables"])
    assert without_counts(page.split("<tr>")) == expected(pace)


@pytest.mark.parametrize("pace", ["update", "sample"])
def test_latex_compiles_alone_and_within_a_document(pace, pdflatex, tmp_path):
    visualizer.save(load("tiny"), tmp_path / "steps.tex", pace=pace)
    own = r"\documentclass{article}\begin{document}\input{steps}\par The end\end{document}"
    (tmp_path / "own.tex").write_text(own.replace(r"\begin", r"\textwidth=18cm\begin"))
    for name in "steps.tex", "own.tex":
        (text,) = compiled(pdflatex, tmp_path / name)
        assert without_counts(text.splitlines()) == expected(pace)
    assert "The end" in text


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("overlapping", {"standardize": True, "epochs": 20}),
        ("halfplane", {}),
        ("digits", {}),
        ("iris", {"epochs": 3, "classes": "setosa,versicolor,virginica"}),
        ("xor", {"hidden": 2, "epochs": 5}),
        ("and", {"learner": "adaline", "epochs": 2, "eta": 1e-9}),
    ],
)
def test_any_run_compiles(source, options, pdflatex, tmp_path):
    log = visualizer.load(source, **options)
    visualizer.save(log, tmp_path / "steps.tex")
    assert "".join(compiled(pdflatex, tmp_path / "steps.tex")).count("%") == log.updates + 1


def test_csv_with_the_correct_visits(tmp_path):
    visualizer.save(load("tiny"), tmp_path / "steps.csv", pace="sample")
    rows = list(csv.DictReader((tmp_path / "steps.csv").read_text().splitlines()))
    names = "epoch", "sample", "x1", "x2", "y", "z", "prediction", "w1", "w2", "b"
    assert [[float(row[name]) for name in names] for row in rows] == expected("sample")
    assert [int(row["visit"]) for row in rows] == list(range(1, 33))
    updates = np.cumsum([updates for updates, _ in visits_of_tiny()])
    assert [int(row["update"]) for row in rows] == updates.tolist()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("overlapping --pace sample -o a.md", "200,000 rows is past the limit of 5,000"),
        ("tiny --pace sample -o a.json", "a log holds every visit"),
        ("tiny --pace sample", "needs -o"),
    ],
)
def test_refusals(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("train", *words.split())
    assert result.exit_code == 1 and cause in result.output and not list(tmp_path.iterdir())


def test_the_averaged_perceptrons_z_follows_from_the_row_above(tmp_path):
    visualizer.save(load("tiny", learner="averaged", epochs=1), tmp_path / "steps.md")
    head, _, *lines = (tmp_path / "steps.md").read_text("utf-8").replace("−", "-").splitlines()
    names = [name.strip() for name in head.split("|")]
    rows = [dict(zip(names, line.split("|"), strict=True)) for line in lines]
    assert len(rows) == 9
    for above, row in pairwise(rows):
        x, v, c = (
            literal_eval(cell.strip()) for cell in (row["x"], above["new v"], above["new c"])
        )
        assert float(row["z"]) == np.dot(x, v) + c
