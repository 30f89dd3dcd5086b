"""The rules that give each column a role: feature, label or unused, with the reason."""

import re
from collections.abc import Sequence
from string import digits
from typing import Literal, NamedTuple

from ...errors import InputError, require
from ...text import abridged
from .columns import LABEL_NAMES, LIKELY_LABEL_NAMES, Column, find
from .identifiers import ID_NAME, judge
from .labels import identity
from .limits import check_features

ASIDE_NAME = re.compile(rf"{ID_NAME.pattern}|^(index|row|bias|notes?|remarks?|comments?)$")
WIDE = 50  # past this many columns those that are only numbered are pixels or the like


class Role(NamedTuple):
    column: Column
    part: Literal["feature", "label", "unused"]
    reason: str = ""  # empty where it is what the user asked for, or would take for granted


def choose_label(columns: list[Column], wanted: str | None, classes: Sequence[str] | None) -> Role:
    """The column asked for; else one named like a label; else the last; else the only other."""
    if wanted:
        return Role(only(find(columns, wanted, "`label`")), "label")
    columns = [column for column in columns if not column.is_scrap]
    require(len(columns) > 1, "a table needs a feature and a label, but there is one column")
    if named := named_like_a_label(columns, classes):
        return Role(only(named), "label")

    first = columns[0]
    last = next((c for c in reversed(columns) if not ASIDE_NAME.search(c.words)), columns[-1])
    if is_ready(last, classes) or (holds_classes(last) and not classes):
        like_a_feature = ends_a_series(last, columns) or not holds_classes(last)
        if last.kind != "text" and not is_ready(last, classes):  # several classes, or a rating?
            pairs = [c for c in rivals(last, columns, classes) if is_ready(c, classes)]
            return Role(only([*pairs, last]), "label")
        contested = like_a_feature and first in rivals(last, columns, classes)
        return Role(only([first, last] if contested else [last]), "label")

    if others := rivals(last, columns, classes):
        if [column for column in others if is_ready(column, classes)] == [first]:
            others = [first]  # a first column of two classes outweighs columns of more
        return Role(only(others), "label", "since the last column cannot be")
    require(
        classes or len(last.distinct) < 4,
        f"the last, {last.described}, cannot be the label: it has {len(last.distinct):,} different"
        " values, and no other column holds classes; add one, or give `label` and `classes`",
    )
    return Role(last, "label")


def only(labels: list[Column]) -> Column:
    require(len(labels) == 1, f"{listed(labels)} could each be the label; choose one with `label`")
    return labels[0]


def named_like_a_label(columns: list[Column], classes: Sequence[str] | None) -> list[Column]:
    if surely := [column for column in columns if column.words in LABEL_NAMES]:
        return surely
    likely = [c for c in columns if c.words in LIKELY_LABEL_NAMES]
    likely = [c for c in likely if c.kind == "text" or holds_classes(c) or is_ready(c, classes)]
    has_x = any(column.words == "x" for column in columns)  # then y is a coordinate
    return [c for c in likely if c.words != "y" or (is_ready(c, classes) and not has_x)]


def holds_classes(column: Column) -> bool:
    """A few words or small whole numbers that recur, as opposed to measurements or names."""
    count, rows = len(column.distinct), len(column.cells)
    if column.kind == "text":
        return count <= min(30, max(3, rows * 3 // 4))
    small = (isinstance(value, str) or value in range(-1, 100) for value in column.distinct)
    return count == 2 or (2 < count <= min(10, max(3, rows // 3)) and all(small))


def is_ready(column: Column, classes: Sequence[str] | None) -> bool:
    """Whether it has the classes asked for, or else just two, as most labels have."""
    if classes:
        return set(map(identity, classes)) <= set(column.distinct)
    return len(column.distinct) == 2 and holds_classes(column)


def ends_a_series(last: Column, columns: list[Column]) -> bool:
    """In "spam,0,1,0" the last column has two values only because every feature has."""
    alike = (
        c.words.rstrip(digits) == last.words.rstrip(digits) and c.distinct == last.distinct
        for c in columns
    )
    return len(columns) > 2 and not next(alike) and all(alike)


def rivals(label: Column, columns: list[Column], classes: Sequence[str] | None) -> list[Column]:
    """The other columns that could be the label."""
    if len(columns) > WIDE:
        columns = [
            c for c in columns if c.number <= 2 or c.kind == "text" or c.words[-1:].isalpha()
        ]
    return [
        c
        for c in columns
        if c is not label and not c.is_scrap and not ASIDE_NAME.search(c.words)
        if holds_classes(c) and len(c.distinct) > 1 and (not classes or is_ready(c, classes))
    ]


def assign_roles(
    columns: list[Column], label: Role, wanted: Sequence[str] | None, bias: bool
) -> list[Role]:
    """The features in the order that they are used, then the label, then the rest."""
    rest = [column for column in columns if column is not label.column]
    if wanted:
        features = [column for name in wanted for column in find(columns, name, "`features`")]
        require(len(set(features)) == len(features), "`features` names one column twice")
        require(
            label.column not in features,
            f"{label.column.described} cannot be both a feature and the label; give `label`",
        )
        unused = dict.fromkeys(sorted(set(rest) - set(features), key=lambda c: c.number), "")
    else:
        unused = unused_columns(rest, label.column, bias)
        features = [column for column in rest if column not in unused]
        require(features, "no column of numbers is left for features; check `label` and `features`")
    check_features(len(features))
    return [
        *(Role(column, "feature") for column in features),
        label,
        *(Role(column, "unused", unused[column]) for column in rest if column in unused),
    ]


def unused_columns(columns: list[Column], label: Column, bias: bool) -> dict[Column, str]:
    """Those that are not features, with the reason."""
    unused = {c: "text" for c in columns if c.kind == "text"}
    unused |= {c: "empty" if c.kind == "empty" else "stray cells" for c in columns if c.is_scrap}
    unused |= {c: "the label again" for c in columns if restates(c, label)}
    ones = [c for c in columns if identity(c.cells[0]) in (1, -1) and len(c.distinct) == 1]
    if bias and len(ones) <= 2:  # more are the blank margins of pictures
        unused |= dict.fromkeys(ones, "the bias input, which b already supplies")

    numeric = [column for column in columns if column not in unused]
    for column in list(numeric):
        place = numeric.index(column)
        others = numeric[:place] + numeric[place + 1 :]
        verdict = judge(column, label, others)
        if verdict == "unclear":
            raise InputError(
                f"{column.described} could be an ID or a feature; leave it out with"
                f" `features={spans(others)}`, or keep it with `features={spans(numeric)}`"
            )
        if verdict == "ID":
            unused[column] = "an ID"
            numeric = others
    return unused


def restates(column: Column, label: Column) -> bool:
    """As species_code does beside species."""
    if not set(column.words.split()) & {*LABEL_NAMES, label.words}:
        return False
    pairs = set(zip(column.cells.tolist(), label.cells.tolist(), strict=True))
    return len(pairs) == len(column.distinct) == len(label.distinct)


def listed(columns: list[Column]) -> str:
    return "columns " + abridged([repr(c.name) if c.header else str(c.number) for c in columns], 8)


def spans(columns: list[Column]) -> str:
    """Their numbers as `features` takes them: 1,3-10."""
    numbers = {column.number for column in columns}
    firsts = sorted(n for n in numbers if n - 1 not in numbers)
    lasts = sorted(n for n in numbers if n + 1 not in numbers)
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
