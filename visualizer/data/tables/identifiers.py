"""Whether a column of numbers only tells the rows apart."""

import re
from typing import Literal

import numpy as np

from ..dataset import Array
from .columns import Column

Verdict = Literal["ID", "feature", "unclear"]

THING = (
    "row|obs|observation|case|sample|item|record|instance|example|pattern|point|roll|ticket"
    "|subject|patient|student|participant|person|passenger|customer|user|emp|employee"
    "|amostra|muestra|aluno|alumno|paciente|padrão|patrón|exemplo|ejemplo"
)
ID_NAME = re.compile(
    rf"\b(({THING}|cust|client|member|order|product|image)?id|idx|uuid|identif(ier|icador))\b"
    r"|^(row ?(names?|num|number)|id(no|num|number|\d)|#|unnamed: 0.*|编号|序号)$"
)
# These can also be measurements, so the values have a say.
COUNTER_NAME = re.compile(
    rf"(.* )?(no|nr|nº|n°|num|number|code|key|serial|phone)|{THING}"
    r"|[ni]|[psu]id|seqn?|sl?no?|index|level 0|name|matr[ií]cula|c[oó]digo"
)
NO_REAL_NAME = re.compile(r"((v|var|col|column|field) ?)?\d*")


def judge(column: Column, label: Column, others: list[Column]) -> Verdict:
    """By the name where there is one, else by the values. `others` are the other features."""
    if ID_NAME.search(column.words):
        return "ID"
    if COUNTER_NAME.fullmatch(column.words):
        return under_a_counters_name(column)
    leads = not others or column.number < others[0].number
    ends = not others or column.number > others[-1].number
    if not others or not (leads or ends) or (values := column.whole_numbers) is None:
        return "feature"
    if column.header == "" and column.number == 1:
        return "ID"  # the index that pandas and R write
    if column.header in ("X", "X.1") and leads and all(other.words != "y" for other in others):
        return "ID" if counts(values) and len(others) > 1 else "feature"  # that index, read by R
    if not NO_REAL_NAME.fullmatch(column.words) or len(values) < 4:
        return "feature"
    if counts(values) and len(others) > 1:
        return "ID"
    return by_values(values, label.number == column.number + 1) if leads else "feature"


def under_a_counters_name(column: Column) -> Verdict:
    values = column.whole_numbers
    if values is None:  # tickets such as 113803 and PC 17599
        return "ID" if column.words in ("ticket", "code") and not column.parsed else "feature"
    if column.words in ("index", "row") or is_code(values):
        return "ID"
    if rises(values) == 1:
        return "ID" if values[0] <= 1 or is_dense(values) or len(values) >= 12 else "unclear"
    if len(values) >= 8 and len(column.distinct) == len(values):
        return "ID" if is_dense(values) or len(values) >= 50 else "unclear"
    return "feature"


def by_values(values: Array, label_follows: bool) -> Verdict:
    """A first column of whole numbers with no name."""
    if values.min() >= 1800 and values.max() <= 2100:
        return "feature"  # years
    repeats = len(values) - len(np.unique(values))
    if is_code(values):
        one_length = len(f"{values.min():.0f}") == len(f"{values.max():.0f}")
        # Long measurements coincide only by chance, but a patient may come twice.
        chance = len(values) ** 2 / max(1, np.ptp(np.percentile(values, [25, 75])))
        issued = label_follows or repeats > chance or (one_length and rises(values) > 0.7)
        if np.median(values) >= 100_000:
            return "ID" if issued or values.max() < 1.1 * values.min() else "unclear"
        return "unclear" if issued else "feature"  # five digits could be an income
    # Row numbers that were shuffled, have gaps, or start at 101.
    if not repeats and is_dense(values) and not 2 < values.min() < 100 and values.min() >= 0:
        if len(values) >= 30:
            return "ID"
        if len(values) >= 12 or values.min() >= 100:
            return "unclear"
    return "feature"


def counts(values: Array) -> bool:
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def rises(values: Array) -> float:
    """The share of steps that go up."""
    return float(np.mean(np.diff(values) > 0)) if len(values) > 1 else 0.0


def is_dense(values: Array) -> bool:
    return bool(np.ptp(values) < 1.3 * len(values))


def is_code(values: Array) -> bool:
    """Long, nearly all different, and not rounded as prices are."""
    long = values.min() > 0 and np.median(values) >= 10_000
    return bool(long and len(np.unique(values)) >= 0.7 * len(values) > np.sum(values % 10 == 0))
