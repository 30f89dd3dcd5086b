"""Every command, view, format and API call, on small and large inputs.

`build` and `site` are among the targets.
"""

import inputs
import numpy as np
import pandas as pd
from measure import HERE, attempt, code, heading, ours, row, run

from visualizer.views import VIEWS
from visualizer.views.overlays import OVERLAYS
from visualizer.vocabulary import LEARNERS

RULE = '--on-mistake "wc + y*xc/nrm(x)"'
FRAMES = "--order shuffle --pace update --tween 0 --steps"
SPARSE = "halfplane --points 20000 --noise 0.0002 --epochs 3000"
SUITED = {
    "loss": "moons --learner logistic",
    "proof": "margin",
    "bound": "halfplane",
    "image": "digits --classes 3,8",
    "space": "circles --lift x1*x1+x2*x2",
}
EVERY_OVERLAY = f"--show {','.join(OVERLAYS)}"
COMMANDS = [
    "train xor",
    "train margin --points 50000",
    "train moons --points 50000 --epochs 10",
    f"train {SPARSE}",
    f"train overlapping --order shuffle --epochs 20 {RULE}",
    *(f"train {table}.csv --epochs 5" for table in ("outlier", "collinear", "pixels")),
    "train three.csv",
    "train wide.csv",
    "train crowd.csv --epochs 2",
    "train tall.xlsx --epochs 1",
    "train overlapping --order shuffle -o run.json",
    "train run.json -o steps.csv",
    "check own.csv --weights history.csv",
    "check tiny --weights short.csv -o x.gif",
    f"animate xor {FRAMES} 1:10 -o x.gif",
    f"animate moons --points 500 {FRAMES} 1:5000 -o x.gif",
    "animate tall.csv --epochs 2 -o x.gif",
    "animate wide.csv --epochs 20 --holdout 0.3 -o x.gif",
    "animate run.json -o x.gif",
    "animate own.csv --weights history.csv -o x.gif",
    f"animate halfplane --points 5000 --noise 0.1 {RULE} -o x.gif",
    "animate moons --vs order=shuffle --vs learner=logistic -o x.gif",
    *(f"animate {source} -o x.gif" for source in ("iris", "digits", "classes.csv --epochs 1")),
    *(f"animate moons --learner {learner} -o x.gif" for learner in LEARNERS[1:]),
    "animate tall.csv --epochs 10 --learner logistic -o x.gif",
    "animate three.csv --epochs 10 --learner averaged -o x.gif",
    "animate crowd.csv --epochs 1 -o x.gif",
    "animate tall.csv --epochs 2 --learner adaline --test own.csv -o x.gif",
    *(f"animate moons {more} -o x.gif" for more in ("--lift poly3", "--hidden 8", EVERY_OVERLAY)),
    "animate tall.csv --epochs 1 --lift poly2 -o x.gif",
    "animate tall.csv --epochs 20 --hidden 16 -o x.gif",
    f"animate tall.csv --epochs 1 {EVERY_OVERLAY} -o x.gif",
    *(f"animate moons --size {size} -o x.gif" for size in ("480x270", "3840x2160")),
    *(f"animate moons -o x.{kind}" for kind in ("gif", "mp4", "webp", "apng", "pdf")),
    "animate moons -o frames",
    *(f"animate {SUITED.get(view, 'moons')} --view {view} -o x.gif" for view in VIEWS),
    *(f"figure moons -o x.{kind}" for kind in ("png", "svg", "pdf")),
    "figure tall.csv --epochs 2 --size 3840x2160 -o x.png",
    # A page works out every view that fits, so these try them all on large inputs.
    *(f"step {source} -o x.html" for source in ("xor", "digits", "run.json", SPARSE)),
    *(f"step {table}.csv --epochs 2 -o x.html" for table in ("tall", "three", "wide", "pixels")),
    "step moons --hidden 8 -o x.html",
    "playground -o x.html",
    "worksheet -o one",
    "worksheet --copies 40 --points 10 --lang pt -o many",
    *(f"{job} --lang pt" for job in ("train iris", "animate moons -o x.gif", "step xor -o x.html")),
]
PRELUDE = (
    f"import sys; sys.path.append({str(HERE)!r}); from inputs import *; import visualizer as v"
)
RECORDING = "r = v.Recorder(*noisy({rows}, 2)); [r.add({entry}) for k in range({steps})]"
CALLS = [
    "v.train([[0, 0], [0, 1], [1, 1]], [0, 0, 1])",
    "v.train(*noisy(100000, 2), epochs=5).pocket",
    "v.train(*noisy(5000, 1024), epochs=5).pocket",
    "v.train(*noisy(20000, 20, 10), epochs=2, holdout=0.3).pocket",
    "v.train(*noisy(5000, 30), epochs=100, hidden=16).pocket",
    "v.train(*noisy(5000, 30), epochs=10, learner='averaged').pocket",
    "v.train(*noisy(100, 5), lift='poly3').predict(noisy(100000, 5)[0])",
    "v.load('moons', on_mistake=lambda w, x, y: w + y * x)",
    *(f"v.{name}(v.load('moons'))" for name in ("animate", "figure", "panel", "player")),
    "v.figure(v.load('iris'), lang='pt')",
    "v.worksheet('few', copies=3)",
    "v.save(v.load('moons'), 'x.json')",
    "d = noisy(20, 2); v.animate(v.from_weights(*d, history(*d, 3)))",
    "d = noisy(4000, 2); v.check(v.from_weights(*d, np.random.default_rng(0).normal(size=(9, 3))))",
    "list(v.train(*noisy(100000, 2), epochs=3))",
    "d = noisy(5000, 30); v.check(v.from_weights(*d, history(*d, 10)))",
    RECORDING.format(rows=2000, entry="[1, k / 9e3], -1", steps=20000) + "; v.player(r.log)",
    RECORDING.format(rows=20000, entry="lambda p: np.sin(p[:, 0] * k / 50) - p[:, 1]", steps=100)
    + "; v.animate(r.log)",
]


def write_tables() -> None:
    shapes = {"tall": (100_000, 2), "three": (30_000, 3), "wide": (5000, 100), "own": (2000, 2)}
    for name, shape in (shapes | {"classes": (20_000, 2, 10), "crowd": (100_000, 4, 10)}).items():
        inputs.write_table(f"{name}.csv", *inputs.noisy(*shape))
    inputs.write_table("pixels.csv", *inputs.pixels(12_000), prefix="pixel")
    pd.read_csv("tall.csv").to_excel("tall.xlsx", index=False)

    X, y = inputs.noisy(20_000, 2)
    inputs.write_table("collinear.csv", np.outer((X[:, 0] * 1000).round(), [1, 2]), y)
    X[0, 0] = 99999
    inputs.write_table("outlier.csv", X, y)

    own = np.loadtxt("own.csv", delimiter=",", skiprows=1)
    np.savetxt("history.csv", inputs.history(own[:, 1:], own[:, 0], 100), "%.17g", ",")
    np.savetxt("short.csv", [[0, 0, 0], [2, -3, -1]], "%d", ",")


def report() -> None:
    write_tables()
    heading("Work", "Seconds", "MiB", "MB written")
    jobs = [(line, ours(line)) for line in COMMANDS]
    jobs += [(call, code(f"{PRELUDE}; {call}")) for call in CALLS]
    for name, words in jobs:
        with attempt(f"`{name}`"):
            seconds, memory, size = run(words)
            row(f"`{name}`", f"{seconds:.2f}", f"{memory:.0f}", f"{size / 1e6:.2f}" if size else "")
