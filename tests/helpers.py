"""What many tests share: plain reference code, and real decoders."""

import json
import subprocess
import sys
from base64 import b64encode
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


def link_to(events, **controls):
    """A playground link: points, and changes of u or of the rules."""
    state = {"version": 1, "controls": controls, "events": events}
    return "#state=" + b64encode(json.dumps(state, separators=(",", ":")).encode()).decode()


def at_rest(page):
    """The playground, once its words have caught up with quick steps."""
    page.wait_for_selector("#arithmetic[aria-busy=false]")
    return page


def decoded(path):
    """Every frame as RGB, and its duration in milliseconds."""
    frames, durations = [], []
    with Image.open(path) as image:
        for frame in ImageSequence.Iterator(image):
            frames.append(np.array(frame.convert("RGB")))
            durations.append(frame.info.get("duration"))
    return frames, durations


def flashing_share(frames, seconds):
    """The largest share of the picture that flashes more than three times within one second.

    After WCAG 2.3.1: a flash is a pair of opposite changes of a tenth or more, here in luminance
    or between blue and orange. The share must stay within 1/36.
    """
    starts, reversals, worst = np.cumsum([0, *seconds]), [], 0.0
    peak = heading = None
    for frame, start in zip(frames, starts, strict=False):
        rgb = np.array(Image.fromarray(frame).convert("RGB").resize((240, 135), Image.BOX)) / 255
        light = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
        level = np.array([light @ (0.2126, 0.7152, 0.0722), rgb[..., 0] - rgb[..., 2]])
        if peak is None:
            peak, heading = level, np.zeros_like(level)
        change = level - peak
        reversed_here = (abs(change) >= 0.1) & (change * heading <= 0)
        heading[reversed_here] = np.sign(change[reversed_here])
        peak = np.where(change * heading > 0, level, peak)
        reversals.append(reversed_here)
        in_last_second = reversals[starts.searchsorted(start - 1, side="right") :]
        worst = max(worst, (np.sum(in_last_second, axis=0) > 6).mean(axis=(1, 2)).max())
    return worst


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
