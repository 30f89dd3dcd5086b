import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visualizer import InputError
from visualizer.data.tables.options import Reading
from visualizer.data.tables.reader import read_table

CLEAN = "horas,média,label\n1.5,7.25,no\n2,-3.5,yes\n0.25,1200.5,no\n4,8,yes\n"
POINTS, LABELS = [[1.5, 7.25], [2, -3.5], [0.25, 1200.5], [4, 8]], [0, 1, 0, 1]
HEADER, BODY = CLEAN.split("\n", 1)


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    data, account = read_table(content, "table", Reading(**options))
    return data, account.lines()


def numbered(first):
    lines = CLEAN.splitlines()
    return "\n".join(f"{n or first},{line}" for n, line in enumerate(lines))


def workbook(frame, **options):
    content = io.BytesIO()
    with pd.ExcelWriter(content) as book:
        pd.DataFrame({"About": ["see the next sheet"]}).to_excel(book, sheet_name="cover")
        frame.to_excel(book, sheet_name="data", **options)
    return content.getvalue()


AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "grouped thousands": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "quoted thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   ").replace("\n2", "\n  2"),
    "spaces and a tab": CLEAN.replace(",no", "\tno").replace(",yes", "\tyes").replace(",", " "),
    "aligned with tabs": CLEAN.replace(",", "\t").replace("2\t-", "2\t\t-"),
    "single quotes": "\n".join("'" + line.replace(",", "','") + "'" for line in CLEAN.split()),
    "numpy's header": f"# {CLEAN}".replace(",", " "),
    "stray spaces": CLEAN.replace(",", " , "),
    "quotes": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.split()),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Marks, autumn 2026\n\n" + CLEAN,
    "export details": "sep=,\nRows,4\n,,\n" + CLEAN,
    "comments": f"# from the lab\n{HEADER}\n# first batch\n{BODY}",
    "commented header": f"# {CLEAN}",
    "units under the header": f"{HEADER}\nh,points,\n{BODY}",
    "names of groups above the header": "in,in,out\n" + CLEAN.replace(",label", ",kind"),
    "empty rows": CLEAN.replace("yes\n", "yes\n\n,,\n"),
    "letter case": CLEAN.replace("8,yes", "8,YES"),
    "true minus": CLEAN.replace("-", "−"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "two files joined": CLEAN.replace("0.25", f"{HEADER}\n0.25"),
    "id column": numbered("StudentId"),
    "row numbers": numbered("n"),
    "pandas index": numbered(""),
    "r row names": numbered("").lstrip(",").replace(",", " "),
    "total row": numbered("ID") + "\nTotal (n=4),7.75,1212.25,yes\nAverage,2,303,",
    "numbered with a gap": numbered("Student No.").replace("\n4,", "\n7.,"),
    "a full row of units": f"{HEADER}\nh,points,y/n\n{BODY}",
    "markdown": f"|{HEADER}|\n|---|---|---|\n".replace(",", "|")
    + "".join(f"|{r}|\n" for r in BODY.split()).replace(",", "|"),
    "a row commented out": CLEAN + "#9,9,no\n",
    "en dash": CLEAN.replace("-", "–"),
    "workbook": workbook(pd.read_csv(io.StringIO(CLEAN)), startrow=2),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_is_the_clean_one(form):
    data, _ = read(AS_PEOPLE_SAVE_IT[form])
    assert (data.X.tolist(), data.y.tolist()) == (POINTS, LABELS)
    assert (data.features, data.classes) == (("horas", "média"), ("no", "yes"))


@pytest.mark.parametrize("title", ["", "A title\n", "4\n", "4,2,no,yes\n"])
def test_without_a_header_no_row_is_lost(title):
    data, notes = read(title + BODY)
    assert data.X.tolist() == POINTS and "features: column 1, column 2" in notes


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("0", "1"),
        ("-1", "+1"),
        ("1", "2.0"),
        ("9", "10"),
        ("-", "+"),
        ("FALSE", "true"),
        ("cat", "Dog"),
    ],
)
def test_the_lower_label_is_class_0(low, high):
    assert read(f"a,b,c\n1,2,{high}\n3,4,{low}\n5,6,{high}\n")[0].y.tolist() == [1, 0, 1]


def test_the_label_is_found_by_name_but_y_may_be_a_coordinate():
    assert read("Class,a,b\n1,5,0\n0,6,1\n")[0].features == ("a", "b")
    assert read("x,y,out\n0,0,0\n0,1,1\n1,1,1\n")[0].features == ("x", "y")


def test_a_line_that_counts_the_rows_is_told_from_a_sample():
    rows = "1.5,2,3,0\n2.5,1,4,0\n5.5,6,7,1\n6.5,8,9,1\n"
    assert len(read("4,3,setosa,virginica\n" + rows)[0]) == 4
    assert len(read("4,3,2,1\n" + rows)[0]) == 5


def test_a_short_count_under_its_own_name_is_a_feature():
    table = "hours,a,b,c\n" + "".join(f"{n},{n * n},7.5,{n % 2}\n" for n in range(1, 6))
    assert read(table)[0].features == ("hours", "a", "b")


def test_names_that_hold_spaces_are_not_dealt_out_to_the_wrong_columns():
    assert read("Study hours  Sleep  Passed\n1  2  0\n3  4  1\n")[0].features == (
        "column 1",
        "column 2",
    )


def test_a_last_sample_whose_name_begins_like_a_total_is_kept():
    table = "film,a,b,label\nAlien,1,2,0\nHeat,3,4,1\nTotal Recall,5,6,1\n"
    assert len(read(table)[0]) == 3


