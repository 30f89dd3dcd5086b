"""Everything that shapes a run, apart from its data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ..data.dataset import real_numbers, whole_numbers
from ..errors import require, require_choice, require_switch, require_whole
from ..vocabulary import LEARNERS, MAX_EPOCHS, MAX_HIDDEN, MAX_MAGNITUDE, MAX_SEED, ORDERS, TIES
from .expressions import is_standard
from .lifts import listed_lift

Formula = str | Callable[..., Any]
ON_MISTAKE, ON_CORRECT = "wc + eta*y*xc", "wc"
FUNCTION = "Python function"  # all that a saved log keeps of one, with its name

NETWORK = {"eta": 1.0, "epochs": 600}  # a network's defaults: it makes one update an epoch
# Why each of these options means nothing to a network.
NOT_FOR_NETWORKS = {
    "order": "learns from all the samples at once",
    "init": "must start at random, so that its units differ",
    "tie": "learns from its loss, not from its mistakes",
    "bias": "has a bias in every unit",
    "rules": "learns by backpropagation",
    "learner": "learns by backpropagation",
}


def spelled(formula: Formula) -> str:
    if isinstance(formula, str):
        return " ".join(formula.split())
    return f"{FUNCTION} {getattr(formula, '__name__', type(formula).__name__)}"


class Rules(NamedTuple):
    on_mistake: Formula = ON_MISTAKE
    on_correct: Formula = ON_CORRECT
    since: int = 1  # the first visit under these rules: in the playground they can change

    @property
    def default(self) -> bool:
        return (self.on_mistake, self.on_correct) == (ON_MISTAKE, ON_CORRECT)

    def standard_at(self, eta: float) -> bool:
        """Whether they do what the default rules do, as `wc + y*xc` does when η = 1."""
        return self.default or all(
            isinstance(formula, str) and is_standard(formula, mistaken, eta)
            for formula, mistaken in ((self.on_mistake, True), (self.on_correct, False))
        )


def check_rules(rules: Sequence[Rules]) -> None:
    starts = whole_numbers("`since`", [entry.since for entry in rules])
    require(
        len(starts) and starts[0] == 1 and (np.diff(starts) > 0).all(), "the rules are out of order"
    )
    for entry in rules:
        for name, formula in ("on_mistake", entry.on_mistake), ("on_correct", entry.on_correct):
            require(
                isinstance(formula, str) or callable(formula),
                f"`{name}` must be an expression or a function; got {formula!r:.40}",
            )


def checked_start(init: Any) -> str | tuple[float, ...]:
    if isinstance(init, str):
        require_choice("`init`", init, ("random", "zero"))
        return init
    start = real_numbers("`init`", init)
    require(start.ndim == 1, f"`init` must be random, zero or a list of numbers; got {init!r:.40}")
    require(
        (abs(start) <= MAX_MAGNITUDE).all(), "`init` must be finite numbers no larger than 1e100"
    )
    return tuple(start.tolist())


@dataclass(frozen=True)
class Settings:
    eta: float = 0.01
    epochs: int = 100
    order: str = "given"
    seed: int = 42
    init: str | Sequence[float] = "random"
    tie: str = "positive"
    bias: bool = True
    standardize: bool = False
    rules: tuple[Rules, ...] = (Rules(),)
    learner: str = "perceptron"
    lift: tuple[str, ...] = ()
    hidden: int = 0

    def __post_init__(self) -> None:
        # A float32 cannot be compared with 1e100.
        eta: Any = self.eta.item() if isinstance(self.eta, np.generic) else self.eta
        require(
            isinstance(self.eta, Real) and 1 / MAX_MAGNITUDE <= eta <= MAX_MAGNITUDE,
            f"`eta` must be a positive number, from 1e-100 to 1e100; got {self.eta!r}",
        )
        require_whole("`epochs`", self.epochs, 1, MAX_EPOCHS)
        require_whole("`seed`", self.seed, 0, MAX_SEED)
        require_choice("`order`", self.order, ORDERS)
        require_choice("`tie`", self.tie, TIES)
        require_switch("`bias`", self.bias)
        require_switch("`standardize`", self.standardize)
        check_rules(self.rules)
        require_choice("`learner`", self.learner, LEARNERS)
        require(
            not self.relative or all(rules.default for rules in self.rules),
            f"`learner={self.learner!r}` has its own rule: drop `on_mistake` and `on_correct`",
        )
        require_whole("`hidden`", self.hidden, 0, MAX_HIDDEN)
        # As Python's own types, whatever was given: these are what a saved log holds.
        vars(self).update(
            eta=float(self.eta),
            epochs=int(self.epochs),
            seed=int(self.seed),
            init=checked_start(self.init),
            bias=bool(self.bias),
            standardize=bool(self.standardize),
            lift=listed_lift(self.lift),
            hidden=int(self.hidden),
        )
        for name, reason in NOT_FOR_NETWORKS.items() if self.hidden else ():
            option = {"rules": "a rule of your own", "bias": "`bias=False`"}.get(name, f"`{name}`")
            require(
                getattr(self, name) == getattr(Settings, name),
                f"{option} does not go with `hidden`: a network {reason}",
            )

    @property
    def relative(self) -> bool:
        """Whether the learner is one of the perceptron's relatives, and not the perceptron."""
        return self.learner != "perceptron"

    @property
    def averaged(self) -> bool:
        return self.learner == "averaged"

    @property
    def own_rules(self) -> bool:
        return not all(rules.standard_at(self.eta) for rules in self.rules)

    @property
    def standard(self) -> bool:
        """Whether this is the plain perceptron, of which the theorems speak."""
        return not (self.relative or self.own_rules or self.hidden)

    def rules_at(self, visit: int) -> Rules:
        return next(rules for rules in reversed(self.rules) if rules.since <= visit)

    def changed(self, **options: Any) -> "Settings":
        """A copy with other options, which may include on_mistake and on_correct."""
        formulas = {key: options.pop(key) for key in Rules._fields[:2] if key in options}
        if formulas:
            options["rules"] = (self.rules[-1]._replace(since=1, **formulas),)
        for name in options:
            require(name in vars(self), f"there is no option `{name}`")
        if "learner" in options:  # in place of a network, unless one is asked for too
            options.setdefault("hidden", 0)
        kept = vars(self)
        if bool(options.get("hidden", self.hidden)) != bool(self.hidden):  # another kind of learner
            fresh = Settings(seed=self.seed, standardize=self.standardize, lift=self.lift)
            kept = vars(fresh) | ({} if self.hidden else NETWORK)
        return Settings(**{**kept, **options})
