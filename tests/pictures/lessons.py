"""Small runs that show every view well, each as the product's log and as the reference's run."""

from functools import cache

import visualizer
from pictures import reference

START = (0.6, -0.4, 0.3)


def both(X, y, eta, epochs):
    log = visualizer.train(X, y, init=START, eta=eta, epochs=epochs)
    return log, reference.perceptron(X, y, START, eta, epochs)


@cache
def mixed(eta=0.5):
    return both(*reference.clouds(seed=3, count=24, gap=2), eta, epochs=5)


@cache
def apart():
    return both(*reference.clouds(seed=3, count=24, gap=4.5), eta=0.5, epochs=50)


@cache
def crowd():
    return both(*reference.clouds(seed=3, count=1500, gap=2), eta=0.5, epochs=1)


@cache
def long():
    return both(*reference.clouds(seed=3, count=24, gap=2), eta=0.5, epochs=30)


@cache
def online():
    options = {"seed": 42, "truth": (1.0, 0.5)}
    return visualizer.load("halfplane", points=30, **options), reference.online(count=30, **options)
