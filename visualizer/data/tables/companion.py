"""Read a table of test points with the columns and the classes of the training data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...errors import require
from ...text import abridged
from ..dataset import Array, Dataset
from .columns import Column, Role, Table, find
from .formats import open_table
from .label_rules import choose_label
from .labels import codes_among
from .numerals import tidy
from .options import Reading
from .reader import Account, read_samples, row_counts
from .roles import assign_roles


@dataclass(frozen=True)
class TestAccount(Account):
    """How the table of test points was read, and before it that of the training data."""

    trained: Account | None

    def lines(self) -> list[str]:
        earlier = self.trained.lines() if self.trained else []
        return earlier + [f"test {line}" for line in (*self.notes, *self.rows_used())]

    def surprises(self) -> list[str]:
        earlier = self.trained.surprises() if self.trained else []
        return earlier + [f"test {line}" for line in super().surprises()]


def read_test_table(
    content: bytes, data: Dataset, reading: Reading, trained: Account | None, bias: bool
) -> tuple[Array, Array, Account]:
    """X and y. `trained` says how the training table was read, if the data came from one."""
    table = open_table(content, replace(reading, sheet=None))
    roles = same_columns(table, trained.roles) if trained else own_columns(table, data, bias)
    features = [role.column for role in roles if role.part == "feature"]
    label = next(role.column for role in roles if role.part == "label")

    y = codes_among(label.cells.tolist(), data.labels, label.described, bool(reading.classes))
    X, y, whole = read_samples(table, features, y, reading.decimal)
    require(whole.any(), f"it has no whole row of {abridged(list(data.classes), 10)}")
    counts = row_counts(table, whole)
    return X[whole], y[whole], TestAccount(roles, data.classes, *counts, table.notes, trained)


def same_columns(table: Table, roles: Sequence[Role]) -> list[Role]:
    """By name where both tables have a header, and otherwise by place."""
    headers = [role.column.header for role in roles]
    named = any(headers) and any(column.header for column in table.columns)
    if not named:
        ours = sum(not role.column.is_scrap for role in roles)
        theirs = sum(not column.is_scrap for column in table.columns)
        require(ours == theirs, f"it has {theirs} columns, but the training table has {ours}")

    def twin(column: Column) -> Column:
        by_name = named and headers.count(column.header) == 1 and column.header
        found = find(table.columns, by_name or str(column.number), "a column is missing")[0]
        require(found.header or not by_name, f"it has no {column.described}")
        return found

    return [Role(twin(role.column), role.part) for role in roles if role.part != "unused"]


def own_columns(table: Table, data: Dataset, bias: bool) -> list[Role]:
    """For a preset or arrays: the columns named as the features are, or else all in turn."""
    named = {tidy(column.name) for column in table.columns} >= set(map(tidy, data.features))
    label = choose_label(table.columns, table.label, None)
    roles = assign_roles(table.columns, label, data.features if named else None, bias)
    found = [role.column.name for role in roles if role.part == "feature"]
    require(
        len(found) == len(data.features),
        f"it has {len(found)} features, but the training data has {len(data.features)}",
    )
    require(
        named or not set(map(tidy, found)) & set(map(tidy, data.features)),
        f"its features are {abridged(found, 6)}, not {abridged(list(data.features), 6)}",
    )
    return roles
