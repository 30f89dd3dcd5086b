"""Read a user's table as a Dataset, with an account of what was used."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...errors import InputError, require
from ...progress import working
from ...text import Verbatim, abridged
from ..dataset import Array, Dataset
from ..pixels import evident_shape
from .columns import Column, Role, Table, listed
from .formats import open_table
from .label_rules import choose_label, rivals
from .labels import MISSING, OTHER, cell_value, classes_in, encode_labels, first_of_each
from .numerals import decimal_mark, to_numbers
from .options import Reading
from .roles import assign_roles


@dataclass(frozen=True)
class Account:
    """How a table was read."""

    roles: list[Role]
    classes: tuple[str, ...]
    rows: int
    incomplete: int  # rows left out for a missing value
    other_classes: int  # rows left out because `classes` did not name theirs
    notes: tuple[str, ...]  # on the sheet, and on lines that are not samples

    def lines(self) -> list[str]:
        """All of it, as the command prints it."""
        unused = self.named("unused")
        meanings = ", ".join(f"{code} is {name}" for code, name in enumerate(self.classes))
        lines = [
            *self.notes,
            f"features: {self.named('feature')}",
            f"label: {self.named('label')} ({meanings})",
        ]
        if unused:
            lines.append(f"not used: {unused}")
        return lines + self.rows_used()

    def rows_used(self) -> list[str]:
        others = f"other classes: {self.other_classes:,} rows, not used"
        return [others, self.row_count()] if self.other_classes else [self.row_count()]

    def surprises(self) -> list[str]:
        """What the reader decided or left out unasked."""
        said = [
            f"{'label' if role.part == 'label' else 'not used'}: {with_reason(role)}"
            for role in self.roles
            if role.reason
        ]
        return [*self.notes, *said, *([self.row_count()] if self.incomplete else [])]

    def named(self, part: str) -> str:
        roles = [role for role in self.roles if role.part == part]
        names = [with_reason(role) for role in roles]
        if len(roles) > 40:
            return f"{abridged(names, 5)}, {names[-1]} ({len(names):,} in all)"
        return ", ".join(names)

    def row_count(self) -> str:
        if self.incomplete:
            return f"rows: {self.rows:,} ({self.incomplete:,} left out for a missing value)"
        return f"rows: {self.rows:,}"


def with_reason(role: Role) -> str:
    if role.reason and role.part == "label":
        return f"{role.column.name}, {role.reason}"
    return f"{role.column.name} ({role.reason})" if role.reason else role.column.name


@working("reading the table")
def read_table(
    content: bytes, name: str, reading: Reading, bias: bool = True
) -> tuple[Dataset, Account]:
    """`bias` says whether the learner has a b of its own, which makes a column of ones needless."""
    table = open_table(content, reading)
    label = choose_label(table.columns, reading.label or table.label, reading.classes)
    y, classes = read_labels(table, label.column, reading)
    labels = tuple(map(cell_value, first_of_each(label.column.cells.tolist(), y)))
    roles = assign_roles(table.columns, label, reading.features, bias)
    features = [role.column for role in roles if role.part == "feature"]

    X, y, whole = read_samples(table, features, y, reading.decimal)
    gappiest = features[np.isnan(X).sum(axis=0).argmax()] if not whole.all() else features[0]
    for code, title in enumerate(classes):
        require(
            (y[whole] == code).any(),
            f"every row of {title} lacks a value, most often in {gappiest.described};"
            " choose other `features`",
        )
    if not whole.all():
        X, y = X[whole], y[whole]
    names = tuple(column.name for column in features)
    unused = [role.column.name for role in roles if role.part == "unused"]
    data = Dataset(Verbatim(name), X, y, names, classes, labels=labels)
    data = replace(data, shape=evident_shape(data.X, names, unused))
    return data, Account(roles, classes, *row_counts(table, whole), table.notes)


def read_samples(
    table: Table, features: Sequence[Column], y: Array, decimal: str | None
) -> tuple[Array, Array, Array]:
    """X and y for the classes in use, and which of those rows lack no value."""
    kept = y != OTHER
    X = read_features(table, features, kept, decimal)
    return X, y[kept], (y[kept] != MISSING) & ~np.isnan(X).any(axis=1)


def row_counts(table: Table, whole: Array) -> tuple[int, int, int]:
    """Used, incomplete, and of other classes."""
    return int(whole.sum()), int((~whole).sum()), len(table.lines) - len(whole)


def read_labels(table: Table, label: Column, reading: Reading) -> tuple[Array, tuple[str, ...]]:
    cells = label.cells.tolist()
    try:
        y, classes = encode_labels(cells, reading.classes, label.described)
        if not reading.classes and len(classes) > 2:
            check_for_slips(y, classes, label)
        return y, classes
    except InputError as error:
        advice = [str(error)]
    headless = label.header is None and reading.header is None
    if headless and len(table.columns) > 3 * len(cells):
        advice.append("if each column is a sample, save the table with a row for each")
    elif headless and len(label.distinct) == 3 and len(classes_in(cells[1:])) == 2:
        advice.append(f"if line {table.lines[0]} is the header, give `header=True`")
    if not table.label and (others := rivals(label, table.columns, reading.classes)):
        which = others[0].described if len(others) == 1 else f"one of {listed(others)}"
        advice.append(f"give `label` if the label is {which}")
    raise InputError("; or ".join(advice))


def check_for_slips(y: Array, classes: Sequence[str], label: Column) -> None:
    """A third class may be a slip of the keys, or a dash that stands for no label."""
    for name, count in zip(classes, np.bincount(y[y >= 0]), strict=True):
        stem = name.rstrip(".,;-")
        stray = stem != name and (stem in classes or not (stem or "+" in classes))
        require(
            count > 1 and not stray,
            f"{label.described} has {len(classes)} classes, but {name[:30]!r}"
            f" {'looks like a slip' if stray else 'occurs only once'}; mend it, or list those"
            " that you mean with `classes`",
        )


def read_features(
    table: Table, features: Sequence[Column], kept: Array, decimal: str | None
) -> Array:
    lines = np.asarray(table.lines)[kept].tolist()
    texts = {column: column.cells[kept].tolist() for column in features if not column.parsed}
    marks = {column: decimal or decimal_mark(dict.fromkeys(texts[column])) for column in texts}
    shown = {mark for mark in marks.values() if mark}
    usual = shown.pop() if len(shown) == 1 else table.decimal
    X = np.empty((len(lines), len(features)), order="F")
    for j, column in enumerate(features):
        if column.parsed:
            X[:, j] = column.cells[kept]
        else:
            X[:, j] = to_numbers(texts[column], marks[column], usual, lines, column.described)
    return X
