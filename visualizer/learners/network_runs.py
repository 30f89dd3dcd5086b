"""Train a network on some data and keep its log. An epoch is one update, from all the samples."""

from dataclasses import replace

import numpy as np

from ..data.dataset import Dataset
from ..errors import require
from ..log.network import Network
from ..log.run import TrainingLog
from ..log.settings import Settings
from ..progress import tracked
from ..vocabulary import MAX_LOGGED_WEIGHTS, MAX_MAGNITUDE, MAX_NETWORK_WORK
from .backpropagation import learn, log_loss
from .limits import TooLongError

STREAM = 2  # the start draws from a stream of its own, so it changes no other draw


def checked_network(data: Dataset, settings: Settings) -> Network:
    require(len(data.classes) == 2, "`hidden` needs two classes; choose them with `classes`")
    require(not data.arriving, "`hidden` learns from all the points at once, not as they arrive")
    model = replace(Network.on(data, standardize=True), hidden=settings.hidden)
    most = min(MAX_LOGGED_WEIGHTS, MAX_NETWORK_WORK // len(data)) // model.width
    if settings.epochs > most:
        raise TooLongError(f"epoch {most + 1:,} is too many for a network of this size", most)
    return model


def network_log(data: Dataset, settings: Settings) -> TrainingLog:
    model = checked_network(data, settings)
    hidden, count, features = settings.hidden, settings.epochs, len(data.features)
    # Units that started alike would stay alike. These lines start scattered over the samples.
    rng = np.random.default_rng([settings.seed, STREAM])
    W = rng.normal(0, np.sqrt(3 / (features + 1)), (hidden, features + 1))
    v = np.append(rng.normal(0, 1 / np.sqrt(hidden), hidden), 0)
    steps = learn(W, v, model.inputs(data.X), data.y, settings.eta)
    weights, losses = np.empty((count + 1, model.width)), np.empty(count + 1)
    for epoch in tracked(range(count + 1), count + 1, "training"):
        W, v, losses[epoch] = next(steps)
        weights[epoch] = np.append(W, v)
        require(
            abs(weights[epoch]).max() <= MAX_MAGNITUDE,
            f"the weights overflow in epoch {epoch:,}; use a smaller `eta`",
        )
    columns = {"loss": losses}
    if test := data.test:
        scores = map(model.scorer(test).scores, weights)
        columns["test loss"] = np.array([log_loss(z, test.y) for z in scores])
    return TrainingLog(
        data,
        weights,
        model,
        epoch_visits=np.arange(count + 1),
        settings=settings,
        columns=columns,
    )
