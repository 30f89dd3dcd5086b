"""The rules that find the label among a table's columns."""

import re
from collections.abc import Sequence
from string import digits

import numpy as np

from ...errors import require
from .columns import LABEL_NAMES, LIKELY_LABEL_NAMES, Column, Role, find, listed
from .identifiers import ID_NAME, NO_REAL_NAME
from .labels import identity

Classes = Sequence[str] | None  # those that the user asked for

ASIDE_NAME = re.compile(rf"{ID_NAME.pattern}|^(index|row|bias|notes?|remarks?|comments?)$")
SPLIT_NAME = re.compile(r"split|k? ?fold|(is )?train(ing)?")
GATE_NAME = re.compile(r"(\w\d? )?(n?and|x?n?or)( \w\d?| gate| output)?")
CLASS_WORDS = {*LABEL_NAMES, *LIKELY_LABEL_NAMES, "type", "kind", "category", "group", "cluster"}
CLASS_WORDS |= {"digit", "cultivar", "tipo", "categoria", "grupo"}
WIDE = 50  # past this many columns those that are only numbered are pixels or the like
MANY_ROWS = 20  # in fewer, columns may agree by chance


def choose_label(columns: list[Column], wanted: str | None, classes: Classes) -> Role:
    """The column asked for; else one named like a label; else the last; else the only other."""
    if wanted:
        return Role(only(find(columns, wanted, "`label`")), "label")
    columns = [column for column in columns if not column.is_scrap]
    require(len(columns) > 1, "a table needs a feature and a label, but there is one column")
    eligible = [c for c in columns if not is_aside(c)] or columns
    first, last = eligible[0], eligible[-1]
    if named := named_like_a_label(columns, last, classes):
        return Role(only(named), "label")

    if is_ready(last, classes) or (holds_classes(last) and not classes):
        label = only([*contenders(last, columns, classes), last])
    else:
        others = rivals(last, columns, classes)
        if [column for column in others if is_ready(column, classes)] == [columns[0]]:
            others = columns[:1]  # a first column of two classes outweighs columns of more
        require(
            others or classes or len(last.distinct) < 4,
            f"no column holds classes: {last.described}, the last, has {len(last.distinct):,}"
            " different values; add a column of classes, or give `label` and `classes`",
        )
        label = only(others or [last])
    require(
        classes or not could_be_a_rating(label, outermost=label in (first, last)),
        f"{label.described} could hold {len(label.distinct)} classes, or a count or a rating;"
        f" if it is the label, give `label={label.number}`",
    )
    return Role(label, "label", "" if label is last else "since the last column cannot be")


def only(labels: list[Column]) -> Column:
    require(len(labels) == 1, f"{listed(labels)} could each be the label; choose one with `label`")
    return labels[0]


def named_like_a_label(columns: list[Column], last: Column, classes: Classes) -> list[Column]:
    names = {column.words for column in columns}
    likely = [
        c
        for c in columns
        if c.words in LIKELY_LABEL_NAMES
        if c.kind == "text" or holds_classes(c) or is_ready(c, classes)
        # Beside x, y is a coordinate.
        if c.words != "y" or ("x" not in names and ("x1" in names or is_ready(c, classes)))
    ]
    surely = [column for column in columns if column.words in LABEL_NAMES]
    if not classes and any(c.words == "class" and len(c.distinct) > 2 for c in surely):
        # On a ship or in a school, the class is a feature.
        outcomes = [*likely, last] if last.words[-1:].isalpha() else likely
        return surely + [c for c in columns if c in outcomes and is_ready(c, None)]
    return surely or likely


def contenders(last: Column, columns: list[Column], classes: Classes) -> list[Column]:
    """The last column could be the label. These have as good a claim."""
    if last in (coded := one_hot(columns)):
        return coded[:-1]
    if is_a_gate(last):
        return [column for column in columns if is_a_gate(column) and column is not last]
    if is_ready(last, classes):
        like_a_feature = ends_a_series(last, columns) or not holds_classes(last)
        return rivals(last, columns[:1], classes) if like_a_feature else []
    if last.kind == "text" or names_classes(last):
        return []
    others = rivals(last, columns, classes)
    return [c for c in others if c is columns[0] or c.kind == "text" or is_ready(c, classes)]


def rivals(label: Column, columns: list[Column], classes: Classes) -> list[Column]:
    """The other columns that could be the label."""
    if len(columns) > WIDE:
        columns = [
            c for c in columns if c.number <= 2 or c.kind == "text" or c.words[-1:].isalpha()
        ]
    return [
        c
        for c in columns
        if c is not label and not c.is_scrap and not is_aside(c)
        if holds_classes(c) and len(c.distinct) > 1 and (not classes or is_ready(c, classes))
    ]


def holds_classes(column: Column) -> bool:
    """A few words or small whole numbers that recur, as opposed to measurements or names."""
    count, rows = len(column.distinct), len(column.cells)
    if column.kind == "text":
        return count <= min(30, max(3, rows * 3 // 4))
    small = (isinstance(value, str) or value in range(-1, 100) for value in column.distinct)
    return count == 2 or (2 < count <= min(10, max(3, rows // 3)) and all(small))


def is_ready(column: Column, classes: Classes) -> bool:
    """Whether it has the classes asked for, or else just two, as most labels have."""
    if classes:
        return set(map(identity, classes)) <= set(column.distinct)
    return len(column.distinct) == 2 and holds_classes(column)


def could_be_a_rating(column: Column, outermost: bool) -> bool:
    """Three or more numbers are classes by their name or, if they have none, by their place."""
    if column.kind == "text" or len(column.distinct) < 3 or names_classes(column):
        return False
    nameless = len(column.words) == 1 or NO_REAL_NAME.fullmatch(column.words)
    return holds_classes(column) and not (nameless and outermost)


def names_classes(column: Column) -> bool:
    return not CLASS_WORDS.isdisjoint(column.words.split())


def is_a_gate(column: Column) -> bool:
    """An output of a truth table, such as "XOR" or "x1 AND x2"."""
    return bool(GATE_NAME.fullmatch(column.words)) and len(column.distinct) == 2


def is_aside(column: Column) -> bool:
    return bool(ASIDE_NAME.search(column.words)) or splits_the_rows(column)


def splits_the_rows(column: Column) -> bool:
    """Into those for training and those for testing."""
    if SPLIT_NAME.fullmatch(column.words):
        return holds_classes(column)
    return column.kind == "text" and {"train", "test"} <= set(column.distinct)


def ends_a_series(last: Column, columns: list[Column]) -> bool:
    """In "spam,0,1,0" the last column has two values only because every feature has."""
    alike = (
        c.words.rstrip(digits) == last.words.rstrip(digits) and c.distinct == last.distinct
        for c in columns
    )
    return len(columns) > 2 and not next(alike) and all(alike)


def one_hot(columns: list[Column]) -> list[Column]:
    """The last columns, if there is one for each class: every row has a 1 in just one of them."""
    ones = np.zeros(len(columns[0].cells))
    for place in reversed(range(1, len(columns))):
        values = columns[place].whole_numbers if columns[place].distinct == [0, 1] else None
        if values is None or len(values) != len(ones) or len(ones) < MANY_ROWS:
            break
        ones += values
        if (ones == 1).all():
            # Two columns may be a label and one feature that happens to predict it.
            return columns[place:] if len(columns) - place > 2 else []
    return []
