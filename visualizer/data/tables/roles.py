"""The rules that make each column beside the label a feature or unused, with the reason."""

from collections.abc import Sequence

from ...errors import InputError, require
from .columns import LABEL_NAMES, Column, Role, find
from .identifiers import judge
from .label_rules import MANY_ROWS, holds_classes, is_a_gate, one_hot, splits_the_rows
from .labels import identity
from .limits import check_features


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
    unused |= {c: "a split of the rows" for c in columns if splits_the_rows(c)}
    unused |= dict.fromkeys(restating(label, columns), "the label again")
    unused |= {c: "another gate's output" for c in columns if is_a_gate(label) and is_a_gate(c)}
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


def restating(label: Column, columns: list[Column]) -> list[Column]:
    """The columns that give the label away, as species_code does beside species."""
    coded = one_hot(sorted({*columns, label}, key=lambda c: c.number))
    if label in coded:
        return [column for column in coded if column is not label]
    # In a truth table, an input may well equal the output.
    telling = len(label.cells) >= MANY_ROWS and not all(map(holds_classes, columns))
    beside = [c for c in columns if telling and abs(c.number - label.number) == 1]
    named = [c for c in columns if set(c.words.split()) & {*LABEL_NAMES, label.words}]
    return [column for column in beside + named if one_to_one(column, label)]


def one_to_one(column: Column, label: Column) -> bool:
    pairs = zip(column.cells, label.cells, strict=True)
    return len(column.distinct) == len(label.distinct) == len(set(pairs))


def spans(columns: list[Column]) -> str:
    """Their numbers as `features` takes them: 1,3-10."""
    numbers = {column.number for column in columns}
    firsts = sorted(n for n in numbers if n - 1 not in numbers)
    lasts = sorted(n for n in numbers if n + 1 not in numbers)
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