def test_only_used_columns_cost_a_row():
    table = "kind,a,b,note\nx,1,2,NA\ny,NA,3,z\nz,4,5,z\ny,6,7,\n,8,9,z\n"
    data, notes = read(table, label="1", classes=["Y", "x"], features=["B", "a"])
    assert (data.X.tolist(), data.y.tolist()) == ([[2, 1], [7, 6]], [1, 0])
    assert "rows: 2 (2 left out for a missing value)" in notes


def test_options_settle_what_is_ambiguous():
    table = "a;b;c\n1.500;2;0\n2.250;3;1\n"
    assert read(table, decimal=",")[0].X[:, 0].tolist() == [1500, 2250]
    assert read(table, decimal=".")[0].X[:, 0].tolist() == [1.5, 2.25]
    assert read("2025,2026,9\n1,2,0\n3,4,1\n", header=True)[0].features == ("2025", "2026")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no rows"),
        (HEADER, "no rows"),
        (CLEAN.replace("yes", "no"), "only one class"),
        (CLEAN.replace("8,yes", "8,maybe"), "3 classes.*`classes"),
        (CLEAN.replace("1.5", "about 1"), "line 2, column 'horas': 'about 1'"),
        (BODY.replace("1.5", "1.5x"), "line 1, column 1: '1.5x'"),
        (CLEAN.replace("4,8", "inf,8"), "line 5.*not a finite number"),
        (CLEAN.replace("4,8", "1e999,8"), "line 5.*not a finite number"),
        (CLEAN.replace("2,-3.5", "2,-3,5"), "line 3 has 4 values"),
        (CLEAN.replace("2,-3.5", "2"), "line 3 has 2 values"),
        (CLEAN.replace("2,-3.5", '2,"-3.5'), "line 3.*quote"),
        ("a,b,c\n5%,1,0\n7%,2,1\n", "line 2, column 'a': '5%'"),
        ("a;b;c\n1.500;2;0\n2.250;3;1\n", "line 2.*`decimal"),
        ("a;b;c\n1,5;2;0\n2.25;3;1\n", "line 3.*`decimal"),
        ("a,b,c\n10%,1,0\nNA,2,1\n5%,2,1\n", "line 2, column 'a': '10%'"),
        ("a,b,c\n1/2,1,0\n1/4,2,1\n2,2,1\n", "line 2, column 'a': '1/2'"),
        ("a,b,c\n1,5,6,0\n2,5,5,0\n4,5,7,1\n", "decimal commas"),
        ("who,a,b,c\nAnn,abs,abs,no\nBo,3,4,no\nCy,8,7,yes\n", "line 2, column 'a': 'abs'"),
        ('who,a,b,c\nAnn,1,2,0\n",2,3,0\n",5,6,1\nBo,7,6,1\nCy,1,1,0', "line 3 opens a quote"),
        ("age,2020,passed\n1,6,no\n2,5,no\n4,7,yes\n", "`header"),
        ("(1.5, 2, 0)\n(2.5, 3, 1)\n", r"line 1, column 1: '\(1.5'"),
        ("a,label\n" + "1,0.5\n2,1.5\n3,2.25\n" * 2, "'label' holds measurements"),
        (CLEAN + "1,2,yes.\n3,4,yes.\n", "'yes.' looks like a slip"),
        (CLEAN + "1,2,-\n3,4,-\n", "'-' looks like a slip"),
        ("a,label,class\n1,0,1\n2,1,0\n", "`label"),
        ("a,b,c\n1,2,(1)\n3,4,1\n", "`classes"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04 not really", "not a readable .xlsx"),
        ("1,2,0\n3,4,1\n" * 50001, "limit of 100,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@given(
    st.integers(0, 10**6),
    st.sampled_from(
        [(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (" ", "."), (",", ",")]
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_any_dialect_gives_the_numbers_that_were_written(seed, marks, encoding, quoting, header):
    rng = np.random.default_rng(seed)
    X = rng.normal(0, 30, (rng.integers(4, 30), rng.integers(1, 5))).round(2)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=marks[0], quoting=quoting)
    writer.writerows([[f"é{j}" for j in range(X.shape[1])] + ["tipo"]] * header)
    writer.writerows(
        [*(f"{v:.2f}".replace(".", marks[1]) for v in row), n % 2] for n, row in enumerate(X)
    )
    assert read(text.getvalue().encode(encoding))[0].X.tolist() == X.tolist()


@pytest.mark.parametrize("width", [12, 25, 29, 30, 31, 45])
@pytest.mark.parametrize("form", ["quoted header", "all quoted", "aligned"])
def test_any_count_of_quoted_or_aligned_columns_is_read(form, width):
    X = np.random.default_rng(width).normal(size=(6, width)).round(2)
    frame = pd.DataFrame(X).add_prefix("size_").assign(label=[0, 1] * 3)
    quoting = csv.QUOTE_ALL if form == "all quoted" else csv.QUOTE_NONNUMERIC
    text = frame.to_csv(index=False, quoting=quoting)
    data, _ = read(frame.to_string(index=False, col_space=14) if form == "aligned" else text)
    np.testing.assert_array_equal(data.X, X)


def test_a_setting_beside_the_header_does_not_hide_it():
    data, _ = read("x1,x2,y,,eta,0.1\n1,2,0,,epochs,9\n2,1,0,,,\n4,5,1,,,\n5,4,1,,,\n")
    assert data.features == ("x1", "x2") and data.X.tolist() == [[1, 2], [2, 1], [4, 5], [5, 4]]
