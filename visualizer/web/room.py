"""How much of a run a page can hold."""

import numpy as np

from ..errors import require
from ..log.run import TrainingLog
from ..story.sums import MOST_VISITS

MAX_NUMBERS = 40_000_000  # what a browser opens without strain
COLUMNS = 36  # the most that the views add, for each update and for each sample
GRIDS = 200_000  # and the most that they add once, for curves


def check_numbers(count: int) -> None:
    require(
        count <= MAX_NUMBERS,
        f"this run holds over {MAX_NUMBERS:,} numbers, too many for a page; use fewer `epochs`",
    )


def fewest_numbers(log: TrainingLog) -> int:
    """What the page must hold. Where each epoch has an order of its own, that is every visit."""
    visits = 0 if log.route.seed is None else log.total_visits
    return int(log.weights.size + log.data.X.size) + visits


def epochs_that_fit(log: TrainingLog, runs: int = 1) -> int:
    """How many of its epochs leave room for every view, on a page with so many runs like it."""
    averaged = bool(log.settings and log.settings.averaged)
    copies = 3 if log.several else 2 if averaged else 1  # of the weights
    samples = len(log.data) + len(log.data.test or ())
    numbers = GRIDS + samples * (COLUMNS + 2 * log.inputs.shape[1])
    numbers += log.epoch_ends * (COLUMNS + copies * log.weights.shape[1])
    numbers += np.minimum(log.epoch_visits, MOST_VISITS)
    numbers += 0 if log.route.seed is None else log.epoch_visits
    return int(np.count_nonzero(runs * numbers[1:] <= MAX_NUMBERS))
