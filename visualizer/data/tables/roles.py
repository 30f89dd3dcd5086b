"""The rules that give each column a role: feature, label or unused, with the reason."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...errors import InputError, require
from ...text import abridged
from ...vocabulary import MAX_CLASSES
from .columns import LABEL_NAMES, LIKELY_LABEL_NAMES, Column, find
from .identifiers import ID_NAME, judge
from .labels import Identity, identity
from .limits import check_features

ASIDE_NAME = re.compile(rf"{ID_NAME.pattern}|^(index|row|bias|notes?|remarks?|comments?)$")
WIDE = 50  # past this many columns they are pixels or the like, and the label is at one end


class Role(NamedTuple):
    column: Column
    part: Literal["feature", "label", "unused"]
    reason: str = ""  # empty where it is what the user asked for, or would take for granted


def choose_label(columns: list[Column], wanted: str | None, classes: Sequence[str] | None) -> Role:
    if wanted:
        found = find(columns, wanted, "`label`")
        require(len(found) == 1, "`label` must be one column")
        return Role(found[0], "label")
    filled = [column for column in columns if not column.is_scrap]
    require(len(filled) > 1, "a table needs a feature and a label, but there is one column")

    has_x = any(column.words == "x" for column in filled)  # then y is a coordinate
    likely = LIKELY_LABEL_NAMES - {"y"} if has_x else LIKELY_LABEL_NAMES
    named = [c for c in filled if c.words in LABEL_NAMES] or [
        c for c in filled if c.words in likely and is_ready(c, classes, c.words != "y")
    ]
    require(len(named) < 2, f"{listed(named)} could each be the label; choose with `label`")
    if named:
        return Role(named[0], "label")

    last = next((c for c in reversed(filled) if not ASIDE_NAME.search(c.words)), filled[-1])
    require(
        not is_one_of_a_series(last, filled[0], filled[1:], classes),
        f"{listed([filled[0], last])} could each be the label; choose with `label`",
    )
    if is_ready(last, classes) or (holds_classes(last) and not classes):
        return Role(last, "label")
    others = rivals(last, filled, classes)
    ready = [column for column in others if is_ready(column, classes)]
    if ready == others[:1] and ready and ready[0].number <= 2:
        others = ready  # a first column of two classes outweighs columns of more
    cannot = f"the last, {last.described}, cannot be the label"
    require(len(others) < 2, f"{cannot}, but {listed(others)} each could; choose with `label`")
    if others:
        return Role(others[0], "label", "the only column that can be")
    require(
        classes or len(last.distinct) < 4,
        f"{cannot}: it has {len(last.distinct):,} different values, and no other column holds"
        " a few classes; add one that does, or give `label` and `classes=NEG,POS`",
    )
    return Role(last, "label")


def is_one_of_a_series(
    last: Column, first: Column, rest: list[Column], classes: Sequence[str] | None
) -> bool:
    """In "spam,0,1,0" the last column has two values only because every feature has."""

    def series(column: Column) -> tuple[str, list[Identity]]:
        return column.words.rstrip("0123456789"), column.distinct

    if len(rest) < 2 or not is_ready(last, classes) or not is_ready(first, classes):
        return False
    return series(first) != series(last) and all(series(c) == series(last) for c in rest)


def is_ready(column: Column, classes: Sequence[str] | None, or_more: bool = False) -> bool:
    """Whether it could be the label as it stands."""
    if or_more and (column.kind == "text" or holds_classes(column)):
        return True
    if classes:
        return set(map(identity, classes)) <= set(column.distinct)
    return 2 <= len(column.distinct) <= MAX_CLASSES and (
        len(column.distinct) == 2 or holds_classes(column)
    )


def holds_classes(column: Column) -> bool:
    """A few words or small whole numbers that recur, as opposed to measurements or names."""
    count, rows = len(column.distinct), len(column.cells)
    if column.kind == "text":
        return count <= min(30, max(3, rows * 3 // 4))
    if not 2 <= count <= min(10, max(3, rows // 3)):
        return False
    return count == 2 or all(isinstance(v, str) or v in range(-1, 100) for v in column.distinct)


def rivals(label: Column, columns: list[Column], classes: Sequence[str] | None) -> list[Column]:
    """The other columns that could be the label."""
    if len(columns) > WIDE:
        columns = columns[:1] + [c for c in columns[1:] if c.kind == "text"]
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
