"""The baselines: what a user would write instead of using the product.

    baselines.py blit OUT.gif [FRAMES]       hand-blitted Agg and one palette: the fastest found
    baselines.py funcanim OUT.gif [FRAMES]   FuncAnimation and PillowWriter: the usual way
    baselines.py train                       the textbook NumPy loop with a pocket, 100 epochs
    baselines.py table TABLE.csv EPOCHS      numpy.loadtxt, with the label first, and that loop

The others use Exercise 2, seed 42, shuffled. Frames are 960x540 at 2 fps, one per update.
"""

import sys
from functools import partial
from itertools import islice

import numpy as np

LO, HI = -3.0, 9.0
BOX = np.array([[LO, LO], [HI, LO], [HI, HI], [LO, HI]])
COLOURS, TINTS = ("#1f77b4", "#ff7f0e"), ("#ddebf4", "#ffecdb")

rng = np.random.default_rng(42)
for means, variance in (((1.5, 5), 0.5), ((3, 4), 1.5)):
    X = np.vstack([rng.multivariate_normal([m, m], variance * np.eye(2), 1000) for m in means])
    order = rng.permutation(2000)
    X, y, start = X[order], np.repeat([0, 1], 1000)[order], rng.normal(0, 0.01, 2)


def updates(X=X, y=y, w=start, epochs=100):
    b = 0.0
    for epoch in range(1, epochs + 1):
        for i in range(len(X)):
            if error := y[i] - int(X[i] @ w + b >= 0):
                w, b = w + 0.01 * error * X[i], b + 0.01 * error
                yield epoch, i, w, b, np.mean((X @ w + b >= 0) == y)


def pocket(*problem):
    return max(updates(*problem), key=lambda step: step[4])


def small_start(features):
    """The product's own start on a table, so that both make the same updates."""
    return np.random.default_rng(42).normal(0, 0.01, features)


def positive_side(w, b):
    polygon, line = [], []
    for p, q in zip(BOX, np.roll(BOX, -1, 0), strict=True):
        zp, zq = p @ w + b, q @ w + b
        if zp >= 0:
            polygon.append(p)
        if (zp >= 0) != (zq >= 0):
            polygon.append(p + (q - p) * zp / (zp - zq))
            line.append(polygon[-1])
    return np.array(polygon or [BOX[0]] * 3), np.array(line).reshape(-1, 2)


def scene(figure, log):
    """Create the artists once; return a function that moves them to frame k."""
    plane, chart = figure.add_axes([0.06, 0.1, 0.45, 0.8]), figure.add_axes([0.59, 0.1, 0.38, 0.8])
    plane.set(xlim=(LO, HI), ylim=(LO, HI), xlabel="x1", ylabel="x2", facecolor=TINTS[0])
    chart.set(xlim=(0, len(log)), ylim=(0.2, 0.8), xlabel="update", ylabel="accuracy")
    (shade,) = plane.fill(*BOX.T, color=TINTS[1], lw=0, zorder=0)
    right = [plane.scatter([], [], s=12, color=c, lw=0) for c in COLOURS]
    wrong = [plane.scatter([], [], s=14, color=c, marker="x", lw=0.9) for c in COLOURS]
    (line,) = plane.plot([], [], "k", lw=2)
    (ring,) = plane.plot([], [], "o", ms=14, mfc="none", mec="#d62728", mew=2)
    (curve,) = chart.plot([], [], color="#2ca02c", lw=1.2)
    text = plane.text(0, 1.045, "", transform=plane.transAxes, family="monospace", size=12)
    accuracies = [step[4] for step in log]

    def show(k):
        epoch, i, w, b, accuracy = log[k]
        polygon, ends = positive_side(w, b)
        missed = (X @ w + b >= 0) != y
        shade.set_xy(polygon)
        for label in (0, 1):
            right[label].set_offsets(X[(y == label) & ~missed])
            wrong[label].set_offsets(X[(y == label) & missed])
        line.set_data(*ends.T)
        ring.set_data(*X[i][:, None])
        curve.set_data(np.arange(1, k + 2), accuracies[: k + 1])
        text.set_text(
            f"epoch {epoch}  sample {i:4d}  w=[{w[0]:+.4f}, {w[1]:+.4f}]  b={b:+.3f}"
            f"  accuracy={accuracy:6.1%}"
        )
        return [shade, *right, *wrong, line, ring, curve, text, *plane.spines.values()]

    return show


def blit(figure, show, frames, path, milliseconds=500, palette_frames=4):
    from PIL import Image

    canvas = figure.canvas
    for artist in show(0):
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)

    def draw(k):
        canvas.restore_region(background)
        for artist in show(k):
            figure.draw_artist(artist)
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

    samples = np.vstack([draw(k) for k in np.linspace(0, frames - 1, palette_frames).astype(int)])
    palette = Image.fromarray(samples).quantize(255)
    images = (draw(k).quantize(palette=palette, dither=Image.Dither.NONE) for k in range(frames))
    next(images).save(
        path, save_all=True, append_images=images, duration=milliseconds, loop=0, optimize=True
    )


def funcanim(figure, show, frames, path):
    from matplotlib.animation import FuncAnimation, PillowWriter

    FuncAnimation(figure, show, frames=frames).save(path, writer=PillowWriter(fps=2))


def train():
    print(pocket())


def table(path, epochs):
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    X, y = np.ascontiguousarray(rows[:, 1:]), rows[:, 0].astype(int)
    print(pocket(X, y, small_start(X.shape[1]), int(epochs))[4])


def film(mode, path, frames="300"):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    log = list(islice(updates(), int(frames)))
    figure = FigureCanvasAgg(Figure(figsize=(9.6, 5.4), dpi=100)).figure
    {"blit": blit, "funcanim": funcanim}[mode](figure, scene(figure, log), len(log), path)


if __name__ == "__main__":
    mode, *arguments = sys.argv[1:]
    {"train": train, "table": table}.get(mode, partial(film, mode))(*arguments)
