"""All that these tests know of how the light theme looks. A new look changes this file."""

import re

import numpy as np
from PIL import ImageColor

COLOURS = {
    "paper": "#ffffff",
    "line": "#1b2330",  # the boundary, its w arrow, and a chart's main curve
    "line before": "#586272",
    "pocket": "#007a58",
    "predicts 0": "#ebf3fc",
    "predicts 1": "#fcf1e2",
    "class 0": "#5b9fd8",
    "class 1": "#f0a43c",
    "class 0, wrong": "#00579b",
    "class 1, wrong": "#a85200",
    "ring": "#c2185b",
    "cone": "#d5efe3",
    "bar": "#586272",
    "growing bar": "#c2185b",
    "best line": "#586272",
    "old w": "#aeb6c2",
    "step": "#c2185b",
    "band": "#cdd3dc",
    "where it was": "#586272",
    "upper bound": "#c2185b",
    "lower bound": "#007a58",
    "offset now": "#c2185b",
    "mean ‖x‖ of class 0": "#00579b",
    "mean ‖x‖ of class 1": "#a85200",
    "mistakes": "#c2185b",
    "mistake bound": "#1560c4",
    "learner": "#8229b8",
    "truth": "#1560c4",
    "learner only": "#efd9fb",
    "truth only": "#cfe4ff",
    "learner and truth": "#eeeffc",
}
# Each # stands for a number.
PHRASES = {
    "counter": "epoch # of # · update # of #",
    "question": "Sample # is class #, but is predicted #",
    "answer": "After the mistake on sample #",
    "x": "x = (#, #), y = #",
    "z": "z = #·# + #·# + # = #",
    "w rises": "w ← (#, #) + #·(#, #) = (#, #)",
    "w falls": "w ← (#, #) − #·(#, #) = (#, #)",
    "b rises": "b ← # + # = #",
    "b falls": "b ← # − # = #",
    "pocket line": "pocket #",
    "step up": "+ηx = (#, #)",
    "step down": "−ηx = (#, #)",
    "w": "w = (#, #)",
    "b": "b = #",
    "weights": "w = (#, #), b = #",
    "accuracy": "accuracy #",
    "test accuracy": "test accuracy #",
    "loss": "loss #",
    "pocket": "pocket best #",
    "pocket epoch": "pocket, epoch #",
    "best line": "best possible line #",
    "offset": "−b/‖w‖ = #",
    "length": "‖(w, b)‖ = #",
    "margin": "γ = #, R = #",
    "mistakes": "# mistakes",
    "bound": "bound #",
    "angle": "angle between the two w: #°",
    "mean": "mean (#, #)",
}
NUMBER = r"[−+]?\d+(?:,\d{3})*(?:\.\d+)?%?"


def number(text):
    """The value of a tick label or a printed number, and the size of its last digit."""
    digits = text.replace("−", "-").replace(",", "").removesuffix("%")
    unit = 0.01 if text.endswith("%") else 1
    return unit * float(digits), unit * 10.0 ** -len(digits.partition(".")[2])


def is_number(text):
    return re.fullmatch(NUMBER, text) is not None


def painted(pixels, *roles):
    """Which pixels have the colour of one of the roles. Pale tints must match closely."""
    found = np.zeros(pixels.shape[:-1], bool)
    for role in roles:
        colour = ImageColor.getrgb(COLOURS[role])
        slack = 3 if min(colour) > 200 else 20
        channels = [abs(pixels[..., n] - value) <= slack for n, value in enumerate(colour)]
        found |= np.logical_and.reduce(channels)
    return found


def class_inks(label):
    """The roles of a class's right points, and of its wrong ones."""
    return f"class {label}", f"class {label}, wrong"


def point_size(count):
    """The most that one of `count` points measures across, in heights of a tick label's digit."""
    return 1.5 if count < 500 else 0.6


def point_in(patch):
    """The class of the point in the middle of a square of pixels, and whether it is hollow."""
    middle = len(patch) // 2
    core = patch[middle - 1 : middle + 2, middle - 1 : middle + 2]
    for label in 0, 1:
        if painted(core, class_inks(label)[0]).any():
            return label, False
    # A thin rim blends with its core, so it is known by its hue: blue or orange.
    red, green, blue = patch.reshape(-1, 3).T
    rim = (abs(red - blue) > 60) & ((red - green) * (green - blue) > 0)
    if (core.min(axis=-1) > 235).any() and rim.any():
        return int(np.median(red[rim] - blue[rim]) > 0), True
    return None
