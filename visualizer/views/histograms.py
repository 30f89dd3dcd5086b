"""A Histogram layer as the plain shapes that draw it."""

import numpy as np

from ..data.dataset import Array
from .layers import Curve, Histogram, Region


def shapes_of(layer: Histogram) -> list[Region | Curve]:
    edges, (bottom, top) = layer.edges, layer.lane
    bins = (edges.searchsorted(layer.values[layer.rows], side="right") - 1).clip(0, len(edges) - 2)
    counts = np.bincount(bins, minlength=len(edges) - 1)
    first, last = bins.min(), bins.max() + 1

    def skyline(tally: Array) -> tuple[Array, Array]:
        heights = bottom + tally[first:last] * (top - bottom) / counts.max()
        return edges[first : last + 1].repeat(2), np.hstack([bottom, heights.repeat(2), bottom])

    outline = Curve(*skyline(counts), f"wrong{layer.label}", 0.08)
    if layer.hollow is None:
        return [outline]
    filled = np.bincount(bins[~layer.hollow[layer.rows]], minlength=len(counts))
    return [Region(*skyline(filled), f"class{layer.label}"), outline]
