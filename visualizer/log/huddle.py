"""Score weights that lie close together, as those of a learner that takes small steps do.

They agree on every sample but the few near their boundary, so only those are scored for each.
"""

import numpy as np

from ..data.dataset import Array
from .scoring import Scorer, rough_directions

FEWEST = 16  # rows of weights
GLANCE = 256  # samples, which show whether the weights are close enough
MOST_DISPUTED = 0.2  # of the samples
WORTH_SORTING = 2 * 10**9  # scores
GROUP, SHORT = 128, 4  # rows of weights, and weights in a row


def huddles(scorer: Scorer, weights: Array) -> list[Array]:
    """Many short rows of weights, in groups that point alike. Empty if sorting would not pay."""
    many = len(weights) >= 16 * GROUP and len(weights) * len(scorer.y) > WORTH_SORTING
    if not (scorer.straight and many and weights.shape[1] <= SHORT):
        return []
    from scipy.spatial import KDTree  # slow to import

    order = KDTree(rough_directions(weights * abs(scorer.inputs).mean(axis=0))).indices
    return np.array_split(order, 2 ** int(np.log2(len(order) / GROUP)))  # as the tree halves them


def counts_if_close(scorer: Scorer, weights: Array) -> Array | None:
    """How many samples each row of weights gets right, or None if this is no quicker."""
    if not scorer.straight or len(weights) < FEWEST or len(scorer.y) < 4 * GLANCE:
        return None
    rough = rough_directions(weights)
    low, high = rough.min(axis=0), rough.max(axis=0)

    def judged(inputs: Array) -> tuple[Array, Array]:
        """The samples that all of them get right, and those on which they may differ."""
        middle, reach = (low + high) / 2 @ inputs, (high - low) / 2 @ abs(inputs)
        reach += scorer.doubt * (1 + np.linalg.norm(np.maximum(-low, high)))
        return middle > reach, abs(middle) <= reach

    if judged(scorer.rough_inputs[:, :: len(scorer.y) // GLANCE])[1].mean() > MOST_DISPUTED:
        return None
    right, disputed = judged(scorer.rough_inputs)
    counts = np.full(len(weights), np.count_nonzero(right))
    return counts + scorer.only(disputed).count(weights) if disputed.any() else counts
