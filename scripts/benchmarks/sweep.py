"""Every command, view, format and API call, on small and large inputs."""

import numpy as np
import pandas as pd
from measure import code, heading, ours, row, run

from visualizer.views import VIEWS

RULE = '--on-mistake "wc + y*xc/nrm(x)"'
FRAMES = "--order shuffle --pace update --tween 0 --steps"
COMMANDS = [
    "train xor",
    "train separable",
    "train margin --points 50000",
    "train moons --points 50000 --epochs 10",
    f"train overlapping --order shuffle --epochs 20 {RULE}",
    "train tall.csv --epochs 1",
    "train tall.xlsx --epochs 1",
    "train wide.csv",
    "train overlapping --order shuffle -o run.json",
    "train run.json -o steps.csv",
    f"animate xor {FRAMES} 1:10 -o x.gif",
    f"animate moons --points 500 {FRAMES} 1:10000 -o x.gif",
    "animate tall.csv --epochs 2 -o x.gif",
    "animate wide.csv -o x.gif",
    "animate run.json -o x.gif",
    f"animate halfplane --points 5000 --noise 0.1 {RULE} -o x.gif",
    "animate moons --vs order=shuffle -o x.gif",
    *(f"animate moons --size {size} -o x.gif" for size in ("480x270", "1920x1080", "3840x2160")),
    *(f"animate moons -o x.{kind}" for kind in ("gif", "mp4", "webp", "apng", "pdf")),
    "animate moons -o frames",
    *(f"animate moons --view {view} -o x.gif" for view in VIEWS),
    *(f"figure moons -o x.{kind}" for kind in ("png", "svg", "pdf")),
    "figure tall.csv --epochs 2 --size 3840x2160 -o x.png",
    "step xor -o x.html",
    "step run.json -o x.html",
    "step tall.csv --epochs 2 -o x.html",
    "playground -o x.html",
    "build --order shuffle -o b",
    "site --order shuffle -o shuffled",
    "site --format mkdocs -o course",
]
CALLS = [
    "v.train([[0, 0], [0, 1], [1, 1]], [0, 0, 1])",
    "v.train(X := np.random.default_rng(0).normal(size=(100000, 2)), X[:, 0] > 0, epochs=5).pocket",
    "v.load('moons', on_mistake=lambda w, x, y: w + y * x)",
    *(f"v.{name}(v.load('moons'))" for name in ("animate", "figure", "panel", "player")),
    "v.save(v.load('moons'), 'x.json')",
]


def write_tables() -> None:
    """tall: 100,000 rows of 2 features. wide: 5,000 rows of 100."""
    rng = np.random.default_rng(7)
    for name, shape in ("wide", (5000, 100)), ("tall", (100_000, 2)):
        y = rng.integers(0, 2, shape[0])
        X = rng.normal(size=shape) + y[:, None] * 2 / shape[1] ** 0.5
        table = pd.DataFrame(X.round(5)).add_prefix("f").assign(label=y)
        table.to_csv(f"{name}.csv", index=False)
    table.to_excel("tall.xlsx", index=False)


def report() -> None:
    write_tables()
    heading("Work", "Seconds", "MiB", "MB written")
    jobs = [(line, ours(line)) for line in COMMANDS]
    jobs += [(call, code(f"import numpy as np, visualizer as v; {call}")) for call in CALLS]
    for name, words in jobs:
        seconds, memory, size = run(words)
        row(f"`{name}`", f"{seconds:.2f}", f"{memory:.0f}", f"{size / 1e6:.2f}" if size else "")
