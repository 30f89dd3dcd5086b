"""What many tests share: plain reference code, and real decoders."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
from click.testing import CliRunner
from PIL import Image, ImageSequence

import visualizer
from visualizer.cli import main

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
VECTORS = json.loads((FIXTURES / "online-vectors.json").read_text(encoding="utf-8"))

load = cache(visualizer.load)


def cli(*arguments, **options):
    return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False, **options)


def command(*arguments, **options):
    """The command in a process of its own."""
    words = [sys.executable, "-m", "visualizer", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", **options)


def decoded(path):
    """Every frame as RGB, and its duration in milliseconds."""
    frames, durations = [], []
    with Image.open(path) as image:
        for frame in ImageSequence.Iterator(image):
            frames.append(np.array(frame.convert("RGB")))
            durations.append(frame.info.get("duration"))
    return frames, durations


def visibly_different(a, b, block=4):
    """The share of small blocks whose mean colour differs by more than antialiasing explains."""
    a, b = (np.array(Image.fromarray(p).convert("RGB").reduce(block), int) for p in (a, b))
    return (np.abs(a - b).max(axis=2) > 56).mean()


def generated_expression(rng, depth=4):
    """A random rule that uses every part of the language."""
    if depth == 0 or rng.random() < 0.15:
        names = ["wc", "xc", "y", "yhat", "eta", "t", "w[0]", "x[1]", "nrm(w)", "dot(w, x)"]
        return rng.choice([*names, "dot(w,w)", "0", "2", ".5", "1e-2", "3."])
    a, b = (generated_expression(rng, depth - 1) for _ in range(2))
    function = rng.choice(["abs", "sqrt", "exp", "log", "sign", "Math.abs"])
    forms = [f"{a} + {b}", f"{a}-{b}", f"{a}*{b}", f"{a} / {b}", f"({a})**2", f"2**{a}", f"-{a}"]
    return rng.choice([*forms, f"({a})", f"{function}({a})", f"min({a}, {b})", f"max({a},{b},1)"])
