"""Animating a scikit-learn network: 300 steps of 16 and 16 units on 1,000 points, at 960x540.

curves.py ours -o OUT.gif   through visualizer.Recorder
curves.py blit -o OUT.gif   the baseline: a full grid a frame, hand-blitted, with one palette
curves.py train             only the imports and the training, which both must pay
"""

import sys

import numpy as np
from sklearn.datasets import make_moons
from sklearn.neural_network import MLPClassifier

STEPS, FPS, CELLS = 300, 20, 200
X, y = make_moons(1000, noise=0.25, random_state=0)
network = MLPClassifier((16, 16), learning_rate_init=0.005, batch_size=len(X), random_state=0)


def step():
    network.partial_fit(X, y, classes=[0, 1])


def train():
    for _ in range(STEPS):
        step()


def ours(path):
    import visualizer

    recorder = visualizer.Recorder(X, y)
    for _ in range(STEPS):
        step()
        recorder.add(network)
    visualizer.animate(recorder.log, path, fps=FPS)


def blit(path):
    import baselines
    import contourpy
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.colors import ListedColormap
    from matplotlib.figure import Figure

    figure = FigureCanvasAgg(Figure((9.6, 5.4), dpi=100)).figure
    plane, chart = figure.subplots(1, 2)
    chart.set(xlim=(0, STEPS), ylim=(0.3, 1), xlabel="step", ylabel="accuracy")
    up, across = np.mgrid[-2.25 : 2.75 : CELLS * 1j, -2 : 3 : CELLS * 1j]
    places = np.column_stack([across.ravel(), up.ravel()])
    style = {"origin": "lower", "extent": (-2, 3, -2.25, 2.75), "interpolation": "nearest"}
    tints = plane.imshow(up > 0, ListedColormap(baselines.TINTS), **style)
    dots = {
        (label, right): plane.plot([], [], "o" if right else "x", ms=3.5, color=colour)[0]
        for label, colour in enumerate(baselines.COLOURS)
        for right in (True, False)
    }
    boundary, curve = plane.plot([], [], "k", lw=2)[0], chart.plot([], [])[0]
    accuracies = []

    def show(k):
        if k == len(accuracies):  # a frame that is asked for again is not trained again
            step()
            guessed_right = network.predict(X) == y
            accuracies.append(guessed_right.mean())
            chance = network.predict_proba(places)[:, 1].reshape(up.shape)
            tints.set_data(chance > 0.5)
            pieces = contourpy.contour_generator(across, up, chance).lines(0.5)
            gap = [[np.nan, np.nan]]
            boundary.set_data(np.vstack([gap, *(np.vstack([p, gap]) for p in pieces)]).T)
            for (label, right), line in dots.items():
                line.set_data(X[(y == label) & (guessed_right == right)].T)
            curve.set_data(np.arange(k + 1), accuracies)
            plane.title.set_text(f"step {k + 1}, accuracy {accuracies[-1]:.1%}")
        return [tints, *dots.values(), boundary, curve, plane.title]

    baselines.blit(figure, show, STEPS, path, 1000 // FPS, palette_frames=1)


if __name__ == "__main__":
    {"ours": ours, "blit": blit, "train": train}[sys.argv[1]](*sys.argv[3:])
